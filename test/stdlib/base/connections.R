show <- function(code) {
  report <- function(condition) cat(class(condition)[2], conditionMessage(condition), "\n")
  tryCatch(dput(code), warning = report, error = report)
}

out <- file("a.txt", "w")
out
cat("one", "two", sep = "\n", file = out)
writeLines(c("three", NA), out)
close(out)
show(writeLines("late", out))
cat("no ending", file = "a.txt", append = TRUE)
show(readLines("a.txt"))
show(readLines("a.txt", warn = FALSE))
tryCatch(readLines("absent.txt"), warning = print)

input <- file("a.txt", "r")
readLines(input, 1)
pushBack(c("x", "y"), input)
pushBackLength(input)
readLines(input, 3)
scan(input, "", n = 1, quiet = TRUE)
isOpen(input, "w")
close(input)

both <- file("")
cat("abc\ndef\n", file = both)
readLines(both)
cat("ghi\n", file = both)
readLines(both)
close(both)

lines <- textConnection("collected", "w")
cat("first\nsec", file = lines)
collected
textConnectionValue(lines)
close(lines)
collected

for (open_file in list(gzfile, bzfile, xzfile)) {
  packed <- open_file("packed", "w")
  writeLines(c("größe", "b"), packed)
  close(packed)
  packed <- open_file("packed", "a")
  writeLines("c", packed)
  close(packed)
  print(readLines("packed"))
}

latin <- file("latin.txt", "w", encoding = "latin1")
writeLines("Zoë", latin)
close(latin)
readBin("latin.txt", "raw", 10)
readLines(file("latin.txt", encoding = "latin1"))

binary <- file("b.bin", "wb")
writeLines("header", binary)
writeBin(c(1L, NA), binary)
writeBin(c(pi, NA), binary, endian = "big")
writeBin(-2L, binary, size = 2)
writeBin(c("é", "z"), binary)
writeChar("end", binary, eos = NULL)
close(binary)
binary <- file("b.bin", "rb")
readLines(binary, 1)
readBin(binary, integer(), 2)
readBin(binary, "numeric", 2, endian = "big")
readBin(binary, "int", size = 2, signed = FALSE)
readBin(binary, "", 2)
readChar(binary, c(1, 5))
seek(binary, 2)
readChar(binary, 3)
close(binary)

bytes <- rawConnection(raw(), "r+")
writeBin(1:2, bytes)
rawConnectionValue(bytes)
close(bytes)
memDecompress(memCompress(c("a", "b"), "xz"), asChar = TRUE)

sink("sunk.txt")
print(1)
sink("inner.txt", split = TRUE)
print(sink.number())
sink()
sink()
readLines("sunk.txt")
capture.output(1 + 1, invisible(2), cat("unfinished"))
capture.output(message("aside"), type = "message")

writeLines(c("x <- 2 # two", "", "# square it", "x^2", "f <- function(y) {y+1}"), "script.R")
source("script.R", echo = TRUE)
source("script.R", echo = TRUE, keep.source = TRUE)
f
(function() {
  source(textConnection("x <- 10"), local = TRUE)
  x
})()
x
z <- list(n = 1:3, code = quote(a + b), third = 1 / 3)
dump(c("x", "z"), "")
dput(z[-2], "z.R")
dget("z.R")
write(1:7, "", ncolumns = 3)
write.dcf(list(Name = "a", Text = "b c"), "control")
read.dcf("control")
