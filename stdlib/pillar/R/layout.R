# Laying out a tibble: as many columns as fit at their narrowest, then spare room to each from the left.

# The pillars that could fit in `room`, each marked with the column it comes from.
.candidatePillars <- function(x, rows, room) {
  titles <- .quoteNames(names(x))
  pillars <- list()
  for (index in seq_along(x)) {
    for (pillar in .pillarsOf(vec_take(.subset2(x, index), rows), titles[[index]])) {
      pillar$column <- index
      pillars[[length(pillars) + 1L]] <- pillar
      room <- room - pillar$narrowest - 1L
    }
    if (room < 0L) break
  }
  pillars
}

.footnoteMarks <- c("¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹", "˟")

# Adds a tier's lines to `body`. A title that is cut short gets a footnote, set off by a zero-width space.
.drawTier <- function(body, pillars, margin, room) {
  spare <- room - sum(vapply(pillars, function(pillar) pillar$narrowest + 1, 0))
  lines <- margin
  for (pillar in pillars) {
    width <- min(pillar$widest, pillar$narrowest + spare)
    if (get_max_extent(pillar$title) > width) {
      mark <- .footnoteMarks[[min(length(body$footnotes) + 1L, length(.footnoteMarks))]]
      body$footnotes <- c(body$footnotes, paste0(mark, "\u200b", pillar$title))
      pillar$title <- paste0(.fitCells(pillar$title, width - 1L), mark)
    }
    cells <- .drawPillar(pillar, width)
    spare <- spare - (get_max_extent(cells[[1L]]) - pillar$narrowest)
    lines <- paste(lines, cells)
  }
  body$lines <- c(body$lines, lines)
  body
}

.commaSeparated <- function(entries) paste0(entries, c(rep(",", length(entries) - 1L), ""))

.footnoteLines <- function(footnotes, width) {
  if (length(footnotes) == 0L) return(character())
  noun <- ngettext(length(footnotes), "name:", "names:")
  .wrapComment(c("ℹ", "abbreviated", noun, .commaSeparated(footnotes)), width)
}

# A width beyond the console's is laid out in tiers, one under another.
.bodyOf <- function(x, rows, width) {
  if (length(rows) == 0L || length(x) == 0L) return(list(lines = character(), shown = 0L))
  margin <- .fitCells(c("", if (.row_names_info(x) > 0L) "*" else "", rows), nchar(length(rows)), "right")
  console <- getOption("width")
  pillars <- .candidatePillars(x, rows, width)
  body <- list(lines = character(), shown = 0L)
  while (length(pillars) > 0L && width > 0L) {
    room <- min(width, console) - nchar(margin[[1L]])
    widest <- cumsum(vapply(pillars, function(pillar) pillar$widest + 1, 0))
    narrowest <- cumsum(vapply(pillars, function(pillar) pillar$narrowest + 1, 0))
    isRoomy <- width > console && widest[[length(widest)]] < width
    count <- max(sum((if (isRoomy) widest else narrowest) <= room), isRoomy)
    if (count == 0L) break
    body <- .drawTier(body, pillars[seq_len(count)], margin, room)
    body$shown <- pillars[[count]]$column
    pillars <- pillars[-seq_len(count)]
    width <- width - console
  }
  body
}

.wrapComment <- function(words, width) {
  lines <- paste("#", words[[1L]])
  for (word in words[-1L]) {
    longer <- paste(lines[[length(lines)]], word)
    if (get_max_extent(longer) < width) {
      lines[[length(lines)]] <- longer
    } else {
      lines <- c(lines, paste("#  ", word))
    }
  }
  lines
}

.counted <- function(count, noun, more) {
  c("ℹ", .bigMark(count), if (more) "more", paste0(noun, if (count != 1L) "s"))
}

.hiddenColumns <- function(x, shown, width, maxColumns, maxLines) {
  hidden <- seq2(shown + 1L, length(x))
  if (length(hidden) == 0L || maxLines < 1L) return(character())
  listed <- head(hidden, maxColumns)
  entries <- paste(.quoteNames(names(x)[listed]), vapply(.subset(x, listed), .columnType, ""))
  if (length(listed) < length(hidden)) entries <- c(entries, "…")
  opening <- .counted(length(hidden), "variable", shown > 0L)
  opening[[length(opening)]] <- paste0(opening[[length(opening)]], ":")
  lines <- .wrapComment(c(opening, .commaSeparated(entries)), width)
  if (length(lines) <= maxLines) return(lines)
  last <- lines[[maxLines]]
  if (get_max_extent(last) + 2L >= width) last <- sub(", [^,]*,$", ",", last)
  c(lines[seq_len(maxLines - 1L)], paste(last, "…"))
}

format.tbl <- function(x, width = NULL, ..., n = NULL, max_extra_cols = NULL, max_footer_lines = NULL) {
  width <- width %||% .setting("width", getOption("width"))
  total <- nrow(x)
  if (is.null(n) || n < 0) n <- if (total > .setting("print_max", 20L)) .setting("print_min", 10L) else total
  body <- .bodyOf(x, seq_len(min(n, total)), width)
  textWidth <- min(width, getOption("width"))
  header <- lapply(.summaryLines(tbl_sum(x)), function(line) {
    if (get_max_extent(line) + 2L < textWidth) {
      paste("#", line)
    } else {
      .wrapComment(strsplit(line, " ")[[1L]], textWidth)
    }
  })
  moreRows <- if (n < total && length(x) > 0L) .wrapComment(.counted(total - n, "row", TRUE), textWidth)
  notes <- c(moreRows, .footnoteLines(body$footnotes, textWidth))
  maxLines <- (max_footer_lines %||% .setting("max_footer_lines", 7L)) - length(notes)
  maxColumns <- max_extra_cols %||% .setting("max_extra_cols", 100L)
  hidden <- .hiddenColumns(x, body$shown, textWidth, maxColumns, maxLines)
  c(unlist(header, use.names = FALSE), body$lines, notes, hidden)
}

print.tbl <- function(x, width = NULL, ..., n = NULL) {
  writeLines(format(x, width = width, ..., n = n))
  invisible(x)
}
