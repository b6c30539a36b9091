# Fourfold displays of 2 by 2 tables (Friendly, 1994): each cell is a quarter circle with its share as area.

# The table with the given margins and odds ratio.
.tableWithOdds <- function(odds, rows, columns) {
  if (odds == 1) {
    corner <- rows[1L] * columns[1L] / sum(rows)
  } else if (is.infinite(odds)) {
    corner <- min(rows[1L], columns[1L])
  } else {
    linear <- sum(rows) + (odds - 1) * (rows[1L] + columns[1L])
    corner <- (linear - sqrt(linear^2 - 4 * odds * (odds - 1) * rows[1L] * columns[1L])) / (2 * (odds - 1))
  }
  matrix(c(corner, columns[1L] - corner, rows[1L] - corner, rows[2L] - columns[1L] + corner), 2L)
}

.oddsRatio <- function(counts) counts[1L, 1L] * counts[2L, 2L] / (counts[1L, 2L] * counts[2L, 1L])

.drawQuadrants <- function(shares, colours) {
  for (cell in 1:4) {
    angles <- (c(1, 2, 0, 3)[cell] + seq(0, 1, length.out = 40L)) * pi / 2
    radius <- sqrt(shares[cell])
    polygon(c(0, radius * cos(angles)), c(0, radius * sin(angles)), col = colours[cell])
  }
}

.drawFourfold <- function(counts, standardise, color, conf.level, title) {
  plot.new()
  plot.window(c(-1.2, 1.2), c(-1.2, 1.2), asp = 1)
  padded <- counts + if (any(counts == 0)) 0.5 else 0
  odds <- .oddsRatio(padded)
  .drawQuadrants(standardise(counts), color[1L + xor(odds > 1, c(FALSE, TRUE, TRUE, FALSE))])
  for (side in if (conf.level > 0) c(-1, 1)) {
    limit <- odds * exp(side * qnorm((1 + conf.level) / 2) * sqrt(sum(1 / padded)))
    .drawQuadrants(standardise(.tableWithOdds(limit, rowSums(counts), colSums(counts))), rep(NA, 4L))
  }
  rect(-1, -1, 1, 1)
  segments(c(-1, 0), c(0, -1), c(1, 0), c(0, 1))
  text(c(-0.85, -0.85, 0.85, 0.85), c(0.9, -0.9, 0.9, -0.9), counts)
  labels <- Map(paste, names(dimnames(counts)), dimnames(counts), sep = ": ")
  text(0, c(1.1, -1.1), labels[[1L]])
  text(c(-1.1, 1.1), 0, labels[[2L]], srt = 90)
  title(title)
}

fourfoldplot <- function(x, color = c("#99CCFF", "#6699CC"), conf.level = 0.95,
                         std = c("margins", "ind.max", "all.max"), margin = c(1, 2), space = 0.2, main = NULL,
                         mfrow = NULL, mfcol = NULL) {
  if (!length(dim(x)) %in% 2:3 || any(dim(x)[1:2] != 2L)) stop("table for each stratum must be 2 by 2")
  labels <- dimnames(provideDimnames(x))
  if (is.null(names(labels))) names(labels) <- c("Row", "Col", "Strata")[seq_along(labels)]
  strata <- array(x, c(2L, 2L, length(x) / 4L))
  std <- match.arg(std)
  standardise <- function(counts) {
    if (std != "margins") return(counts / max(if (std == "all.max") strata else counts))
    if (length(margin) == 1L) {
      prop.table(counts, margin)
    } else {
      .tableWithOdds(.oddsRatio(counts), c(1, 1), c(1, 1))
    }
  }
  layout <- if (is.null(mfcol)) list(mfrow = mfrow %||% n2mfrow(dim(strata)[3L])) else list(mfcol = mfcol)
  old <- par(c(layout, list(mar = c(0, 0, 2, 0) + 2.5 * space,
                            oma = c(0, 0, if (is.null(main)) 0 else 2, 0))))
  on.exit(par(old))
  for (stratum in seq_len(dim(strata)[3L])) {
    title <- if (length(labels) > 2L) paste0(names(labels)[3L], ": ", labels[[3L]][stratum])
    .drawFourfold(matrix(strata[, , stratum], 2L, dimnames = labels[1:2]), standardise, color, conf.level,
                  title)
  }
  title(main, outer = TRUE)
}
