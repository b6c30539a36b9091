.functionalSequence <- function(steps, home) {
  stages <- lapply(steps, function(step) eval(call("function", as.pairlist(alist(. = )), step), home))
  .sequenceOf(stages)
}

.sequenceOf <- function(stages) {
  structure(function(value) freduce(value, stages), class = c("fseq", "function"))
}

freduce <- function(value, function_list) {
  count <- length(function_list)
  for (stage in function_list[-count]) value <- stage(value)
  function_list[[count]](value)
}

functions <- function(fseq) environment(fseq)$stages
`[.fseq` <- function(x, ...) .sequenceOf(functions(x)[...])
`[[.fseq` <- function(x, ...) functions(x)[[...]]

print.fseq <- function(x, ...) {
  steps <- vapply(functions(x), function(stage) deparse1(body(stage)), "")
  cat("Functional sequence with the following components:\n\n")
  cat(sprintf(" %d. %s\n", seq_along(steps), steps), sep = "")
  cat("\nUse 'functions' to extract the individual functions. \n")
  invisible(x)
}
