problem <- function(code) tryCatch(code, condition = conditionMessage)
exists(".Random.seed")
invisible(runif(1))
length(.Random.seed)

# A saved seed is a copy: later draws leave it alone, and assigning it back repeats them.
set.seed(1)
saved <- .Random.seed
first <- rnorm(400)
c(saved[1:3], .Random.seed[1:3])
.Random.seed <- saved
identical(first, rnorm(400))
local(assign(".Random.seed", saved, envir = globalenv()))
.Random.seed[2] <- 5L
runif(2)
rm(.Random.seed)
runif(1) == first[1]

set.seed(1, "L'Ecuyer-CMRG")
other <- .Random.seed
set.seed(1, "default")
.Random.seed <- other
RNGkind()
.Random.seed <- 1.5
problem(runif(1))
set.seed(7, "default")

sample(c(a = 1, b = 2, c = 3))
sample(factor(c("x", "y", "z")), 2)
str(sample(list(1, "a")))
sample(data.frame(a = 1, b = 2))
sample(integer())
sample(NULL)
problem(sample(3, 5))
problem(sample(3, 2, prob = c(1, 0, 0)))
problem(sample(3, -1))
problem(sample(character(), 1))
problem(set.seed(NA))
problem(rnorm(-1))
problem(rnorm(2, sd = -1))
problem(dbinom(0.5, 1, 0.5))
suppressWarnings(
  list(rbinom(2, 1, c(NA, 1)), rexp(1, numeric()), pnorm(c(a = NA, b = NaN, c = 0), sd = c(1, 1, -1)))
)
dnorm(matrix(1:4, 2), sd = 2L)
rmultinom(1, 5, c(a = 1, b = 2))

# Rare branches of the gamma sampler show only in long runs.
set.seed(4)
for (shape in c(1, 1.5)) print(sum(rgamma(2e5, shape)), digits = 12)
