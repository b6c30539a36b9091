# Planets under gravity, with a list of bodies and short vectors.
args <- commandArgs(trailingOnly = TRUE)
size <- if (length(args) > 0) as.numeric(args[1]) else 1

set.seed(206)
bodies <- lapply(1:5, function(i) list(position = rnorm(3, sd = 5), velocity = rnorm(3, sd = 0.1), mass = i))

advance <- function(bodies, dt) {
  for (i in seq_along(bodies)) {
    force <- c(0, 0, 0)
    for (j in seq_along(bodies)) {
      if (i == j) next
      gap <- bodies[[j]]$position - bodies[[i]]$position
      force <- force + bodies[[j]]$mass * gap / (sum(gap^2) + 0.1)^1.5
    }
    bodies[[i]]$velocity <- bodies[[i]]$velocity + dt * force
  }
  lapply(bodies, function(body) {
    body$position <- body$position + dt * body$velocity
    body
  })
}
for (step in seq_len(round(25000 * size))) bodies <- advance(bodies, 0.0002)
cat(sprintf("%.5f", sapply(bodies, function(body) body$mass * sum(body$velocity^2) / 2)), "\n")
