# A raster is a matrix of colours that is stored row by row.

is.raster <- function(x) inherits(x, "raster")

as.raster <- function(x, ...) UseMethod("as.raster")

.rasterOf <- function(colours) structure(c(t(colours)), dim = dim(colours), class = "raster")

as.raster.raster <- function(x, ...) x

as.raster.default <- function(x, max = if (is.raw(x)) 255L else 1, ...) {
  if (length(dim(x)) < 2L) x <- matrix(x, ...)
  if (is.character(x)) return(.rasterOf(x))
  planes <- matrix(as.double(x), nrow(x) * ncol(x))
  if (!(ncol(planes) %in% c(1L, 3L, 4L))) stop("a raster array must have exactly 3 or 4 planes")
  unknown <- is.na(rowSums(planes))
  planes[unknown, ] <- 0
  colours <- rgb(planes[, rep_len(seq_len(ncol(planes)), 3L), drop = FALSE],
                 alpha = if (ncol(planes) == 4L) planes[, 4L], maxColorValue = max)
  .rasterOf(matrix(replace(colours, unknown, NA), nrow(x)))
}

as.matrix.raster <- function(x, ...) matrix(unclass(x), nrow(x), byrow = TRUE)

print.raster <- function(x, ...) print(as.matrix(x), ...)

is.na.raster <- function(x) is.na(as.matrix(x))

`[.raster` <- function(x, i, j, drop, ...) {
  if (nargs() == 2L) as.matrix(x)[i] else .rasterOf(as.matrix(x)[i, j, drop = FALSE])
}

`[<-.raster` <- function(x, i, j, value) {
  colours <- as.matrix(x)
  if (nargs() == 3L) colours[i] <- value else colours[i, j] <- value
  .rasterOf(colours)
}

Ops.raster <- function(e1, e2) {
  if (!(.Generic %in% c("==", "!="))) stop("operator not meaningful for raster objects")
  plain <- function(x) if (is.raster(x)) as.matrix(x) else if (is.numeric(x)) gray(x) else x
  match.fun(.Generic)(plain(e1), plain(e2))
}
