pdf(NULL)
tryCatch(axis(1), error = identity)
tryCatch(title("Too soon"), error = identity)
tryCatch(plot(1, xlim = c(1, NA)), error = identity)
tryCatch(points(1, colour = 2), warning = conditionMessage)
tryCatch(par(cin = 1), warning = conditionMessage)
withVisible(par("mar"))$visible
withVisible(par(las = 0))$visible
axisTicks(c(0, 3), log = TRUE)
axisTicks(c(10, 0), log = FALSE)
plot(1:10)
legend("top", legend = c("a", "bb"), trace = TRUE)
legend(2, 8, c("a", "bb", "c"), trace = TRUE, lty = 1:2, pch = 1:2, title = "T")
legend(2, 8, c("a", "bb", "c"), trace = TRUE, fill = 2:3, ncol = 2, bty = "n", cex = 0.8)
legend(2, 8, c("a", "bb"), trace = TRUE, lwd = 2, horiz = TRUE)
legend(2, 8, c("a", "bb"), trace = TRUE, pch = c("x", "y"), plot = FALSE)
legend(2, 8, c("a", "b"), y.intersp = 1 / 8)$text$y
legend(2, 8, c("a", "b"), y.intersp = 1:2, trace = TRUE)$text$y
legend(2, 8, c("a", "b"), title = "T\nU")$text$y
legend(2, 8, c("a", "b"), title = "T", title.cex = 2)$text$y
legend(2, 8, c("a", "b"), cex = 1:2)$rect$h
tryCatch(barplot(1:3, inside = FALSE), warning = conditionMessage)
for (method in c("simple", "edge", "flat")) contour(volcano, method = method)
tryCatch(contour(volcano, method = "steepest"), error = conditionMessage)

file <- tempfile(fileext = ".pdf")
describePaper <- function(...) {
  pdf(file, ...)
  plot.new()
  size <- dev.size()
  dev.off()
  bytes <- readBin(file, "raw", file.size(file))
  cat(size, rawToChar(grepRaw("MediaBox [^>]*]", bytes, value = TRUE)), "\n")
}
describePaper(paper = "a4")
describePaper(paper = "USr", width = 0, height = 0)
describePaper(paper = "letter", width = 20, height = 5)
describePaper(paper = "A4", width = 8, height = 11.5, pagecentre = FALSE)
tryCatch(pdf(file, paper = "napkin"), error = conditionMessage)
