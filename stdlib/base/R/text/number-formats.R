format.pval <- function(pv, digits = max(1L, getOption("digits") - 2L), eps = .Machine$double.eps,
                        na.form = "NA", ...) {
  texts <- rep.int(na.form, length(pv))
  tiny <- !is.na(pv) & pv < eps
  shown <- !is.na(pv) & !tiny
  # Values that suit fixed notation share one format, and the smaller ones another.
  fixed <- shown & (pv <= 0 | pv >= if (digits > 1) 1e-4 else 1e-3)
  texts[fixed] <- format(pv[fixed], digits = digits, ...)
  texts[shown & !fixed] <- format(pv[shown & !fixed], digits = digits, ...)
  if (any(tiny)) texts[tiny] <- .formatBound(eps, max(1L, digits - 2L), nchar(texts[shown], "width"))
  texts
}

# "< 2.2e-16", shortened to stay near the widths of its neighbours.
.formatBound <- function(bound, digits, widths) {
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
