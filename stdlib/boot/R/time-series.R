# Resampling a series in blocks (Künsch 1989; Politis and Romano 1994), or from a model.

# One row to a replicate, with the lengths of its blocks.
.blockLengths <- function(replicates, size, usual, sim) {
  if (sim == "fixed") {
    ends <- unique(pmin(seq(0, size + usual, by = usual), size))
    return(matrix(diff(ends), replicates, length(ends) - 1L, byrow = TRUE))
  }
  lengths <- matrix(0, replicates, 0L)
  while (any(rowSums(lengths) < size)) {
    lengths <- cbind(lengths, pmin(1 + rgeom(replicates, 1 / usual), size - rowSums(lengths)))
  }
  lengths
}

# Gives a function from the number of a replicate to its rows. Blocks wrap round the end of the series.
.blockSampler <- function(available, replicates, size, usual, sim, wraps) {
  if (is.null(usual) || usual <= 0 || usual > available) stop("invalid value of 'l'", call. = FALSE)
  lengths <- .blockLengths(replicates, size, usual, sim)
  last <- if (wraps) available else available - usual + 1
  starts <- matrix(sample.int(last, length(lengths), replace = TRUE), replicates)
  function(replicate) (sequence(lengths[replicate, ], starts[replicate, ]) - 1L) %% available + 1L
}

tsboot <- function(tseries, statistic, R, l = NULL, sim = "model", endcorr = TRUE, n.sim = NROW(tseries),
                   orig.t = TRUE, ran.gen = function(tser, n.sim, args) tser, ran.args = NULL, ...,
                   parallel = "no", ncpus = 1L, cl = NULL) {
  if (!sim %in% c("model", "fixed", "geom")) stop(sprintf("sim = \"%s\" is not supported", sim))
  seed <- .randomSeed()
  original <- if (orig.t) statistic(tseries, ...)
  cases <- if (is.null(dim(tseries))) as.matrix(tseries) else tseries
  if (sim != "model") rowsOf <- .blockSampler(nrow(cases), R, n.sim, l, sim, endcorr || sim == "geom")
  values <- lapply(seq_len(R), function(replicate) {
    statistic(ran.gen(if (sim == "model") tseries else cases[rowsOf(replicate), ], n.sim, ran.args), ...)
  })
  result <- list(
    t0 = original, t = .stackReplicates(values, length(values[[1L]])), R = R, data = tseries, seed = seed,
    statistic = statistic, sim = sim, n.sim = n.sim, call = match.call()
  )
  if (sim != "model") result[c("l", "endcorr")] <- list(l, endcorr || sim == "geom")
  structure(result, class = "boot", boot_type = "tsboot")
}

.isSeriesBootstrap <- function(boot.out) identical(attr(boot.out, "boot_type"), "tsboot")

.seriesTitle <- function(x) {
  if (x$sim == "model") return("MODEL BASED BOOTSTRAP FOR TIME SERIES\n")
  words <- if (x$sim == "fixed") c("BLOCK", "Fixed") else c("STATIONARY", "Average")
  blackened <- if (is.null(x$call$ran.gen)) "" else "POST-BLACKENED "
  sprintf("%s%s BOOTSTRAP FOR TIME SERIES\n\n%s Block Length of %s ", blackened, words[1L], words[2L], x$l)
}
