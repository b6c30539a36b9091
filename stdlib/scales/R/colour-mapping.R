# Functions from data to colours, for use outside ggplot2.

# A palette is the name of one from RColorBrewer or viridisLite, some colours, or a function on [0, 1].
.rampOf <- function(palette, alpha, count = NULL) {
  if (is.function(palette)) return(palette)
  brewers <- RColorBrewer::brewer.pal.info
  if (length(palette) == 1 && palette %in% rownames(brewers)) {
    count <- min(count, brewers[palette, "maxcolors"])
    palette <- pal_brewer(palette = palette)(count)
  } else if (length(palette) == 1 && palette %in% c("viridis", "magma", "inferno", "plasma")) {
    palette <- substr(viridisLite::viridis(256, option = palette), 1, 7)
  }
  colour_ramp(palette, alpha = alpha)
}

.coloursAt <- function(shares, ramp, na.color, reverse, isKnown) {
  shares <- oob_censor_any(shares)
  if (any(is.na(shares) & isKnown)) {
    warning("Some values were outside the color scale and will be treated as NA", call. = FALSE)
  }
  replace(ramp(if (reverse) 1 - shares else shares), is.na(shares), na.color)
}

.coloursOfClasses <- function(classes, count, palette, alpha, ...) {
  .coloursAt(rescale(classes, from = c(1, count)), .rampOf(palette, alpha, count), ...)
}

col_numeric <- function(palette, domain, na.color = "#808080", alpha = FALSE, reverse = FALSE) {
  ramp <- .rampOf(palette, alpha)
  function(x) {
    .coloursAt(rescale(x, from = range(domain %||% x, na.rm = TRUE)), ramp, na.color, reverse, !is.na(x))
  }
}

col_bin <- function(palette, domain, bins = 7, pretty = TRUE, na.color = "#808080", alpha = FALSE,
                    reverse = FALSE, right = FALSE) {
  function(x) {
    if (length(bins) == 1) {
      ends <- range(domain %||% x, na.rm = TRUE)
      bins <- if (pretty) base::pretty(ends, bins) else seq(ends[1], ends[2], length.out = bins + 1)
    }
    classes <- cut(x, bins, labels = FALSE, include.lowest = TRUE, right = right)
    .coloursOfClasses(classes, length(bins) - 1, palette, alpha, na.color, reverse, !is.na(x))
  }
}

col_quantile <- function(palette, domain, n = 4, probs = seq(0, 1, length.out = n + 1), ...) {
  function(x) col_bin(palette, NULL, unique(quantile(domain %||% x, probs, na.rm = TRUE)), ...)(x)
}

col_factor <- function(palette, domain, levels = NULL, ordered = FALSE, na.color = "#808080", alpha = FALSE,
                       reverse = FALSE) {
  function(x) {
    values <- domain %||% x
    levels <- levels %||% base::levels(values) %||% if (ordered) unique(values) else sort(unique(values))
    .coloursOfClasses(match(x, levels), length(levels), palette, alpha, na.color, reverse, !is.na(x))
  }
}
