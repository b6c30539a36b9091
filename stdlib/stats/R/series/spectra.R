# Spectral densities, and the kernels that smooth them (Bloomfield 1976; Brockwell and Davis 1991).

.polynomialProduct <- function(first, second) {
  product <- numeric(length(first) + length(second) - 1L)
  for (k in which(second != 0)) {
    places <- seq_along(first) + (k - 1L)
    product[places] <- product[places] + second[k] * first
  }
  product
}

.kernel <- function(coef, name) {
  structure(list(coef = coef, m = length(coef) - 1L), name = name, class = "tskernel")
}

kernel <- function(coef, m = 2, r, name = "unknown") {
  if (!is.character(coef)) {
    if (!is.numeric(coef) || !length(coef)) stop("'coef' must be a vector")
    if (abs(2 * sum(coef) - coef[1L] - 1) > .timeTolerance()) stop("coefficients do not add to 1")
    return(.kernel(coef, name))
  }
  if (!is.numeric(m) || any(m != round(m) | m < 0)) stop("'m' must be numeric with non-negative integers")
  if (coef %in% c("daniell", "modified.daniell")) {
    end <- if (coef == "daniell") 1 else 0.5
    flat <- lapply(m, function(half) if (half == 0) 1 else proportions(c(end, rep(1, 2 * half - 1), end)))
    label <- paste0(if (end < 1) "m", "Daniell(", paste(m, collapse = ","), ")")
    return(.kernel(Reduce(.polynomialProduct, flat)[sum(m) + 1L + 0:sum(m)], label))
  }
  angles <- pi * seq_len(m) / (2 * m + 1)
  weights <- switch(coef,
    dirichlet = c(2 * r + 1, sin((2 * r + 1) * angles) / sin(angles)),
    fejer = c(r, (sin(r * angles) / sin(angles))^2 / r),
    stop("unknown named kernel")
  )
  .kernel(
    weights / (2 * sum(weights) - weights[1L]),
    paste0(if (coef == "fejer") "Fejer(" else "Dirichlet(", m, ",", r, ")")
  )
}

is.tskernel <- function(k) inherits(k, "tskernel")
`[.tskernel` <- function(k, i) k$coef[abs(i) + 1L]
df.kernel <- function(k) 2 / sum(k[-k$m:k$m]^2)
bandwidth.kernel <- function(k) sqrt(sum((1 / 12 + (-k$m:k$m)^2) * k[-k$m:k$m]))

print.tskernel <- function(x, digits = max(3L, getOption("digits") - 3L), ...) {
  lags <- -x$m:x$m
  cat(attr(x, "name"), "\n")
  writeLines(paste0("coef[", format(lags), "] = ", format(x[lags], digits = digits)))
  invisible(x)
}

kernapply <- function(x, ...) UseMethod("kernapply")

kernapply.default <- function(x, k, circular = FALSE, ...) {
  if (!is.tskernel(k)) stop("'k' is not a kernel")
  if (is.matrix(x)) return(apply(x, 2L, kernapply.default, k, circular))
  if (length(x) <= 2L * k$m) stop("'x' is shorter than kernel 'k'")
  smoothed <- function(values) .convolutionFilter(values, k[-k$m:k$m], k$m, circular)
  result <- if (is.complex(x)) complex(real = smoothed(Re(x)), imaginary = smoothed(Im(x))) else smoothed(x)
  if (circular) result else result[(k$m + 1L):(length(x) - k$m)]
}

kernapply.ts <- function(x, k, circular = FALSE, ...) {
  end <- tsp(x)[2L] - if (circular) 0 else k$m / frequency(x)
  ts(kernapply.default(.withoutTimes(x), k, circular), end = end, frequency = frequency(x))
}

kernapply.tskernel <- function(x, k, ...) {
  half <- x$m + k$m
  weights <- .polynomialProduct(x[-x$m:x$m], k[-k$m:k$m])[half + 1L + 0:half]
  .kernel(weights, paste0("Composite(", attr(x, "name"), ",", attr(k, "name"), ")"))
}

spec.taper <- function(x, p = 0.1) {
  if (any(p < 0 | p > 0.5)) stop("'p' must be between 0 and 0.5")
  if (length(p) != 1L && length(p) != NCOL(x)) {
    stop("length of 'p' must be 1 or equal the number of columns of 'x'")
  }
  bell <- function(count) {
    rise <- 0.5 * (1 - cos(pi * (2 * seq_len(count) - 1) / (2 * count)))
    c(rise, rep(1, NROW(x) - 2 * count), rev(rise))
  }
  x * unlist(lapply(floor(NROW(x) * p), bell))
}

spectrum <- function(x, ..., method = c("pgram", "ar")) {
  switch(match.arg(method), pgram = spec.pgram(x, ...), ar = spec.ar(x, ...))
}

spec.pgram <- function(x, spans = NULL, kernel = NULL, taper = 0.1, pad = 0, fast = TRUE, demean = FALSE,
                       detrend = TRUE, plot = TRUE, na.action = na.fail, ...) {
  series <- deparse1(substitute(x))
  x <- na.action(as.ts(x))
  rate <- frequency(x)
  size <- NROW(x)
  if (!is.null(spans)) kernel <- if (is.tskernel(spans)) spans else kernel("modified.daniell", spans %/% 2)
  if (!is.null(kernel) && !is.tskernel(kernel)) stop("must specify 'spans' or a valid kernel")
  values <- unname(.seriesMatrix(x))
  if (detrend || demean) values <- qr.resid(qr(cbind(rep(1, size), if (detrend) seq_len(size))), values)
  padded <- size + floor(size * pad)
  if (fast) padded <- nextn(padded)
  transform <- mvfft(rbind(spec.taper(values, taper), matrix(0, padded - size, ncol(values))))
  harmonics <- seq_len(padded %/% 2)
  cross <- function(i, j) {
    ordinates <- transform[, i] * Conj(transform[, j]) / (size * rate)
    ordinates[1L] <- (ordinates[2L] + ordinates[padded]) / 2
    (if (is.null(kernel)) ordinates else kernapply(ordinates, kernel, circular = TRUE))[harmonics + 1L]
  }
  power <- Re(mapply(cross, seq_len(ncol(values)), seq_len(ncol(values))))
  pairs <- which(upper.tri(diag(ncol(values))), arr.ind = TRUE)
  shared <- if (nrow(pairs)) unname(mapply(cross, pairs[, 1L], pairs[, 2L]))
  keptPower <- 1 - 5 / 4 * taper
  freedom <- (if (is.null(kernel)) 2 else df.kernel(kernel)) * keptPower^2 / (1 - 93 / 64 * taper)
  .plottedIf(plot = plot, ..., structure(class = "spec", list(
    freq = harmonics * rate / padded, spec = drop(power) / keptPower,
    coh = if (nrow(pairs)) Mod(shared)^2 / (power[, pairs[, 1L]] * power[, pairs[, 2L]]),
    phase = if (nrow(pairs)) Arg(shared), kernel = kernel, df = freedom * size / padded,
    bandwidth = (if (is.null(kernel)) sqrt(1 / 12) else bandwidth.kernel(kernel)) * rate / padded,
    n.used = padded, orig.n = size, series = series, snames = colnames(x),
    method = if (is.null(kernel)) "Raw Periodogram" else "Smoothed Periodogram", taper = taper, pad = pad,
    detrend = detrend, demean = demean
  )))
}

spec.ar <- function(x, n.freq = 500, order = NULL, plot = TRUE, na.action = na.fail, method = "yule-walker",
                    ...) {
  fit <- if (is.list(x)) x else ar(x, is.null(order), order, method, na.action, deparse1(substitute(x)))
  if (NCOL(fit$var.pred) > 1L) stop("multivariate case not yet implemented")
  cycles <- seq.int(0, 0.5, length.out = n.freq)
  response <- 1 - exp(-2i * pi * outer(cycles, seq_len(fit$order))) %*% c(fit$ar)
  .plottedIf(plot = plot, ..., structure(class = "spec", list(
    freq = cycles * fit$frequency, spec = c(fit$var.pred) / (fit$frequency * Mod(response)^2), coh = NULL,
    phase = NULL, n.used = fit$n.used, series = fit$series, method = paste0("AR (", fit$order, ") spectrum ")
  )))
}
