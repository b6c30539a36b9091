# The many ways of giving points, brought to one form.

.dropNonPositive <- function(values, axis, log) {
  if (!length(log) || !grepl(axis, log[1L], fixed = TRUE)) return(values)
  dropped <- which(values <= 0)
  if (length(dropped)) {
    noun <- if (length(dropped) > 1L) "values" else "value"
    warning(sprintf("%d %s %s <= 0 omitted from logarithmic plot", length(dropped), axis, noun),
            call. = FALSE)
    values[dropped] <- NA
  }
  values
}

# Both coordinates from one object, whose label is `label`.
.pointsIn <- function(x, label) {
  part <- function(suffixes) paste0(label, suffixes)
  if (is.language(x)) {
    if (!inherits(x, "formula") || length(x) != 3L) stop("invalid first argument", call. = FALSE)
    sides <- lapply(list(x[[3L]], x[[2L]]), eval, environment(x))
    return(list(sides[[1L]], sides[[2L]], c(deparse1(x[[3L]]), deparse1(x[[2L]]))))
  }
  if (inherits(x, "ts")) return(list(stats::time(x), if (is.matrix(x)) x[, 1L] else x, c("Time", label)))
  if (is.complex(x)) return(list(Re(x), Im(x), paste0(c("Re(", "Im("), label, ")")))
  if (is.matrix(x) || is.data.frame(x)) {
    if (is.data.frame(x)) x <- data.matrix(x)
    if (ncol(x) == 1L) return(list(seq_len(nrow(x)), x[, 1L], c("Index", label)))
    return(list(x[, 1L], x[, 2L], colnames(x)[1:2] %||% part(c("[,1]", "[,2]"))))
  }
  if (!is.list(x) || inherits(x, "POSIXlt")) return(list(seq_along(x), x, c("Index", label)))
  if (!all(c("x", "y") %in% names(x))) {
    stop("'x' is a list, but does not have components 'x' and 'y'", call. = FALSE)
  }
  list(x[["x"]], x[["y"]], part(c("$x", "$y")))
}

xy.coords <- function(x, y = NULL, xlab = NULL, ylab = NULL, log = NULL, recycle = FALSE, setLab = TRUE) {
  if (is.null(y)) {
    found <- .pointsIn(x, xlab %||% ylab)
    x <- found[[1L]]
    y <- found[[2L]]
    xlab <- if (setLab) found[[3L]][1L]
    ylab <- if (setLab && length(found[[3L]]) > 1L) found[[3L]][2L]
  }
  x <- as.double(x)
  y <- as.double(y)
  if (length(x) != length(y)) {
    if (!recycle) stop("'x' and 'y' lengths differ")
    if (length(x) < length(y)) x <- rep_len(x, length(y)) else y <- rep_len(y, length(x))
  }
  if (length(log) && nzchar(log)) {
    x <- .dropNonPositive(x, "x", log)
    y <- .dropNonPositive(y, "y", log)
  }
  list(x = x, y = y, xlab = xlab, ylab = ylab)
}

.triplesIn <- function(x, label) {
  if (inherits(x, "formula") && length(x) == 3L) {
    sides <- list(x[[3L]][[2L]], x[[3L]][[3L]], x[[2L]])
    return(list(lapply(sides, eval, environment(x)), vapply(sides, deparse1, "")))
  }
  if (is.matrix(x) || is.data.frame(x)) {
    x <- data.matrix(x)
    if (ncol(x) < 2L) stop("at least 2 columns needed", call. = FALSE)
    if (ncol(x) == 2L) return(list(list(seq_len(nrow(x)), x[, 1L], x[, 2L]), c("Index", colnames(x))))
    return(list(list(x[, 1L], x[, 2L], x[, 3L]), colnames(x)[1:3] %||% paste0(label, "[,", 1:3, "]")))
  }
  if (!all(c("x", "y", "z") %in% names(x))) {
    stop("'x' is a list, but does not have components 'x', 'y' and 'z'", call. = FALSE)
  }
  list(x[c("x", "y", "z")], paste0(label, c("$x", "$y", "$z")))
}

xyz.coords <- function(x, y = NULL, z = NULL, xlab = NULL, ylab = NULL, zlab = NULL, log = NULL,
                       recycle = FALSE, setLab = TRUE) {
  found <- if (is.null(y) && is.null(z)) .triplesIn(x, xlab) else list(list(x, y, z), list(xlab, ylab, zlab))
  values <- lapply(found[[1L]], as.double)
  longest <- max(lengths(values))
  if (!recycle && any(lengths(values) != longest)) stop("'x', 'y' and 'z' lengths differ")
  values <- Map(function(axis, value) .dropNonPositive(rep_len(value, longest), axis, log), c("x", "y", "z"),
                values)
  c(values, setNames(as.list(found[[2L]])[1:3], c("xlab", "ylab", "zlab")))
}

xyTable <- function(x, y = NULL, digits) {
  points <- xy.coords(x, y, setLab = FALSE)[1:2]
  if (!missing(digits)) points <- lapply(points, signif, digits)
  points <- lapply(points, `[`, order(points$x, points$y))
  differs <- diff(points$x) != 0 | diff(points$y) != 0
  starts <- which(c(TRUE, differs | is.na(differs)))
  list(x = points$x[starts], y = points$y[starts], number = diff(c(starts, length(points$x) + 1L)))
}

extendrange <- function(x, r = range(x, na.rm = TRUE), f = 0.05) {
  if (length(r) != 2L) stop("'r' must be a \"range\", hence of length 2")
  r + c(-1, 1) * rep_len(f, 2L) * diff(r)
}

trans3d <- function(x, y, z, pmat, continuous = FALSE, verbose = TRUE) {
  if (continuous) stop("argument 'continuous' is not supported in Rivet")
  seen <- cbind(x, y, z, 1, deparse.level = 0L) %*% pmat
  list(x = seen[, 1L] / seen[, 4L], y = seen[, 2L] / seen[, 4L])
}

as.graphicsAnnot <- function(x) if (is.language(x) || !is.object(x)) x else as.character(x)

cm <- function(x) 2.54 * x

n2mfrow <- function(nr.plots, asp = 1) {
  if (asp == 1 && nr.plots <= 12L) {
    if (nr.plots <= 3L) return(c(as.integer(nr.plots), 1L))
    return(
      if (nr.plots <= 6L) {
        c(as.integer((nr.plots + 1L) %/% 2L), 2L)
      } else {
        c(as.integer((nr.plots + 2L) %/% 3L), 3L)
      }
    )
  }
  rows <- ceiling(sqrt(nr.plots / asp))
  as.integer(c(rows, ceiling(nr.plots / rows)))
}
