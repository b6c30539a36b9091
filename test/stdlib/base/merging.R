set.seed(1)
table_of <- function(rows, keys, words) {
  key <- sample(c(keys, NA), rows, replace = TRUE)
  data.frame(key, word = sample(words, rows, replace = TRUE), level = factor(sample(words, rows, TRUE)),
             day = as.Date("2020-01-01") + key, row = seq_len(rows))
}
left <- table_of(15, 1:6, c("x", "y"))
right <- table_of(12, 3:9, c("z", "y"))
for (by in list("key", c("key", "word"), "level", "day", 0)) {
  for (sort in c(TRUE, FALSE)) {
    for (all in list(c(FALSE, FALSE), c(TRUE, FALSE), c(FALSE, TRUE), c(TRUE, TRUE))) {
      joined <- merge(left, right, by = by, sort = sort, all.x = all[1], all.y = all[2])
      cat(class(joined[[1]]), names(attributes(joined)), paste0(joined$row.x, ":", joined$row.y), "\n")
    }
  }
}
merge(left[c("key", "row")], right[c("key", "row")], by = "key", incomparables = NA, suffixes = c("_l", "_r"))
merge(left[1:2, 1:2], right[1:2, 1:2], by = NULL)
merge(left[0, ], right)
for (by in list("absent", 9, TRUE, list(1))) {
  print(tryCatch(merge(left, right, by = by), error = conditionMessage))
}
