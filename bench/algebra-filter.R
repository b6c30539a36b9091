# A Kalman filter and a Markov chain: many products of small matrices.
args <- commandArgs(trailingOnly = TRUE)
size <- if (length(args) > 0) as.numeric(args[1]) else 1

set.seed(216)
steps <- round(20000 * size)
transition <- rbind(c(1, 0, 1, 0), c(0, 1, 0, 1), c(0, 0, 0.9, 0), c(0, 0, 0, 0.9))
H <- cbind(diag(2), matrix(0, 2, 2))
observed <- apply(matrix(rnorm(2 * steps), steps, 2), 2, cumsum)
state <- matrix(0, 4, 1)
P <- diag(4)
likelihood <- 0
for (i in 1:steps) {
  state <- transition %*% state
  P <- transition %*% P %*% t(transition) + diag(0.1, 4)
  surprise <- observed[i, ] - H %*% state
  S <- H %*% P %*% t(H) + diag(2)
  gain <- P %*% t(H) %*% solve(S)
  state <- state + gain %*% surprise
  P <- (diag(4) - gain %*% H) %*% P
  likelihood <- likelihood - (log(det(S)) + drop(crossprod(surprise, solve(S, surprise)))) / 2
}
cat(sprintf("%.3f", c(state, likelihood)), "\n")

chain <- prop.table(matrix(runif(200^2)^8, 200), 1)
share <- c(1, numeric(199))
for (i in seq_len(steps / 10)) share <- share %*% chain
cat(sprintf("%.6f", range(share)), "\n")
