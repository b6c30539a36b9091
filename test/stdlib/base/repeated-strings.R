# Long columns of a few words are kept as codes, and work on them is done once for each word.
set.seed(1)
words <- sample(c("pear", "Fig", NA, "pear", "é1", "12", ""), 2000, replace = TRUE)
numbers <- sample(c(1:4, NA), 2000, replace = TRUE)
show <- function(x) print(table(x, useNA = "ifany"))
show(words)
unique(words)
unique(words, fromLast = TRUE)
sum(duplicated(words, incomparables = "pear"))
match(c("pear", NA, "plum"), words)
show(match(words, c("12", NA, "pear")))
show(match(words, rev(words)))
order(words)[1:5]
show(toupper(words))
show(substr(words, 2, 3))
show(gsub("[ae]", "_", words))
show(grepl("^p", words))
length(grep("^p", words, invert = TRUE))
show(startsWith(words, "p"))
show(as.numeric(words))
show(paste(words, numbers, sep = "-"))
show(paste0(words, 1:2))
show(sprintf("%5s:%02d", words, numbers))
show(ifelse(numbers > 2, "high", "low"))
head(toupper(setNames(words, numbers)))

pieces <- strsplit(words, "e")
pieces[[match("pear", words)]][1] <- "changed"
show(unlist(pieces))

copy <- words
copy[1:1000] <- "plum"
copy[[2001]] <- "lime"
show(copy)
show(words)

codes <- factor(words)
labels <- as.character(codes)
codes[1:2000] <- "12"
show(labels)

days <- as.Date("2024-02-27") + numbers
show(format(days, "%a %d %b"))
show(as.Date(format(days, "%d/%m/%Y"), "%d/%m/%Y"))
