# Box plots that label their outliers.

Boxplot <- function(y, ...) UseMethod("Boxplot")

# The positions of up to `n` values beyond each whisker. When there are more, the furthest come first.
.beyondWhiskers <- function(values, n) {
  whiskers <- boxplot.stats(values)$stats[c(1L, 5L)]
  furthest <- function(distances) {
    beyond <- which(distances > 0)
    if (length(beyond) > n) head(beyond[order(-distances[beyond])], n) else beyond
  }
  c(furthest(whiskers[1L] - values), furthest(values - whiskers[2L]))
}

# `groups` holds the values of each box, and `rows` the cases that they belong to.
.labelledBoxes <- function(groups, rows, labels, id, ...) {
  boxplot(groups, ...)
  id <- .settingsFrom(id, n = 10, labels = labels, cex = 1, col = "black", location = "lr")
  if (is.null(id)) return(invisible())
  found <- lapply(seq_along(groups), function(box) {
    chosen <- .beyondWhiskers(unname(groups[[box]]), id$n)
    names <- id$labels[rows[[box]][chosen]]
    if (length(chosen)) {
      text(box, groups[[box]][chosen], names, pos = 4, cex = id$cex, col = id$col, xpd = TRUE)
    }
    names
  })
  if (any(lengths(found) > 0L)) unlist(found) else invisible()
}

Boxplot.default <- function(y, g = NULL, id = TRUE, xlab = if (!is.null(g)) deparse1(substitute(g)),
                            ylab = deparse1(substitute(y)), ...) {
  rows <- split(seq_along(y), g %||% 1L)
  labels <- if (is.null(g)) seq_along(y) else as.character(seq_along(y))
  .labelledBoxes(lapply(rows, function(kept) y[kept]), rows, labels, id, xlab = xlab, ylab = ylab, ...)
}

Boxplot.data.frame <- function(y, id = TRUE, ...) {
  .labelledBoxes(as.list(y), rep(list(seq_len(nrow(y))), ncol(y)), rownames(y), id, ...)
}

Boxplot.matrix <- function(y, ...) Boxplot(as.data.frame(y), ...)

Boxplot.formula <- function(formula, data = NULL, subset, na.action = NULL, id = TRUE,
                            xlab = paste(names(frame)[-1L], collapse = ":"), ylab = names(frame)[1L], ...) {
  request <- list(quote(stats::model.frame), formula, data = data, na.action = na.action)
  frame <- eval(as.call(c(request, subset = match.call()$subset)), parent.frame())
  rows <- split(seq_len(nrow(frame)), if (ncol(frame) > 1L) frame[-1L] else 1L, sep = ":")
  groups <- lapply(rows, function(kept) frame[[1L]][kept])
  .labelledBoxes(groups, rows, rownames(frame), id, xlab = xlab, ylab = ylab, ...)
}
