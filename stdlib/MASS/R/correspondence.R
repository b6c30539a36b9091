# Scores for the rows and columns of a table.

# Correspondence analysis: the singular vectors of the Pearson residuals (Greenacre 1984).
corresp <- function(x, nf = 1) {
  counts <- as.matrix(x)
  if (any(counts < 0)) stop("negative entries in table")
  shares <- unclass(counts) / sum(counts)
  rows <- rowSums(shares)
  columns <- colSums(shares)
  if (any(c(rows, columns) == 0)) stop("empty row or column in table")
  parts <- svd((shares - outer(rows, columns)) / sqrt(outer(rows, columns)), nf, nf)
  scores <- function(vectors, weights) drop(`rownames<-`(vectors / sqrt(weights), names(weights)))
  fit <- list(cor = parts$d[seq_len(nf)], rscore = scores(parts$u, rows), cscore = scores(parts$v, columns))
  structure(c(fit, list(Freq = counts)), class = "correspondence")
}

print.correspondence <- function(x, ...) {
  titles <- names(dimnames(x$Freq)) %||% c("Row", "Column")
  cat("First canonical correlation(s):", format(x$cor, ...), "\n")
  for (side in 1:2) {
    cat("\n", titles[side], "scores:\n")
    print(x[[c("rscore", "cscore")[side]]], ...)
  }
  invisible(x)
}

biplot.correspondence <- function(x, ...) {
  if (length(x$cor) < 2L) stop("biplot is only possible if nf >= 2")
  scaled <- function(scores) scores[, 1:2] * rep(x$cor[1:2], each = nrow(scores))
  biplot(scaled(x$rscore), scaled(x$cscore), var.axes = FALSE, xlab = "", ylab = "", ...)
}
