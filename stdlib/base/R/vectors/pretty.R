.pretty <- function(x, n = 5L, min.n = n %/% 3L, shrink.sml = 0.75, high.u.bias = 1.5,
                    u5.bias = 0.5 + 1.5 * high.u.bias, eps.correct = 0L, f.min = 2^-20, bounds = TRUE) {
  x <- as.numeric(x)
  x <- x[is.finite(x)]
  if (!length(x)) return(x)
  found <- .roundIntervals(min(x), max(x), n, min.n, shrink.sml, high.u.bias, u5.bias, eps.correct, f.min)
  count <- as.integer(found$nu - found$ns)
  if (!bounds) return(list(ns = found$ns, nu = found$nu, n = count, unit = found$unit))
  list(l = min(x, found$ns * found$unit), u = max(x, found$nu * found$unit), n = count)
}

pretty.default <- function(x, n = 5L, min.n = n %/% 3L, shrink.sml = 0.75, high.u.bias = 1.5,
                           u5.bias = 0.5 + 1.5 * high.u.bias, eps.correct = 0L, f.min = 2^-20, ...) {
  cover <- .pretty(x, n, min.n, shrink.sml, high.u.bias, u5.bias, eps.correct, f.min)
  if (!length(cover)) return(cover)
  breaks <- seq.int(cover$l, cover$u, length.out = cover$n + 1L)
  if (!eps.correct && cover$n > 0) {
    noise <- abs(breaks) < 1e-14 * (cover$u / cover$n - cover$l / cover$n)
    if (any(noise)) breaks[noise] <- 0
  }
  breaks
}
