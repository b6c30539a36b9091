# Hot numeric functions run without frames, and must notice whatever makes that wrong.
shown <- function(e) {
  print(tryCatch(
    e,
    error = function(e) conditionMessage(e),
    warning = function(w) conditionMessage(w)
  ))
}
fact <- function(n) if (n <= 1L) 1L else n * fact(n - 1L)
for (i in 1:3000) {
  fact(5L)
}
shown(fact(12L))
shown(fact(14L))
shown(fact(20))
shown(fact(NA))
shown(fact(c(a = 3)))
down <- function(n) if (n == 0) 0 else 1 + down(n - 1)
for (i in 1:300) {
  down(20)
}
shown(down(1000))
shown(inherits(try(down(-1), silent = TRUE), "try-error"))
k <- 1
addk <- function(x) x + k
s <- 0
for (i in 1:10000) {
  k <- i
  s <- s + addk(1)
}
s
s <- 0
for (i in 1:10000) {
  if (i == 7000) {
    addk <- function(x) 0
  }
  s <- s + addk(1)
}
s
even <- function(n) if (n == 0) TRUE else odd(n - 1)
odd <- function(n) if (n == 0) FALSE else even(n - 1)
table(sapply(1:3000, function(i) even(i %% 50)))
odd <- function(n) NA
shown(even(3))
mk <- function(p) {
  pw <- function(n) if (n == 0) 1 else p * pw(n - 1)
  pw
}
sum(sapply(1:3000, function(i) mk(i %% 3)(5)))
g <- function(n) {
  for (j in seq_len(n)) {
    NULL
  }
  j
}
for (i in 1:5000) {
  z <- g(i %% 3)
}
z
for (i in 1:5001) {
  z <- g(i %% 3)
}
z
inv <- function(n) if (n > 0) inv(n - 1) else (n)
w <- function(n) inv(n)
for (i in 1:5000) {
  w(3)
}
w(2)
v <- c(5, 1, 9)
tot <- function() {
  t <- 0
  for (j in 1:length(v)) {
    t <- t + v[j]
  }
  t
}
s <- 0
for (i in 1:6000) {
  v[2] <- i
  s <- s + tot()
}
s
