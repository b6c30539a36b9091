# Scatter plots, and the methods of plot() for base classes.

# Calls `f` with the parameters that suit annotation, leaving out those that are meant for the data.
.annotate <- function(f, ..., col, bg, pch, cex, lty, lwd) f(...)

.finiteRange <- function(values) {
  values <- values[is.finite(values)]
  if (length(values)) range(values) else c(Inf, -Inf)
}

.newPlot <- function(xlim, ylim, log = "", ...) {
  plot.new()
  # Errors name the call as GNU R's do.
  .annotate(function(...) plot.window(...), xlim, ylim, log, ...)
}

plot.default <- function(x, y = NULL, type = "p", xlim = NULL, ylim = NULL, log = "", main = NULL, sub = NULL,
                         xlab = NULL, ylab = NULL, ann = par("ann"), axes = TRUE, frame.plot = axes,
                         panel.first = NULL, panel.last = NULL, asp = NA, xgap.axis = NA, ygap.axis = NA,
                         ...) {
  xy <- xy.coords(x, y, if (!missing(x)) deparse1(substitute(x)), if (!missing(y)) deparse1(substitute(y)),
                  log)
  .newPlot(xlim %||% .finiteRange(xy$x), ylim %||% .finiteRange(xy$y), log, asp = asp, ...)
  panel.first
  plot.xy(xy, type, ...)
  panel.last
  if (axes) {
    .annotate(Axis, if (is.null(y)) xy$x else x, side = 1, gap.axis = xgap.axis, ...)
    .annotate(Axis, if (!is.null(y)) y else if (inherits(x, c("Date", "POSIXt"))) x, side = 2,
              gap.axis = ygap.axis, ...)
  }
  if (frame.plot) .annotate(box, ...)
  if (ann) .annotate(title, main = main, sub = sub, xlab = xlab %||% xy$xlab, ylab = ylab %||% xy$ylab, ...)
  invisible()
}

plot.function <- function(x, y = 0, to = 1, from = y, xlim = NULL, ylab = NULL, ...) {
  if (missing(y) && missing(from)) from <- xlim[1L]
  if (missing(to)) to <- xlim[2L]
  f <- x
  curve(f, from, to, xlim = xlim, ylab = ylab %||% deparse(substitute(x))[1L], ...)
}

.curveRange <- function(xlim, continues) {
  if (!is.null(xlim)) return(xlim)
  if (!continues) return(c(0, 1))
  limits <- par("usr")[1:2]
  if (par("xaxs") == "r") limits <- extendrange(r = limits, f = -1 / 27)
  if (par("xlog")) 10^limits else limits
}

curve <- function(expr, from = NULL, to = NULL, n = 101, add = FALSE, type = "l", xname = "x", xlab = xname,
                  ylab = NULL, log = NULL, xlim = NULL, ...) {
  code <- substitute(expr)
  if (is.name(code)) code <- call(as.character(code), as.name(xname))
  if (!(xname %in% all.vars(code))) {
    stop(sprintf("'expr' must be a function, or a call or an expression containing '%s'", xname))
  }
  hasPlot <- dev.cur() > 1L && .plotting()$started
  if (isTRUE(add) && dev.cur() == 1L) warning("'add' will be ignored as there is no existing plot")
  adds <- isTRUE(add) && dev.cur() > 1L
  usual <- .curveRange(xlim, hasPlot && !isFALSE(add))
  ends <- c(from %||% usual[1L], to %||% usual[2L])
  log <- log %||% if (hasPlot && !isFALSE(add) && par("xlog")) "x" else ""
  isLog <- grepl("x", log, fixed = TRUE)
  if (isLog && any(ends <= 0)) stop("'from' and 'to' must be > 0 with log=\"x\"")
  x <- if (isLog) {
    exp(seq.int(base::log(ends[1L]), base::log(ends[2L]), length.out = n))
  } else {
    seq.int(ends[1L], ends[2L], length.out = n)
  }
  y <- eval(code, setNames(list(x), xname), parent.frame())
  if (length(y) != length(x)) stop("'expr' did not evaluate to an object of length 'n'")
  if (adds) {
    lines(x = x, y = y, type = type, ...)
  } else {
    plot(x = x, y = y, type = type, xlab = xlab, ylab = ylab %||% deparse(code), xlim = xlim, log = log, ...)
  }
  invisible(list(x = x, y = y))
}

plot.factor <- function(x, y, legend.text = NULL, ...) {
  if (missing(y)) return(barplot(table(x), ...))
  if (inherits(y, "formula")) return(plot(y, ...))
  if (is.numeric(y)) return(boxplot(y ~ x, ...))
  if (!is.factor(y)) return(plot.default(x, y, ...))
  if (is.null(legend.text)) spineplot(x, y, ...) else spineplot(x, y, yaxlabels = legend.text, ...)
}

.tablePositions <- function(x) {
  values <- suppressWarnings(as.numeric(names(x)))
  if (anyNA(values) || !length(values)) seq_along(x) else values
}

plot.table <- function(x, type = "h", ylim = c(0, max(x)), lwd = 2, xlab = NULL, ylab = NULL,
                       frame.plot = !anyNA(suppressWarnings(as.numeric(names(x)))), ...) {
  name <- deparse1(substitute(x))
  if (length(dim(x)) > 1L) {
    titled <- function(..., main = name) mosaicplot(x, xlab = xlab, ylab = ylab, main = main, ...)
    return(titled(...))
  }
  draw <- function(..., xaxt = "s", axes = TRUE) {
    plot(.tablePositions(x), as.vector(x), type = type, ylim = ylim,
         xlab = xlab %||% names(dimnames(x)) %||% "",
         ylab = ylab %||% name, frame.plot = frame.plot, lwd = lwd, xaxt = "n", axes = axes, ...)
    if (axes) .annotate(axis, 1, at = .tablePositions(x), labels = names(x), xaxt = xaxt, ...)
  }
  draw(...)
  invisible()
}

points.table <- function(x, y = NULL, type = "h", lwd = 2, ...) {
  if (!is.null(y) || length(dim(x)) != 1L) stop("only for 1-D table")
  points(.tablePositions(x), as.vector(x), type = type, lwd = lwd, ...)
}

lines.table <- points.table

plot.data.frame <- function(x, ...) {
  if (ncol(x) > 2L) return(pairs(data.matrix(x), ...))
  columns <- lapply(x, function(column) if (is.character(column)) factor(column) else column)
  both <- function(xlab = names(x)[1L], ylab = names(x)[2L], ...) {
    plot(columns[[1L]], columns[[2L]], xlab = xlab, ylab = ylab, ...)
  }
  if (ncol(x) == 2L) {
    both(...)
  } else if (is.numeric(x[[1L]])) {
    stripchart(x[[1L]], ...)
  } else {
    plot(columns[[1L]], ...)
  }
}

plot.raster <- function(x, y, xlim = c(0, ncol(x)), ylim = c(0, nrow(x)), xaxs = "i", yaxs = "i", asp = 1,
                        add = FALSE, ...) {
  if (!add) .newPlot(xlim, ylim, asp = asp, xaxs = xaxs, yaxs = yaxs)
  rasterImage(x, 0, 0, ncol(x), nrow(x), ...)
}

matplot <- function(x, y, type = "p", lty = 1:5, lwd = 1, lend = par("lend"), pch = NULL, col = 1:6,
                    cex = NULL, bg = NA, xlab = NULL, ylab = NULL, xlim = NULL, ylim = NULL, log = "", ...,
                    add = FALSE, verbose = getOption("verbose")) {
  if (missing(x) && missing(y)) stop("must specify at least one of 'x' and 'y'")
  labels <- c(if (!missing(x)) deparse1(substitute(x)), if (!missing(y)) deparse1(substitute(y)))
  if (length(labels) == 1L) {
    if (missing(y)) y <- x
    x <- seq_len(NROW(y))
    labels <- c("", labels)
  }
  columnsOf <- function(values) {
    if (length(dim(values)) < 2L) list(values) else asplit(data.matrix(values), 2L)
  }
  if (NROW(x) != NROW(y)) stop("'x' and 'y' must have same number of rows")
  x <- columnsOf(x)
  y <- columnsOf(y)
  if (length(x) > 1L && length(y) > 1L && length(x) != length(y)) {
    stop("'x' and 'y' must have only 1 or the same number of columns")
  }
  if (!add) {
    all <- xy.coords(unlist(lapply(x, as.double)), unlist(lapply(y, as.double)), log = log, recycle = TRUE)
    plot.default(x[[1L]], y[[1L]], type = "n", xlab = xlab %||% labels[1L], ylab = ylab %||% labels[2L],
                 xlim = xlim %||% .finiteRange(all$x), ylim = ylim %||% .finiteRange(all$y), log = log, ...)
  }
  letterwise <- function(codes) {
    if (is.character(codes) && length(codes) == 1L) strsplit(codes, "")[[1L]] else codes
  }
  given <- list(...)
  for (series in seq_len(max(length(x), length(y)))) {
    own <- function(values) if (length(values)) values[[(series - 1L) %% length(values) + 1L]]
    look <- list(type = letterwise(type), lty = lty, lwd = lwd, lend = lend, col = col, cex = cex, bg = bg,
                 pch = letterwise(pch %||% c(1:9, 0, letters, LETTERS)))
    do.call(lines.default, c(list(own(x), own(y)), lapply(look, own),
                             given[names(given) %in% .inlineParameters()]))
  }
}

matpoints <- function(x, y, type = "p", lty = 1:5, lwd = 1, pch = NULL, col = 1:6, ...) {
  matplot(x = x, y = y, type = type, lty = lty, lwd = lwd, pch = pch, col = col, add = TRUE, ...)
}

matlines <- function(x, y, type = "l", lty = 1:5, lwd = 1, pch = NULL, col = 1:6, ...) {
  matpoints(x, y, type, lty, lwd, pch, col, ...)
}
