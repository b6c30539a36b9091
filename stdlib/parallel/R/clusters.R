# Clusters whose nodes take turns. A node is an environment with its own `workspace` and random `seed`.

.defaults <- new.env()

.newNode <- function(variables) {
  node <- list2env(list(workspace = new.env(parent = parent.env(globalenv()))))
  list2env(lapply(variables, .broughtTo, node), node$workspace)
  node
}

makeCluster <- function(spec = getOption("Ncpus", 1L), type = c("PSOCK", "FORK"), outfile = NULL) {
  if (is.character(spec) && any(spec != "localhost")) stop("Rivet's clusters cannot use other machines")
  count <- if (is.character(spec)) length(spec) else spec
  if (!isTRUE(count >= 1)) stop("numeric 'names' must be >= 1")
  variables <- if (match.arg(type) == "FORK") as.list(globalenv()) else list()
  nodes <- lapply(seq_len(count), function(index) .newNode(variables))
  for (node in nodes) node$outfile <- outfile
  structure(nodes, class = c("SOCKcluster", "cluster"))
}

makePSOCKcluster <- function(names, ...) makeCluster(names, "PSOCK", ...)

makeForkCluster <- function(nnodes = getOption("mc.cores", 2L), ...) makeCluster(nnodes, "FORK", ...)

stopCluster <- function(cl = NULL) for (node in .nodesOf(cl)) node$workspace <- NULL

setDefaultCluster <- function(cl = NULL) invisible(assign("cluster", cl, .defaults))

getDefaultCluster <- function() .defaults$cluster

`[.cluster` <- function(cl, ...) structure(unclass(cl)[...], class = class(cl))

print.SOCKcluster <- function(x, ...) {
  cat(sprintf("socket cluster with %d nodes on host %s\n", length(x), sQuote("localhost")))
  invisible(x)
}

.nodesOf <- function(cl) {
  cl <- cl %||%
    getDefaultCluster() %||%
    stop("no cluster 'cl' supplied and none is registered", call. = FALSE)
  if (!inherits(cl, "cluster")) stop("not a valid cluster", call. = FALSE)
  unclass(cl)
}

# A function of the user's workspace sees the node's workspace instead.
.broughtTo <- function(value, node) {
  if (is.function(value) && identical(environment(value), globalenv())) environment(value) <- node$workspace
  value
}

# What a node prints goes to its `outfile`: by default nowhere, and with "" to the console.
.runOn <- function(node, fun, arguments) {
  if (is.null(node$workspace)) stop("invalid connection", call. = FALSE)
  own <- .swapSeed(node$seed)
  on.exit(node$seed <- .swapSeed(own))
  printed <- capture.output(outcome <- tryCatch(
    list(value = do.call(.broughtTo(fun, node), lapply(arguments, .broughtTo, node), quote = TRUE)),
    error = function(error) list(failure = conditionMessage(error))
  ))
  if (!is.null(node$outfile)) cat(sprintf("%s\n", printed), sep = "", file = node$outfile, append = TRUE)
  outcome
}

# Deals the calls to the nodes in turn. Each of `calls` is a list of arguments.
.distribute <- function(cl, fun, calls) {
  nodes <- rep_len(.nodesOf(cl), length(calls))
  outcomes <- Map(.runOn, nodes, list(match.fun(fun))[length(calls) > 0L], unname(calls))
  failures <- unlist(lapply(outcomes, `[[`, "failure"))
  if (length(failures) == 1L) stop("one node produced an error: ", failures, call. = FALSE)
  if (length(failures) > 1L) {
    stop(length(failures), " nodes produced errors; first error: ", failures[1L], call. = FALSE)
  }
  lapply(outcomes, `[[`, "value")
}

clusterCall <- function(cl = NULL, fun, ...) .distribute(cl, fun, rep(list(list(...)), length(.nodesOf(cl))))

clusterEvalQ <- function(cl = NULL, expr) {
  .distribute(cl, eval,
              lapply(.nodesOf(cl), function(node, code) list(code, node$workspace), substitute(expr)))
}

clusterExport <- function(cl = NULL, varlist, envir = globalenv()) {
  values <- lapply(setNames(nm = varlist), get, envir = envir)
  for (node in .nodesOf(cl)) list2env(lapply(values, .broughtTo, node), node$workspace)
}

clusterApply <- function(cl = NULL, x, fun, ...) .distribute(cl, fun, lapply(x, list, ...))

clusterApplyLB <- clusterApply

clusterMap <- function(cl = NULL, fun, ..., MoreArgs = NULL, SIMPLIFY = FALSE, USE.NAMES = TRUE) {
  calls <- mapply(list, ..., MoreArgs = MoreArgs, SIMPLIFY = FALSE, USE.NAMES = USE.NAMES)
  results <- setNames(.distribute(cl, fun, calls), names(calls))
  if (SIMPLIFY) simplify2array(results) else results
}

splitIndices <- function(nx, ncl) {
  if (ncl == 0L) return(list())
  if (ncl == 1L || nx <= 1L) return(list(seq_len(nx)))
  slack <- (nx - 1) / 1000
  unname(split(seq_len(nx), cut(seq_len(nx), seq(1 - slack, nx + slack, length.out = ncl + 1L))))
}

clusterSplit <- function(cl = NULL, seq) {
  lapply(splitIndices(length(seq), length(.nodesOf(cl))), function(positions) seq[positions])
}

parLapply <- function(cl = NULL, X, fun, ..., chunk.size = NULL) {
  count <- if (is.null(chunk.size)) length(.nodesOf(cl)) else ceiling(length(X) / chunk.size)
  pieces <- lapply(splitIndices(length(X), count), function(positions) X[positions])
  do.call(c, .distribute(cl, lapply, lapply(pieces, list, match.fun(fun), ...)))
}

parSapply <- function(cl = NULL, X, FUN, ..., simplify = TRUE, USE.NAMES = TRUE, chunk.size = NULL) {
  results <- parLapply(cl, as.list(X), match.fun(FUN), ..., chunk.size = chunk.size)
  if (USE.NAMES && is.character(X) && is.null(names(results))) names(results) <- X
  if (isFALSE(simplify)) results else simplify2array(results, higher = simplify == "array")
}

parLapplyLB <- parLapply

parSapplyLB <- parSapply

parApply <- function(cl = NULL, X, MARGIN, FUN, ..., chunk.size = NULL) {
  results <- parLapply(cl, c(apply(X, MARGIN, identity, simplify = FALSE)), FUN, ..., chunk.size = chunk.size)
  # apply() knows how to shape results, so it is handed them one by one.
  taken <- 0L
  apply(X, MARGIN, function(slice) results[[taken <<- taken + 1L]])
}

parRapply <- function(cl = NULL, x, FUN, ...) c(parApply(cl, x, 1L, FUN, ...))

parCapply <- function(cl = NULL, x, FUN, ...) c(parApply(cl, x, 2L, FUN, ...))
