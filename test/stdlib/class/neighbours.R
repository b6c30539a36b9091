library(class)
show <- function(guess) cat(as.integer(guess), round(sum(attr(guess, "prob")), 4), runif(1), "\n")
set.seed(1)
odd <- seq(1, 150, 2)
for (k in c(1, 2, 4, 9)) {
  show(knn(iris[odd, 1:2], iris[-odd, 1:2], iris$Species[odd], k, prob = TRUE))
  show(knn(iris[odd, 1:2], iris[-odd, 1:2], iris$Species[odd], k, l = k - 1))
  show(knn.cv(iris[odd, 3:4], iris$Species[odd], k, prob = TRUE))
}
show(knn(iris[odd, 1:2], iris[-odd, 1:2], iris$Species[odd], 2, prob = TRUE, use.all = FALSE))
knn(cbind(1:4, 1:4), c(1, 1), c("a", "a", "b", "b"))
tryCatch(knn(cbind(1:4), cbind(1, 2), 1:4), error = conditionMessage)
tryCatch(knn(cbind(c(1, NA)), cbind(1), 1:2), error = conditionMessage)
