format.pval <- function(pv, digits = max(1L, getOption("digits") - 2L), eps = .Machine$double.eps,
                        na.form = "NA", ...) {
  texts <- rep.int(na.form, length(pv))
  tiny <- !is.na(pv) & pv < eps
  shown <- !is.na(pv) & !tiny
  # Values that suit fixed notation share one format, and the smaller ones another.
  fixed <- shown & (pv <= 0 | pv >= if (digits > 1) 1e-4 else 1e-3)
  texts[fixed] <- format(pv[fixed], digits = digits, ...)
  texts[shown & !fixed] <- format(pv[shown & !fixed], digits = digits, ...)
  if (any(tiny)) texts[tiny] <- .format_bound(eps, max(1L, digits - 2L), nchar(texts[shown], "width"))
  texts
}

# "< 2.2e-16", shortened to stay near the widths of its neighbours.
.format_bound <- function(bound, digits, widths) {
  room <- max(0L, widths)
  if (length(widths) > 0L && digits + 6L > room) digits <- max(1L, room - 7L)
  paste0(if (digits == 1L && room <= 6L) "<" else "< ", format(bound, digits = digits))
}

zapsmall <- function(x, digits = getOption("digits"), mFUN = function(x, ina) max(abs(x[!ina])), min.d = 0L) {
  if (!is.numeric(digits)) stop("invalid 'digits'")
  absent <- is.na(x)
  if (all(absent)) return(x)
  largest <- mFUN(x, absent)
  round(x, digits = if (largest > 0) max(min.d, digits - as.numeric(log10(largest))) else digits)
}

formatDL <- function(x, y, style = c("table", "list"), width = 0.9 * getOption("width"), indent = NULL) {
  if (missing(y)) {
    pairs <- if (is.list(x) && length(x) == 2L) x else if (is.matrix(x)) list(x[, 1L], x[, 2L])
    pairs <- pairs %||% list(names(x), x)
    x <- pairs[[1L]]
    y <- pairs[[2L]]
  }
  if (length(x) != length(y)) stop("'x' and 'y' must have the same length")
  style <- match.arg(style)
  terms <- as.character(x)
  if (length(terms) == 0L) return(character())
  indent <- indent %||% max(width / if (style == "table") 3 else 9, 3)
  if (style == "list") {
    lines <- strwrap(paste0(terms, ": ", y), width = width, exdent = indent, simplify = FALSE)
    return(vapply(lines, paste, "", collapse = "\n"))
  }
  if (indent > width / 2) stop("incorrect values of 'indent' and 'width'")
  newline <- paste0("\n", strrep(" ", indent))
  lines <- strwrap(as.character(y), width = width - indent, simplify = FALSE)
  own_line <- nchar(terms, "width") > indent - 3
  leads <- ifelse(own_line, paste0(terms, newline), formatC(terms, width = indent, flag = "-"))
  paste0(leads, vapply(lines, paste, "", collapse = newline))
}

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
    codes <- .symbols_for(if (corr) abs(x) else x, cutpoints, symbols, eps, show.min, show.max, corr)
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

.symbols_for <- function(x, cutpoints, symbols, eps, lowest_symbol, highest_symbol, corr) {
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
  if (!is.null(highest_symbol)) {
    codes[which(x >= highest - eps)] <- if (is.character(highest_symbol)) highest_symbol else format(highest)
  }
  if (!is.null(lowest_symbol)) {
    codes[which(x <= lowest + eps)] <- if (is.character(lowest_symbol)) lowest_symbol else format(lowest)
  }
  codes
}
