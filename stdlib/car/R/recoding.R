# Changing values by rules such as "1:3 = 'low'; c(4, 6) = 'even'; else = NA", and sampling a few.

.matchesRule <- function(values, source, caller) {
  code <- if (source != "else") str2lang(source)
  if (is.null(code)) return(rep(TRUE, length(values)))
  valueOf <- function(code) eval(code, list(lo = -Inf, hi = Inf), caller)
  if (!is.call(code) || !identical(code[[1L]], quote(`:`))) return(values %in% valueOf(code))
  (values >= valueOf(code[[2L]]) & values <= valueOf(code[[3L]])) %in% TRUE
}

recode <- function(var, recodes, as.factor = is.factor(var), as.numeric = TRUE, levels = NULL) {
  force(as.factor)
  if (is.factor(var)) var <- as.character(var)
  result <- var
  # The first rule that fits a value wins, so they are applied from the last.
  for (rule in rev(Filter(nzchar, trimws(strsplit(recodes, ";", fixed = TRUE)[[1L]])))) {
    if (!grepl("=", rule, fixed = TRUE)) stop("\n  in recode term: ", rule, "\n  message: there is no =")
    target <- eval(str2lang(sub("^[^=]*=", "", rule)), parent.frame())
    result[.matchesRule(var, trimws(sub("=.*", "", rule)), parent.frame())] <- target
  }
  if (as.factor) return(if (is.null(levels)) factor(result) else factor(result, levels))
  numbers <- suppressWarnings(base::as.numeric(result))
  if (as.numeric && is.character(result) && identical(is.na(numbers), is.na(result))) numbers else result
}

Recode <- recode

some <- function(x, n = 10) {
  chosen <- sort(sample(NROW(x), min(n, NROW(x))))
  if (is.null(dim(x))) x[chosen] else x[chosen, , drop = FALSE]
}
