# Numbers become strings only when the strings are read, which must never show.
numbers <- c(1:10, NA)
strings <- as.character(numbers)
numbers[1] <- 99L
strings[c(1, 11, 12)]
is.na(as.character(numbers))
anyNA(as.character(numbers))
as.character(numbers)[[2]]
as.character(numbers)[20:1][-1]
as.character(1:20)[3:12]
for (text in as.character(c(1:8, NaN, NA, 1e5))) print(text)

original <- as.character(1:10)
twin <- structure(original, unit = "m")
twin[1] <- "changed"
original
twin

options(scipen = 100)
wide <- as.character(10^(1:10))
options(scipen = 0)
wide

named <- setNames(21:40, 1:20)
named[20:5]["7"]
c(head(named, 9), last = 0L)

frame <- data.frame(x = 1:4)[c(1, 1, 2, 2, 2, 3, 4, 4, 9, 9), , drop = FALSE]
rownames(frame)[c(5, 10)]
frame[11, ] <- 0L
frame
