library(foreign)
file <- tempfile()
table <- data.frame(a.b = c(1.5, NA), i = c(-1L, NA), l = c(TRUE, NA), f = factor(c("u", NA), c("t", "u")))
table$s <- c("xy", "z")
table$d <- as.Date("2020-01-01") + 0:1
for (version in c(6, 7, 8, 10)) {
  write.dta(table, file, version)
  dput(read.dta(file))
}
read.dta(file, convert.factors = FALSE, convert.underscore = TRUE)
for (coding in c("string", "numeric", "codes")) {
  write.dta(data.frame(f = factor(c(5, 7))), file, convert.factors = coding)
  print(read.dta(file)$f)
}
set.seed(1)
for (rows in c(1, 7, 300)) {
  random <- data.frame(x = rnorm(rows), n = sample(-1e6:1e6, rows), f = factor(sample(letters, rows, TRUE)))
  write.dta(random, file)
  print(identical(c(read.dta(file)), c(random)))
}
writeBin(readBin(file, "raw", 200), file)
tryCatch(read.dta(file), error = conditionMessage)
writeLines("some text", file)
tryCatch(read.dta(file), error = conditionMessage)
file <- tempfile(fileext = ".dbf")
write.dbf(table, file)
str(read.dbf(file))
