# A search tree of nested lists, written out as text, and a Caesar cipher.
args <- commandArgs(trailingOnly = TRUE)
size <- if (length(args) > 0) as.numeric(args[1]) else 1

insert <- function(node, key) {
  if (is.null(node)) return(list(key = key, left = NULL, right = NULL))
  if (key < node$key) node$left <- insert(node$left, key) else node$right <- insert(node$right, key)
  node
}
height <- function(node) if (is.null(node)) 0 else 1 + max(height(node$left), height(node$right))
as_text <- function(node) {
  if (is.null(node)) return(".")
  paste0("(", as_text(node$left), " ", node$key, " ", as_text(node$right), ")")
}
shift <- function(word, by) {
  positions <- match(unlist(strsplit(word, NULL)), letters)
  toupper(paste(rev(letters[(positions + by - 1) %% 26 + 1]), collapse = ""))
}
set.seed(208)
tree <- Reduce(insert, sample(20000 * size), NULL)
cat(height(tree), nchar(as_text(tree)), "\n")

labels <- character(0)
for (i in seq_len(30000 * size)) {
  word <- switch(as.character(i %% 3), "0" = "fizz", "1" = "buzz", "rivet")
  labels[i] <- sprintf("%s-%03d", substr(shift(word, i), 1, 3), i %% 7L)
}
cat(length(unique(labels)), tail(labels, 2), "\n")
