# The bootstrap (Davison and Hinkley 1997, Bootstrap Methods and Their Application).

.shuffled <- function(x) x[sample.int(length(x))]

# One row to a replicate, for one stratum.
.stratumIndices <- function(members, replicates, sim) {
  size <- length(members)
  if (size == 1L) return(members)
  switch(sim,
    ordinary = members[sample.int(size, size * replicates, replace = TRUE)],
    balanced = t(matrix(.shuffled(rep(members, replicates)), size)),
    permutation = t(replicate(replicates, .shuffled(members))),
    stop(sprintf("sim = \"%s\" is not supported", sim), call. = FALSE)
  )
}

.drawIndices <- function(strata, replicates, sim) {
  indices <- matrix(0L, replicates, length(strata))
  for (members in split(seq_along(strata), strata, drop = TRUE)) {
    indices[, members] <- .stratumIndices(members, replicates, sim)
  }
  indices
}

.stratumSizes <- function(strata) ave(rep(1, length(strata)), strata, FUN = length)

# Turns indices into what the statistic takes: indices, frequencies or weights.
.encoder <- function(stype, strata) {
  sizes <- if (stype == "w") .stratumSizes(strata)
  switch(stype,
    i = identity,
    f = function(indices) tabulate(indices, length(strata)),
    w = function(indices) tabulate(indices, length(strata)) / sizes
  )
}

.randomSeed <- function() {
  if (!exists(".Random.seed", globalenv(), inherits = FALSE)) runif(1L)
  get(".Random.seed", globalenv())
}

.stackReplicates <- function(values, width) {
  if (any(lengths(values) != width)) {
    stop("number of items to replace is not a multiple of replacement length")
  }
  matrix(unlist(values, use.names = FALSE) %||% NA, length(values), width, byrow = TRUE)
}

# Replicates run in sequence whatever `parallel` says, which does not change the result.
boot <- function(data, statistic, R, sim = "ordinary", stype = c("i", "f", "w"), strata = rep(1, n), L = NULL,
                 m = 0, weights = NULL, ran.gen = function(d, p) d, mle = NULL, simple = FALSE, ...,
                 parallel = "no", ncpus = 1L, cl = NULL) {
  stype <- match.arg(stype)
  n <- NROW(data)
  if (n == 0L) stop("no data in call to 'boot'")
  if (length(strata) != n) stop("'strata' must have one value for each case")
  if (!is.null(L) || any(m != 0) || !is.null(weights)) stop("'L', 'm' and 'weights' are not supported")
  seed <- .randomSeed()
  if (sim == "parametric") {
    original <- statistic(data, ...)
    compute <- function(replicate) statistic(ran.gen(data, mle), ...)
    design <- list(ran.gen = ran.gen, mle = mle)
  } else {
    indices <- if (!simple) .drawIndices(strata, R, sim)
    encode <- .encoder(stype, strata)
    original <- statistic(data, encode(seq_len(n)), ...)
    compute <- function(replicate) {
      statistic(data, encode(if (simple) .drawIndices(strata, 1L, sim)[1L, ] else indices[replicate, ]), ...)
    }
    design <- list(stype = stype, strata = strata)
    if (sim != "permutation") design$weights <- 1 / .stratumSizes(strata)
  }
  result <- list(
    t0 = original, t = .stackReplicates(lapply(seq_len(R), compute), length(original)), R = R, data = data,
    seed = seed, statistic = statistic, sim = sim, call = match.call()
  )
  structure(c(result, design), class = "boot", boot_type = "boot")
}

# The indices are not kept, but drawn again from the stored seed.
boot.array <- function(boot.out, indices = FALSE) {
  if (boot.out$sim == "parametric") stop("array cannot be found for parametric bootstrap")
  if (.isSeriesBootstrap(boot.out)) stop("the array of a time series bootstrap is not supported")
  seed <- .randomSeed()
  on.exit(assign(".Random.seed", seed, globalenv()))
  assign(".Random.seed", boot.out$seed, globalenv())
  draw <- function(replicates) .drawIndices(boot.out$strata, replicates, boot.out$sim)
  drawn <- if (isTRUE(boot.out$call$simple)) t(replicate(boot.out$R, draw(1L)[1L, ])) else draw(boot.out$R)
  if (indices) drawn else freq.array(drawn)
}

freq.array <- function(i.array) {
  replicates <- nrow(i.array)
  matrix(tabulate(seq_len(replicates) + (i.array - 1L) * replicates, length(i.array)), replicates)
}

.resamplingTitle <- function(x) {
  stratified <- !is.null(x$call$strata)
  switch(x$sim,
    parametric = "PARAMETRIC BOOTSTRAP",
    permutation = paste0(if (stratified) "STRATIFIED ", "DATA PERMUTATION"),
    balanced = paste0(if (stratified) "STRATIFIED ", "BALANCED BOOTSTRAP"),
    if (stratified) "STRATIFIED BOOTSTRAP" else "ORDINARY NONPARAMETRIC BOOTSTRAP"
  )
}

print.boot <- function(x, digits = getOption("digits"), index = seq_len(ncol(x$t)), ...) {
  title <- if (.isSeriesBootstrap(x)) .seriesTitle(x) else paste0(.resamplingTitle(x), "\n")
  cat("\n", title, "\n\nCall:\n", sep = "")
  dput(x$call, control = NULL)
  cat("\n\nBootstrap Statistics :\n")
  empty <- colSums(!is.na(x$t[, index, drop = FALSE])) == 0
  shown <- index[!empty]
  replicates <- x$t[, shown, drop = FALSE]
  centres <- colMeans(replicates, na.rm = TRUE)
  original <- x$t0[shown]
  table <- cbind(original, centres - (original %||% 0), apply(replicates, 2L, sd, TRUE))
  if (length(shown) > 0L) {
    headings <- if (is.null(original)) c("mean", "std. error") else c("original", " bias  ", " std. error")
    dimnames(table) <- list(paste0("t", shown, "*"), headings)
    print(table, digits = digits)
  }
  cat(sprintf("WARNING: All values of t%d* are NA\n", index[empty]), sep = "")
  invisible(x)
}

plot.boot <- function(x, index = 1, t0 = x$t0[index], t = x$t[, index], jack = FALSE, qdist = "norm",
                      nclass = NULL, df, ...) {
  if (jack) stop("'jack' is not supported")
  t <- t[is.finite(t)]
  if (.allEqual(t)) return(invisible(x))
  previous <- par(mfrow = c(1L, 2L))
  on.exit(par(previous))
  width <- diff(range(t)) / (nclass %||% min(max(ceiling(length(t) / 25), 10), 100))
  breaks <- t0 + width * (floor((min(t) - t0) / width):ceiling((max(t) - t0) / width))
  hist(t, breaks = breaks, probability = TRUE, xlab = "t*")
  abline(v = t0, lty = 2)
  levels <- seq_along(t) / (length(t) + 1)
  if (match.arg(qdist, c("norm", "chisq")) == "chisq") {
    qqplot(qchisq(levels, df), t, xlab = sprintf("Quantiles of Chi-squared(%s)", df), ylab = "t*")
    abline(0, 1, lty = 2)
  } else {
    qqplot(qnorm(levels), t, xlab = "Quantiles of Standard Normal", ylab = "t*")
    abline(mean(t), sd(t), lty = 2)
  }
  invisible(x)
}

logit <- function(p) qlogis(p)
inv.logit <- function(x) plogis(x)

corr <- function(d, w = rep(1, nrow(d)) / nrow(d)) cov.wt(d[, 1:2], w, cor = TRUE)$cor[1L, 2L]
