.contourParameters <- list(bins = NULL, binwidth = NULL, breaks = NULL)

.contourLevels <- function(range, params) {
  breaks <- .asFunctionIfFormula(params$breaks)
  if (is.numeric(breaks)) return(breaks)
  if (is.null(params$bins) && is.null(params$binwidth)) return((breaks %||% pretty)(range, 10))
  if (is.null(params$bins)) return((breaks %||% fullseq)(range, params$binwidth))
  accuracy <- signif(diff(range), 1) / 10
  range <- c(floor(range[1] / accuracy), ceiling(range[2] / accuracy)) * accuracy
  if (params$bins == 1) return(range)
  levels <- fullseq(range, diff(range) / (params$bins - 1))
  if (length(levels) > params$bins) levels else fullseq(range, diff(range) / params$bins)
}

.surfaceOf <- function(data, heights) {
  x <- sort(unique(data$x))
  y <- sort(unique(data$y))
  z <- matrix(NA_real_, length(x), length(y))
  z[cbind(match(data$x, x), match(data$y, y))] <- heights
  list(x = x, y = y, z = z)
}

.contourPaths <- function(surface, levels, group) {
  lines <- contourLines(surface$x, surface$y, surface$z, levels = levels)
  paths <- .bindRows(Map(function(line, piece) .frameOf(c(line, piece = piece)), lines, seq_along(lines)))
  if (.isEmpty(paths)) return(NULL)
  .set(paths, group = sprintf("%s-%03d", group, paths$piece), nlevel = paths$level / max(paths$level))
}

# A cliff around the surface closes every contour, so a band is the rings of its two levels, filled even-odd.
.contourBands <- function(surface, levels, group) {
  widened <- function(at) c(at[1] - 1e-9 * diff(range(at)), at, max(at) + 1e-9 * diff(range(at)))
  floor <- min(levels, surface$z, na.rm = TRUE) - diff(range(levels))
  z <- rbind(floor, cbind(floor, replace(surface$z, is.na(surface$z), floor), floor), floor)
  rings <- lapply(levels - 1e-9 * diff(range(levels)), function(level) {
    contourLines(widened(surface$x), widened(surface$y), z, levels = level)
  })
  edges <- format(levels, digits = 3, trim = TRUE)
  names <- make.unique(sprintf("(%s, %s]", edges[-length(edges)], edges[-1]))
  .bindRows(lapply(seq_along(names), function(band) {
    own <- c(rings[[band]], rings[[band + 1]])
    .bindRows(lapply(seq_along(own), function(ring) {
      .frame(
        level = ordered(names[band], names), x = own[[ring]]$x, y = own[[ring]]$y, piece = band,
        group = sprintf("%s-%03d", group, band), subgroup = ring, level_low = levels[band],
        level_high = levels[band + 1], level_mid = mean(levels[band + 0:1]),
        nlevel = levels[band + 1] / max(levels)
      )
    }))
  }))
}

.contourStat <- function(trace, ...) {
  .stat(
    required = c("x", "y", "z"), parameters = .contourParameters, consumes = "z", ...,
    prepare = function(data, scales, params) {
      .extend(params, levels = .contourLevels(.finiteRange(NULL, data$z), params))
    },
    compute = function(data, scales, params) trace(.surfaceOf(data, data$z), params$levels, data$group[1])
  )
}

# A product of normal kernels with the bandwidths of Venables and Ripley (2002), section 5.6.
.planeDensity <- function(data, scales, params) {
  spreads <- if (is.null(params[["h"]])) {
    c(bw.nrd(data$x), bw.nrd(data$y)) * params$adjust
  } else {
    rep_len(params$h, 2) / 4
  }
  if (any(spreads <= 0)) .fail("bandwidths must be strictly positive")
  gridOf <- function(span, count) seq(span[1], span[2], length.out = count)
  kernelOf <- function(at, values, spread) dnorm(outer(at, values, "-"), sd = spread)
  grids <- Map(gridOf, lapply(scales, .spanOf), params$n)
  kernels <- Map(kernelOf, grids, list(data$x, data$y), spreads)
  density <- as.vector(tcrossprod(kernels[[1]], kernels[[2]])) / nrow(data)
  .frame(
    x = rep(grids$x, length(grids$y)), y = rep(grids$y, each = length(grids$x)), density = density,
    ndensity = density / max(density), count = density * nrow(data), n = nrow(data), level = 1, piece = 1
  )
}

.planeDensityStat <- function(trace, ...) {
  .stat(
    required = c("x", "y"), compute = .planeDensity, ...,
    parameters = c(
      .contourParameters, list(contour = TRUE, contour_var = "density", n = 100, h = NULL, adjust = 1)
    ),
    finish = function(data, params) {
      if (!params$contour) return(data)
      levels <- .contourLevels(range(data[[params$contour_var]]), params)
      .byPiece(data, c("PANEL", "group"), function(rows) {
        .keepConstants(trace(.surfaceOf(rows, rows[[params$contour_var]]), levels, rows$group[1]), rows)
      })
    }
  )
}

.statContour <- .contourStat(.contourPaths)
.statContourFilled <- .contourStat(.contourBands, defaults = aes(fill = after_stat(level)))
.statDensity2d <- .planeDensityStat(.contourPaths)
.statDensity2dFilled <- .planeDensityStat(.contourBands, defaults = aes(fill = after_stat(level)))

stat_contour <- .statLayer("contour", "contour")
stat_contour_filled <- .statLayer("contour_filled", "contour_filled")
stat_density_2d <- .statLayer("density_2d", "density_2d")
stat_density_2d_filled <- .statLayer("density_2d_filled", "density_2d_filled")
stat_density2d <- stat_density_2d
stat_density2d_filled <- stat_density_2d_filled
