# Separate streams of the L'Ecuyer-CMRG generator (L'Ecuyer, Simard, Chen and Kelton 2002).

# Each of the generator's two recurrences, as the matrix that takes its state one step on.
.recurrences <- list(
  list(modulus = 4294967087, step = rbind(c(0, 1, 0), c(0, 0, 1), c(-810728, 1403580, 0))),
  list(modulus = 4294944443, step = rbind(c(0, 1, 0), c(0, 0, 1), c(-1370589, 0, 527612)))
)

# Taking one factor 16 bits at a time keeps every sum exact in a double.
.productModulo <- function(left, right, modulus) {
  ((left %/% 65536) %*% right %% modulus * 65536 + (left %% 65536) %*% right) %% modulus
}

.jumpAhead <- function(seed, doublings) {
  if (!is.integer(seed) || length(seed) != 7L || seed[1L] %% 100L != 7L) stop("invalid value of 'seed'")
  states <- matrix(seed[-1L] %% 2^32, 3L)
  for (index in 1:2) {
    modulus <- .recurrences[[index]]$modulus
    jump <- .recurrences[[index]]$step %% modulus
    for (round in seq_len(doublings)) jump <- .productModulo(jump, jump, modulus)
    states[, index] <- .productModulo(jump, states[, index], modulus)
  }
  c(seed[1L], as.integer(states - 2^32 * (states >= 2^31)))
}

nextRNGStream <- function(seed) .jumpAhead(seed, 127L)

nextRNGSubStream <- function(seed) .jumpAhead(seed, 76L)

# Puts a state of the generator in place, where NULL is a fresh one, and gives the state that was there.
.swapSeed <- function(seed) {
  previous <- get0(".Random.seed", globalenv(), inherits = FALSE)
  if (!is.null(seed)) assign(".Random.seed", seed, globalenv())
  if (is.null(seed) && !is.null(previous)) rm(".Random.seed", envir = globalenv())
  previous
}

clusterSetRNGStream <- function(cl = NULL, iseed = NULL) {
  kind <- RNGkind()[1L]
  own <- .swapSeed(NULL)
  on.exit({
    RNGkind(kind)
    .swapSeed(own)
  })
  set.seed(iseed, kind = "L'Ecuyer-CMRG")
  seed <- .swapSeed(NULL)
  for (node in .nodesOf(cl)) {
    node$seed <- seed
    seed <- nextRNGStream(seed)
  }
}
