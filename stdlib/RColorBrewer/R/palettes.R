brewer.pal.info <- data.frame(
  maxcolors = vapply(.schemes, `[[`, 0, "most"),
  category = vapply(.schemes, `[[`, "", "category"),
  colorblind = vapply(.schemes, `[[`, NA, "colourblind")
)

brewer.pal <- function(n, name) {
  if (!name %in% names(.schemes)) stop(name, " is not a valid palette name for brewer.pal\n")
  scheme <- .schemes[[name]]
  if (n < 3) warning("minimal value for n is 3, returning requested palette with 3 different levels\n")
  if (n > scheme$most) {
    warning(
      "n too large, allowed maximum for palette ", name, " is ", scheme$most,
      "\nReturning the palette you asked for with that many colors\n"
    )
  }
  n <- min(max(n, 3), scheme$most)
  skipped <- if (scheme$category == "qual") 0 else n * (n - 1) / 2 - 3
  ends <- 6 * (skipped + seq_len(n))
  paste0("#", substring(paste(scheme$digits, collapse = ""), ends - 5, ends))
}

display.brewer.pal <- function(n, name) {
  colours <- brewer.pal(n, name)
  kind <- c(div = "divergent", qual = "qualitative", seq = "sequential")[[.schemes[[name]]$category]]
  cells <- seq_along(colours)
  image(
    cells, 1, as.matrix(cells), col = colours, xlab = paste0(name, " (", kind, ")"), ylab = "",
    xaxt = "n", yaxt = "n", bty = "n"
  )
}

display.brewer.all <- function(n = NULL, type = "all", select = NULL, exact.n = TRUE,
                               colorblindFriendly = FALSE) {
  shown <- if (is.null(select)) brewer.pal.info else brewer.pal.info[select, ]
  shown <- shown[(type == "all" | shown$category == type) & (shown$colorblind | !colorblindFriendly), ]
  if (length(n) == 1 && exact.n) shown <- shown[shown$maxcolors >= n, ]
  counts <- pmin(shown$maxcolors, n %||% Inf)
  rows <- seq_along(counts) + cumsum(!duplicated(shown$category)) - 1
  plot(1, 1, xlim = c(0, max(counts)), ylim = c(0, max(rows)), type = "n", axes = FALSE, xlab = "", ylab = "")
  for (index in seq_along(rows)) {
    colours <- brewer.pal(counts[index], rownames(shown)[index])
    cells <- seq_along(colours)
    rect(cells - 1, rows[index] - 1, cells, rows[index] - 0.2, col = colours, border = "light grey")
  }
  text(-0.1, rows - 0.6, rownames(shown), xpd = TRUE, adj = 1)
}
