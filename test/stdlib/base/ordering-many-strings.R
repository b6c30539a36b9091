set.seed(3)
pieces <- c("a", "B", "", "~", "\u00e9", "\u4e2d", "a long shared beginning")
words <- c(NA, replicate(8000, paste(sample(pieces, 6, TRUE), collapse = "")))
for (decreasing in c(FALSE, TRUE)) {
  positions <- order(words, method = "radix", decreasing = decreasing)
  print(c(head(positions), sum(as.numeric(positions) * seq_along(positions))))
}
