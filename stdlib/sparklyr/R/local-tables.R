# The sampling functions of sparklyr on tables in memory. No Spark is involved.

spark_connect <- function(master, ...) {
  if (missing(master) || !isTRUE(grepl("^local(\\[([0-9]+|\\*)\\])?$", master))) {
    stop("only master = \"local\" is supported: Rivet does not connect to Spark")
  }
  message("No Spark is started: tables stay in memory, and random draws differ from Spark's.")
  state <- list2env(list(open = TRUE, tables = list()))
  structure(list(master = master, state = state), class = "spark_connection")
}

spark_disconnect <- function(sc, ...) {
  state <- sc$state
  state$open <- FALSE
  state$tables <- list()
  invisible(NULL)
}

spark_connection_is_open <- function(sc) sc$state$open

print.spark_connection <- function(x, ...) {
  cat("<spark_connection: ", if (x$state$open) "tables in memory" else "closed", ">\n", sep = "")
  invisible(x)
}

# Spark has no factors, and no dots in column names.
copy_to.spark_connection <- function(dest, df, name = deparse1(substitute(df)), overwrite = FALSE, ...) {
  state <- dest$state
  if (!state$open) stop("the connection is closed")
  if (!overwrite && name %in% names(state$tables)) {
    stop("table ", name, " already exists (pass overwrite = TRUE to overwrite)")
  }
  columns <- lapply(as.data.frame(df), function(column) {
    if (is.factor(column)) as.character(column) else column
  })
  table <- as_tibble(setNames(columns, gsub("[^[:alnum:]_]", "_", names(columns))))
  class(table) <- c("tbl_spark", class(table))
  state$tables[[name]] <- table
  table
}

sdf_copy_to <- function(sc, x, name = deparse1(substitute(x)), overwrite = FALSE, ...) {
  copy_to(sc, x, name, overwrite)
}

collect.tbl_spark <- function(x, ...) `class<-`(x, setdiff(class(x), "tbl_spark"))
sdf_collect <- function(object, ...) collect(object)

sdf_nrow <- function(x) as.double(nrow(x))
sdf_ncol <- function(x) ncol(x)
sdf_dim <- function(x) as.double(dim(x))

# As in Spark, a seed gives the same rows every time and leaves R's own stream of numbers alone.
.drawWithSeed <- function(seed, draws) {
  if (is.null(seed)) return(draws)
  if (!exists(".Random.seed", globalenv())) runif(1L)
  before <- get(".Random.seed", globalenv())
  on.exit(assign(".Random.seed", before, globalenv()))
  set.seed(seed)
  draws
}

# Each row is drawn independently, so the fraction is only the expected share of rows.
sdf_sample <- function(x, fraction = 1, replacement = TRUE, seed = NULL) {
  if (fraction < 0 || (!replacement && fraction > 1)) stop("'fraction' must be between 0 and 1")
  copies <- .drawWithSeed(seed, if (replacement) rpois(nrow(x), fraction) else runif(nrow(x)) < fraction)
  x[rep(seq_len(nrow(x)), copies), ]
}

sdf_random_split <- function(x, ..., weights = NULL, seed = NULL) {
  weights <- unlist(weights %||% list(...))
  if (is.null(names(weights)) || !all(nzchar(names(weights)))) stop("all weights must be named")
  if (any(weights < 0) || sum(weights) <= 0) stop("weights must be non-negative, and not all zero")
  parts <- 1L + findInterval(.drawWithSeed(seed, runif(nrow(x))), cumsum(weights) / sum(weights))
  lapply(setNames(seq_along(weights), names(weights)), function(part) x[parts == part, ])
}
