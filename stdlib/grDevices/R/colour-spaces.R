# Conversion between colour spaces through CIE XYZ, under the D65 white.

.whiteD65 <- c(0.3137, 0.3291, 1 - 0.3137 - 0.3291) / 0.3291

.primaries <- local({
  chromaticities <- cbind(c(0.64, 0.3, 0.15), c(0.33, 0.6, 0.06), c(0.03, 0.1, 0.79))
  chromaticities * drop(.whiteD65 %*% solve(chromaticities))
})

.spaces <- list(
  XYZ = list(columns = c("X", "Y", "Z"), toXYZ = identity, fromXYZ = identity),
  sRGB = list(
    columns = NULL,
    toXYZ = function(rgb) ifelse(rgb < 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055)^2.4) %*% .primaries,
    fromXYZ = function(xyz) {
      linear <- xyz %*% solve(.primaries)
      ifelse(linear <= 0.0031308, 12.92 * linear, 1.055 * abs(linear)^(1 / 2.4) - 0.055)
    }
  ),
  Lab = list(
    columns = c("L", "a", "b"),
    toXYZ = function(lab) {
      roots <- (lab[, 1L] + 16) / 116 + cbind(lab[, 2L] / 500, 0, -lab[, 3L] / 200)
      ifelse(roots > 6 / 29, roots^3, (116 * roots - 16) * 27 / 24389) * rep(.whiteD65, each = nrow(lab))
    },
    fromXYZ = function(xyz) {
      shares <- xyz / rep(.whiteD65, each = nrow(xyz))
      roots <- ifelse(shares > 216 / 24389, abs(shares)^(1 / 3), (shares * 24389 / 27 + 16) / 116)
      cbind(116 * roots[, 2L] - 16, 500 * (roots[, 1L] - roots[, 2L]), 200 * (roots[, 2L] - roots[, 3L]))
    }
  )
)

convertColor <- function(color, from, to, from.ref.white = NULL, to.ref.white = NULL, scale.in = 1,
                         scale.out = 1, clip = TRUE) {
  if (!all(c(from, to) %in% names(.spaces)) || !all(c(from.ref.white, to.ref.white) == "D65")) {
    stop("only sRGB, Lab and XYZ with the D65 white are supported in Rivet")
  }
  color <- if (is.null(dim(color))) matrix(color, 1L) else as.matrix(color)
  converted <- .spaces[[to]]$fromXYZ(.spaces[[from]]$toXYZ(color / scale.in))
  if (to == "sRGB") {
    converted <- round(converted, 5L)
    if (is.na(clip)) {
      converted[converted < 0 | converted > 1] <- NaN
    } else if (clip) {
      converted <- pmin(pmax(converted, 0), 1)
    }
  }
  colnames(converted) <- .spaces[[to]]$columns
  converted * scale.out
}
