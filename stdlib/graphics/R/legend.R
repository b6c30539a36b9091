# Legends. The layout is in user coordinates (logarithms on a log axis), which is what legend() returns.

.legendPlaces <- c("bottomright", "bottom", "bottomleft", "left", "topleft", "top", "topright", "right",
                   "center")

.legendCorner <- function(place, size, inset) {
  usr <- par("usr")
  inset <- rep_len(inset, 2L) * .sizeOf(usr)
  left <- if (grepl("left", place)) {
    usr[1L] + inset[1L]
  } else if (grepl("right", place)) {
    usr[2L] - size[1L] - inset[1L]
  } else {
    (usr[1L] + usr[2L] - size[1L]) / 2
  }
  top <- if (grepl("top", place)) {
    usr[4L] - inset[2L]
  } else if (grepl("bottom", place)) {
    usr[3L] + size[2L] + inset[2L]
  } else {
    (usr[3L] + usr[4L] + size[2L]) / 2
  }
  c(left, top)
}

# Prints the layout in GNU R's words. `frame` is the box's left, top, width and height.
.traceLegend <- function(sizes, frame, keys, hasLines, pch) {
  y <- keys$y
  listed <- function(values) paste(formatC(values), collapse = ",")
  cat("  xchar=", listed(rep(sizes$character[1L], length(y))), "; (yextra, ychar)=",
      paste0(listed(sizes$spacing), ","), listed(sizes$pitch), "\n")
  if (length(frame)) {
    cat(paste0(c("  rect2(", ",", ", w=", ", h="), formatC(frame)), ", ...)\n", sep = "")
  }
  if (hasLines) {
    cat("  segments2(", formatC(keys$start), ",", formatC(y), ", dx=",
        formatC(rep(keys$length, length(y))), ", dy=0, ...) \n")
  }
  if (length(pch)) {
    cat("  points2(", formatC(keys$pointX), ",", formatC(y), ", pch=", rep_len(pch, length(y)), ", ...) \n")
  }
}

# The left, top, width and height of the box: at a keyword's place, at one point, or between two.
.legendFrame <- function(pen, x, y, size, inset, xjust, yjust) {
  if (is.character(x)) return(c(.legendCorner(match.arg(x, .legendPlaces), size, inset), size))
  at <- xy.coords(x, y, setLab = FALSE)
  if (!(length(at$x) %in% 1:2)) stop("invalid coordinate lengths", call. = FALSE)
  if (pen$xlog) at$x <- log10(at$x)
  if (pen$ylog) at$y <- log10(at$y)
  if (length(at$x) == 2L) return(c(min(at$x), max(at$y), abs(diff(at$x)), abs(diff(at$y))))
  c(at$x - xjust * size[1L], at$y + (1 - yjust) * size[2L], size)
}

# The sizes of the rows, columns and title. `given` is the frame of legend(), which holds its many settings.
.measureLegend <- function(given, pen) {
  count <- length(given$legend)
  largest <- max(given$cex)
  character <- largest * pen$cex * xyinch(pen$cin, warn.log = FALSE)
  across <- character[1L]
  columns <- if (given$horiz) count else given$ncol
  rows <- ceiling(count / columns)
  column <- (seq_len(count) - 1L) %/% rows + 1L
  widths <- abs(strwidth(given$legend, cex = largest, font = given$text.font))
  textWidths <- if (anyNA(given$text.width)) {
    tapply(widths, column, max)
  } else {
    given$text.width %||% max(widths)
  }
  heightOf <- function(labels, cex) {
    character[2L] * max(cex / largest, strheight(labels, cex = cex) / character[2L])
  }
  spacing <- character[2L] * (rep_len(given$y.intersp, rows) - 1)
  pitch <- heightOf(given$legend, largest) + spacing
  boxWidth <- if (given$hasBoxes) 0.8 * across else 0
  lineStart <- if (given$merge) -0.7 else 0
  lineWidth <- if (given$hasLines) (given$seg.len[1L] + lineStart) * across else 0
  columnWidths <- sign(across) * rep_len(abs(textWidths), columns) + (given$x.intersp[1L] + 1) * across +
    boxWidth + lineWidth
  width <- sum(columnWidths) + across / 2
  titleHeight <- titleRoom <- spare <- 0
  if (!is.null(given$title)) {
    titleHeight <- heightOf(given$title, given$title.cex)
    titleRoom <- titleHeight + spacing[1L]
    titleWidth <- strwidth(given$title, cex = given$title.cex, font = given$title.font) + across / 2
    spare <- sign(across) * max(0, abs(titleWidth) - abs(width))
  }
  list(
    character = character, spacing = spacing, pitch = pitch, titleHeight = titleHeight, boxWidth = boxWidth,
    size = c(width + spare, titleRoom + sum(pitch) + character[2L]),
    # Each entry's key, from the top left corner, and then its line and its text, from the key.
    keyX = across + spare / 2 + unname(c(0, cumsum(columnWidths)))[column],
    keyY = -titleRoom - rep_len(cumsum(pitch) - spacing / 2, count),
    toLine = boxWidth + lineStart * across, toText = boxWidth + lineWidth + given$x.intersp[1L] * across
  )
}

.placeEntries <- function(sizes, frame, given) {
  x <- frame[1L] + sizes$keyX
  start <- x + sizes$toLine
  length <- given$seg.len[1L] * sizes$character[1L]
  list(x = x, y = frame[2L] + sizes$keyY, textX = x + sizes$toText, start = start, length = length,
       pointX = start + given$hasLines * length / 2)
}

.drawLegend <- function(given, frame, sizes, keys) {
  kept <- .plotting()
  on.exit(.keep(kept))
  .keep(replace(kept, c("xlog", "ylog", "xpd"), list(FALSE, FALSE, given$xpd)))
  if (given$bty != "n") {
    rect(frame[1L], frame[2L] - frame[4L], frame[1L] + frame[3L], frame[2L], col = given$bg,
         border = given$box.col, lwd = given$box.lwd, lty = given$box.lty)
  }
  if (given$hasBoxes) {
    half <- sizes$character[2L] / 4
    rect(keys$x, keys$y - half, keys$x + sizes$boxWidth, keys$y + half, col = given$fill,
         density = given$density, angle = given$angle, border = given$border)
  }
  if (given$hasLines) {
    segments(keys$start, keys$y, keys$start + keys$length, keys$y, col = given$col, lty = given$lty %||% 1,
             lwd = given$lwd %||% kept$lwd)
  }
  if (length(given$pch)) {
    points(keys$pointX, keys$y, pch = given$pch, col = given$col, cex = given$pt.cex, bg = given$pt.bg,
           lwd = replace(given$pt.lwd %||% 1, is.na(given$pt.lwd), 1))
  }
  if (!is.null(given$title)) {
    text(frame[1L] + frame[3L] * given$title.adj[1L], frame[2L] - sizes$titleHeight, given$title,
         adj = c(given$title.adj[1L], 0), cex = given$title.cex, col = given$title.col,
         font = given$title.font)
  }
  text(keys$textX, keys$y, given$legend, adj = given$adj, cex = given$cex, col = given$text.col,
       font = given$text.font)
}

legend <- function(x, y = NULL, legend, fill = NULL, col = par("col"), border = "black", lty = NULL,
                   lwd = NULL, pch = NULL, angle = 45, density = NULL, bty = "o", bg = par("bg"),
                   box.lwd = par("lwd"), box.lty = par("lty"), box.col = par("fg"), pt.bg = NA, cex = 1,
                   pt.cex = cex, pt.lwd = lwd, xjust = 0, yjust = 1, x.intersp = 1, y.intersp = 1,
                   adj = c(0, 0.5), text.width = NULL, text.col = par("col"), text.font = NULL,
                   merge = hasLines && length(pch) > 0L, trace = FALSE, plot = TRUE, ncol = 1, horiz = FALSE,
                   title = NULL, inset = 0, xpd = par("xpd"), title.col = text.col[1], title.adj = 0.5,
                   title.cex = cex[1], title.font = text.font[1], seg.len = 2) {
  if (missing(legend) && !is.null(y) && !is.numeric(y)) {
    legend <- y
    y <- NULL
  }
  legend <- .asLabels(legend)
  if (!length(legend)) stop("'legend' is of length 0")
  if (is.character(legend)) legend[is.na(legend)] <- "NA"
  pen <- .pen()
  hasBoxes <- !is.null(fill) || !is.null(density)
  hasLines <- !is.null(lwd) || is.character(lty) || any(lty > 0, na.rm = TRUE)
  if (is.character(pch) && length(pch) == 1L && !is.na(pch) && nchar(pch) > 1L) pch <- strsplit(pch, "")[[1L]]
  given <- environment()
  sizes <- .measureLegend(given, pen)
  frame <- .legendFrame(pen, x, y, sizes$size, inset, xjust, yjust)
  keys <- .placeEntries(sizes, frame, given)
  if (trace) .traceLegend(sizes, if (plot && bty != "n") frame, keys, hasLines, pch)
  if (plot) .drawLegend(given, frame, sizes, keys)
  box <- list(w = frame[3L], h = frame[4L], left = frame[1L], top = frame[2L])
  invisible(list(rect = box, text = list(x = keys$textX, y = keys$y)))
}
