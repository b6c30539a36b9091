library(dplyr, warn.conflicts = FALSE)
left <- tibble(key = c(1, NA, 2, 2, 5), group = c("a", "a", "b", "a", "b"))
right <- tibble(key = c(2, NA, 2, 4, 0), group = c("a", "a", "a", "b", "b"), row = 1:5)

# Equal keys
left_join(left, right, by = "key", relationship = "many-to-many")
inner_join(left, right, by = c("key", "group"), na_matches = "never")
left_join(left, right, by = "key", multiple = "last")
full_join(left[0, ], right, by = "key")
semi_join(left, right, by = "key", na_matches = "never")

# Inequalities, among which missing keys can equal each other
full_join(left, right, join_by(key > key))
right_join(left, right, join_by(group, key >= key))
left_join(left, right, join_by(group, closest(key <= key)))
left_join(left, right, join_by(closest(key > key), group >= group))
left_join(left, right[0, ], join_by(closest(key > key)))
anti_join(left, right, join_by(key < key))

# Every kind agrees with filtering all the pairs.
set.seed(1)
for (operator in c("<", "<=", ">", ">=")) {
  x <- tibble(a = sample(8, 30, TRUE), group = sample(3, 30, TRUE), i = 1:30)
  y <- tibble(b = sample(8, 20, TRUE), other = sample(3, 20, TRUE), j = 1:20)
  condition <- call(operator, quote(a), quote(b))
  pairs <- filter(cross_join(x, y), group == other, !!condition)
  nearest <- filter(pairs, abs(a - b) == min(abs(a - b)), .by = i)
  print(c(
    identical(inner_join(x, y, join_by(group == other, !!condition))$j, pairs$j),
    identical(inner_join(x, y, join_by(group == other, closest(!!condition)))$j, nearest$j)
  ))
}

fails <- function(code) inherits(try(code, silent = TRUE), "try-error")
fails(left_join(left, right, by = "key", multiple = "some"))
fails(left_join(left, right, by = "key", relationship = "many-to-one"))
fails(inner_join(left, right, by = "key", unmatched = "error", relationship = "many-to-many"))
