symnum <- function(x, cutpoints = c(0.3, 0.6, 0.8, 0.9, 0.95),
                   symbols = if (numeric.x) c(" ", ".", ",", "+", "*", "B") else c(".", "|"),
                   legend = length(symbols) >= 3, na = "?", eps = 1e-05, numeric.x = is.numeric(x),
                   corr = missing(cutpoints) && numeric.x, show.max = if (corr) "1", show.min = NULL,
                   abbr.colnames = has.colnames, lower.triangular = corr && is.numeric(x) && is.matrix(x),
                   diag.lower.tri = corr && !is.null(show.max)) {
  if (length(x) == 0L) return(noquote(structure(character(), dim = dim(x))))
  has.colnames <- !is.null(colnames(x))
  force(corr)
  if (numeric.x) {
    cutpoints <- sort(if (corr) unique(c(0, cutpoints, 1)) else cutpoints)
    codes <- .symbolsFor(if (corr) abs(x) else x, cutpoints, symbols, eps, show.min, show.max, corr)
  } else {
    if (length(symbols) != 2L) stop("must have 2 'symbols' for logical 'x' argument")
    codes <- symbols[x + 1L]
  }
  codes[is.na(x)] <- if (is.character(na)) na else if (na) "?" else ""
  attributes(codes) <- attributes(x)
  if (lower.triangular && is.matrix(x)) codes[!lower.tri(x, diag = diag.lower.tri)] <- ""
  if (length(dim(x)) >= 2L && !isFALSE(abbr.colnames) || is.matrix(x) && !has.colnames) {
    shorten <- has.colnames && !is.null(abbr.colnames)
    colnames(codes) <- if (shorten) abbreviate(colnames(x), abbr.colnames) else rep.int("", ncol(x))
  }
  if (legend) {
    bounds <- vapply(cutpoints, format, "")
    key <- paste(c(rbind(bounds, c(sQuote(symbols), "")))[-2L * length(bounds)], collapse = " ")
    if (anyNA(x) && !isFALSE(na)) key <- paste(key, "\t    ## NA:", sQuote(codes[is.na(x)][1L]))
    attr(codes, "legend") <- key
  }
  noquote(codes)
}

.symbolsFor <- function(x, cutpoints, symbols, eps, lowestSymbol, highestSymbol, corr) {
  if (anyDuplicated(cutpoints)) stop("'cutpoints' must be unique")
  if (length(cutpoints) != length(symbols) + 1L) {
    stop("number of 'cutpoints' must be one ", if (corr) "less" else "more", " than number of symbols")
  }
  lowest <- cutpoints[1L]
  highest <- cutpoints[length(cutpoints)]
  if (any(x < lowest - eps | x > highest + eps, na.rm = TRUE)) {
    stop("'x' must be between ", if (corr) -1 else format(lowest), " and ", format(highest))
  }
  codes <- symbols[findInterval(x, cutpoints, left.open = TRUE, all.inside = TRUE)]
  if (!is.null(highestSymbol)) {
    codes[which(x >= highest - eps)] <- if (is.character(highestSymbol)) highestSymbol else format(highest)
  }
  if (!is.null(lowestSymbol)) {
    codes[which(x <= lowest + eps)] <- if (is.character(lowestSymbol)) lowestSymbol else format(lowest)
  }
  codes
}
