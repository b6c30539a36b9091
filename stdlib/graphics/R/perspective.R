# Surfaces in perspective. Points are rows of homogeneous coordinates, and facets are painted far to near.

persp <- function(x, ...) UseMethod("persp")

.translation <- function(by) rbind(diag(4L)[1:3, ], c(by, 1))

.rotation <- function(plane, degrees) {
  turn <- diag(4L)
  turn[plane, plane] <- c(cospi(degrees / 180), -sinpi(degrees / 180), sinpi(degrees / 180),
                          cospi(degrees / 180))
  turn
}

.facetColours <- function(col, corners, light, shade) {
  one <- corners[[3L]] - corners[[1L]]
  other <- corners[[4L]] - corners[[2L]]
  normal <- one[, c(2, 3, 1), drop = FALSE] * other[, c(3, 1, 2)] - one[, c(3, 1, 2)] * other[, c(2, 3, 1)]
  brightness <- drop((normal %*% light / sqrt(rowSums(normal^2)) + 1) / 2)^shade
  channels <- t(col2rgb(col, alpha = TRUE)) / 255
  rgb(channels[, 1:3, drop = FALSE] * pmin(replace(brightness, is.na(brightness), 1), 1),
      alpha = channels[, 4L])
}

# Labels the outermost edge of the box that runs along `axis`: the lowest for x and y, the leftmost for z.
.perspectiveAxis <- function(axis, limits, project, label, ticks, pen) {
  starts <- as.matrix(expand.grid(replace(limits, axis, limits[[axis]][1L])))
  if (axis < 3L) starts <- starts[starts[, 3L] == limits[[3L]][1L], ]
  along <- function(start, at) project(t(vapply(at, function(value) replace(start, axis, value), start)))
  middles <- vapply(seq_len(nrow(starts)), function(row) along(starts[row, ], mean(limits[[axis]])), 0i)
  chosen <- which.min(if (axis < 3L) Im(middles) else Re(middles))
  ends <- along(starts[chosen, ], limits[[axis]])
  outward <- 1i * diff(ends) / Mod(diff(ends)) * diff(pen$usr[3:4]) / 30
  if (Re(Conj(outward) * (middles[chosen] - mean(middles))) < 0) outward <- -outward
  text(mean(ends) + outward * if (length(ticks)) 3.5 else 1.8, labels = label, xpd = TRUE, cex = pen$cex.lab,
       col = pen$col.lab, font = pen$font.lab, srt = (Arg(diff(ends)) * 180 / pi + 90) %% 180 - 90)
  if (is.null(ticks)) {
    shaft <- ends + c(0.1, -0.1) * diff(ends) + outward
    return(arrows(Re(shaft[1L]), Im(shaft[1L]), Re(shaft[2L]), Im(shaft[2L]), 0.1, 10, xpd = TRUE))
  }
  at <- along(starts[chosen, ], ticks)
  segments(Re(at), Im(at), Re(at + outward / 2), Im(at + outward / 2), xpd = TRUE)
  text(at + 1.6 * outward, labels = .tickLabels(ticks), xpd = TRUE, cex = pen$cex.axis, col = pen$col.axis)
}

.drawFacets <- function(surface, camera, col, border, light, shade, pen) {
  i <- row(surface$z)
  j <- base::col(surface$z)
  nodes <- cbind(surface$x[i], surface$y[j], c(surface$z))
  firsts <- which(i < max(i) & j < max(j))
  corners <- lapply(c(0, 1, max(i) + 1, max(i)), function(step) nodes[firsts + step, , drop = FALSE])
  count <- length(firsts)
  col <- rep_len(col, count)
  if (!is.na(shade)) {
    col <- .facetColours(col, lapply(corners, `*`, rep(camera$stretch, each = count)), light, shade)
  }
  centres <- Reduce(`+`, corners) / 4
  onFloor <- cbind(centres[, 1:2, drop = FALSE], 0 * centres[, 3L])
  painted <- order(camera$depth(onFloor), decreasing = TRUE, na.last = NA)
  outlines <- rbind(do.call(rbind, lapply(corners, camera$project)), NA)[, painted]
  # Facets with no border would show hairline gaps.
  seams <- if (identical(border, NA)) col else rep_len(border %||% pen$fg, count)
  polygon(c(outlines), col = col[painted], border = seams[painted], lwd = pen$lwd, lty = pen$lty)
}

persp.default <- function(x = NULL, y = NULL, z = NULL, xlim = range(surface$x), ylim = range(surface$y),
                          zlim = range(surface$z, na.rm = TRUE), xlab = NULL, ylab = NULL, zlab = NULL,
                          main = NULL, sub = NULL, theta = 0, phi = 15, r = sqrt(3), d = 1, scale = TRUE,
                          expand = 1, col = "white", border = NULL, ltheta = -135, lphi = 0, shade = NA,
                          box = TRUE, axes = TRUE, nticks = 5, ticktype = "simple", ...) {
  labels <- list(xlab %||% if (is.null(x)) "X" else deparse1(substitute(x)),
                 ylab %||% if (is.null(y)) "Y" else deparse1(substitute(y)),
                 zlab %||% if (is.null(z)) "Z" else deparse1(substitute(z)))
  surface <- .surfaceOf(x, y, z)
  limits <- list(xlim, ylim, zlim)
  halves <- vapply(limits, diff, 0) / 2
  if (!all(is.finite(halves) & halves > 0)) stop("invalid 'x', 'y' or 'z' limits")
  stretch <- c(1, 1, expand) / if (scale) halves else max(halves)
  view <- .translation(-vapply(limits, mean, 0)) %*% diag(c(stretch, 1)) %*% .rotation(2:3, -90) %*%
    .rotation(c(3, 1), -theta) %*% .rotation(2:3, phi) %*% .translation(c(0, 0, -r - d)) %*%
    replace(diag(4L), 15L, -1 / d)
  depth <- function(points) drop(cbind(points, 1) %*% view[, 4L])
  project <- function(points) drop(cbind(points, 1) %*% view[, 1:2] %*% c(1, 1i)) / depth(points)
  vertices <- as.matrix(expand.grid(limits))
  seen <- project(vertices)
  .newPlot(range(Re(seen)), range(Im(seen)), asp = 1)
  pen <- .pen(list(...))
  from <- c(1, 3, 5, 7, 1, 2, 5, 6, 1:4)
  to <- from + rep(c(1, 2, 4), each = 4L)
  inFront <- from == which.min(depth(vertices)) | to == which.min(depth(vertices))
  edges <- function(shown, lty) segments(Re(seen[from])[shown], Im(seen[from])[shown], Re(seen[to])[shown],
                                         Im(seen[to])[shown], lty = lty)
  if (box) edges(!inFront, "solid")
  if (box && axes) for (axis in 1:3) {
    ticks <- if (match.arg(ticktype, c("simple", "detailed")) == "detailed") {
      axisTicks(limits[[axis]], FALSE, nint = nticks)
    }
    .perspectiveAxis(axis, limits, project, labels[[axis]], ticks, pen)
  }
  light <- (c(0, -1, 0, 1) %*% .rotation(2:3, -lphi) %*% .rotation(1:2, ltheta))[1:3]
  .drawFacets(surface, list(stretch = stretch, depth = depth, project = project), col, border, light, shade,
              pen)
  if (box) edges(inFront, "dotted")
  title(main = main, sub = sub, ...)
  invisible(view)
}
