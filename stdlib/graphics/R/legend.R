# Legends. The layout is in user coordinates (logarithms on a log axis), which is what legend() returns.

.legendPlaces <- c("bottomright", "bottom", "bottomleft", "left", "topleft", "top", "topright", "right",
                   "center")

.legendCorner <- function(place, size, inset) {
  usr <- par("usr")
  inset <- rep_len(inset, 2L) * .sizeOf(usr)
  left <- if (grepl("left", place)) usr[1L] + inset[1L]
    else if (grepl("right", place)) usr[2L] - size[1L] - inset[1L]
    else (usr[1L] + usr[2L] - size[1L]) / 2
  top <- if (grepl("top", place)) usr[4L] - inset[2L]
    else if (grepl("bottom", place)) usr[3L] + size[2L] + inset[2L]
    else (usr[3L] + usr[4L] + size[2L]) / 2
  c(left, top)
}

# Prints the layout in GNU R's words. `frame` is the box's left, top, width and height.
.traceLegend <- function(across, spacing, pitch, frame, y, lineStarts, lineLength, pointX, pch) {
  listed <- function(values) paste(formatC(values), collapse = ",")
  cat("  xchar=", listed(rep(across, length(y))), "; (yextra, ychar)=", paste0(listed(spacing), ","),
      listed(pitch), "\n")
  if (length(frame)) {
    cat(paste0(c("  rect2(", ",", ", w=", ", h="), formatC(frame)), ", ...)\n", sep = "")
  }
  if (length(lineStarts)) {
    cat("  segments2(", formatC(lineStarts), ",", formatC(y), ", dx=",
        formatC(rep(lineLength, length(y))), ", dy=0, ...) \n")
  }
  if (length(pch)) {
    cat("  points2(", formatC(pointX), ",", formatC(y), ", pch=", rep_len(pch, length(y)), ", ...) \n")
  }
}

legend <- function(x, y = NULL, legend, fill = NULL, col = par("col"), border = "black", lty = NULL,
                   lwd = NULL,
                   pch = NULL, angle = 45, density = NULL, bty = "o", bg = par("bg"), box.lwd = par("lwd"),
                   box.lty = par("lty"), box.col = par("fg"), pt.bg = NA, cex = 1, pt.cex = cex, pt.lwd = lwd,
                   xjust = 0, yjust = 1, x.intersp = 1, y.intersp = 1, adj = c(0, 0.5), text.width = NULL,
                   text.col = par("col"), text.font = NULL, merge = hasLines && length(pch) > 0L,
                   trace = FALSE,
                   plot = TRUE, ncol = 1, horiz = FALSE, title = NULL, inset = 0, xpd = par("xpd"),
                   title.col = text.col[1], title.adj = 0.5, title.cex = cex[1], title.font = text.font[1],
                   seg.len = 2) {
  if (missing(legend) && !is.null(y) && !is.numeric(y)) {
    legend <- y
    y <- NULL
  }
  legend <- .asLabels(legend)
  count <- length(legend)
  if (!count) stop("'legend' is of length 0")
  if (is.character(legend)) legend[is.na(legend)] <- "NA"
  pen <- .pen()
  hasBoxes <- !is.null(fill) || !is.null(density)
  hasLines <- !is.null(lwd) || is.character(lty) || any(lty > 0, na.rm = TRUE)
  if (is.character(pch) && length(pch) == 1L && !is.na(pch) && nchar(pch) > 1L) pch <- strsplit(pch, "")[[1L]]
  largest <- max(cex)
  character <- largest * pen$cex * xyinch(pen$cin, warn.log = FALSE)
  across <- character[1L]
  columns <- if (horiz) count else ncol
  rows <- ceiling(count / columns)
  column <- (seq_len(count) - 1L) %/% rows + 1L

  widths <- abs(strwidth(legend, cex = largest, font = text.font))
  text.width <- if (is.null(text.width)) max(widths) else if (anyNA(text.width)) tapply(widths, column, max)
    else text.width
  heightOf <- function(labels, cex) {
    character[2L] * max(cex / largest, strheight(labels, cex = cex) / character[2L])
  }
  tallest <- heightOf(legend, largest)
  spacing <- character[2L] * (rep_len(y.intersp, rows) - 1)
  pitch <- tallest + spacing
  titleHeight <- if (!is.null(title)) heightOf(title, title.cex)
  titleRoom <- if (is.null(title)) 0 else titleHeight + spacing[1L]
  boxWidth <- if (hasBoxes) 0.8 * across else 0
  lineStart <- if (merge) -0.7 else 0
  lineWidth <- if (hasLines) (seg.len[1L] + lineStart) * across else 0
  columnWidths <- sign(across) * rep_len(abs(text.width),
                                         columns) + (x.intersp[1L] + 1) * across + boxWidth + lineWidth
  size <- c(sum(columnWidths) + across / 2, titleRoom + sum(pitch) + character[2L])
  spare <- 0
  if (!is.null(title)) {
    spare <- sign(across) * max(0, abs(strwidth(title, cex = title.cex,
                                                font = title.font) + across / 2) - abs(size[1L]))
    size[1L] <- size[1L] + spare
  }

  if (is.character(x)) {
    corner <- .legendCorner(match.arg(x, .legendPlaces), size, inset)
  } else {
    at <- xy.coords(x, y, setLab = FALSE)
    if (!(length(at$x) %in% 1:2)) stop("invalid coordinate lengths")
    if (pen$xlog) at$x <- log10(at$x)
    if (pen$ylog) at$y <- log10(at$y)
    if (length(at$x) == 2L) size <- abs(c(diff(at$x), diff(at$y)))
    corner <- if (length(at$x) == 2L) c(min(at$x), max(at$y))
      else c(at$x - xjust * size[1L], at$y + (1 - yjust) * size[2L])
  }
  keyX <- corner[1L] + across + spare / 2 + unname(c(0, cumsum(columnWidths)))[column]
  keyY <- corner[2L] - titleRoom - rep_len(cumsum(pitch) - spacing / 2, count)
  textX <- keyX + boxWidth + lineWidth + x.intersp[1L] * across
  start <- keyX + boxWidth + lineStart * across
  end <- start + seg.len[1L] * across
  pointX <- if (hasLines) (start + end) / 2 else start

  if (trace) {
    .traceLegend(across, spacing, pitch, if (plot && bty != "n") c(corner, size), keyY, if (hasLines) start,
                 seg.len[1L] * across, pointX, pch)
  }
  if (plot) {
    kept <- .plotting()
    on.exit(.keep(kept))
    .keep(replace(kept, c("xlog", "ylog", "xpd"), list(FALSE, FALSE, xpd)))
    if (bty != "n") {
      rect(corner[1L], corner[2L] - size[2L], corner[1L] + size[1L], corner[2L], col = bg, border = box.col,
           lwd = box.lwd, lty = box.lty)
    }
    if (hasBoxes) {
      rect(keyX, keyY - character[2L] / 4, keyX + boxWidth, keyY + character[2L] / 4, col = fill,
           density = density,
           angle = angle, border = border)
    }
    if (hasLines) segments(start, keyY, end, keyY, col = col, lty = lty %||% 1, lwd = lwd %||% pen$lwd)
    if (length(pch)) {
      points(pointX, y = keyY, pch = pch, col = col, cex = pt.cex, bg = pt.bg,
             lwd = replace(pt.lwd %||% 1, is.na(pt.lwd), 1))
    }
    if (!is.null(title)) {
      text(corner[1L] + size[1L] * title.adj[1L], corner[2L] - titleHeight, title, adj = c(title.adj[1L], 0),
           cex = title.cex, col = title.col, font = title.font)
    }
    text(textX, keyY, legend, adj = adj, cex = cex, col = text.col, font = text.font)
  }
  invisible(list(rect = list(w = size[1L], h = size[2L], left = corner[1L], top = corner[2L]),
                 text = list(x = textX, y = keyY)))
}
