set.seed(101)
# Two dice
roll <- function() sum(sample(1:6, 2, replace = TRUE))
roll()
rolls <- replicate(5000, roll())
table(rolls)
round(prop.table(table(rolls)), 3)
table(outer(1:6, 1:6, "+")) / 36
# A loaded coin
flips <- sample(c("H", "T"), 40, TRUE, prob = c(.6, .4))
flips
rle(flips)
max(rle(flips)$lengths)
# Cards
deck <- expand.grid(face = c(2:10, "J", "Q", "K", "A"),
                    suit = c("clubs", "hearts", "spades", "diamonds"))
nrow(deck)
deck[sample(52, 5), ]
pair <- replicate(2000, any(duplicated(sample(deck$face, 5))))
mean(pair)
# Birthdays
for (n in c(10, 23, 50)) {
  p <- mean(replicate(2000, anyDuplicated(sample(365, n, TRUE)) > 0))
  cat(n, "people:", p, "exact", pbirthday(n), "\n")
}
