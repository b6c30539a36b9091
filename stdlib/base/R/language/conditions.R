.condition <- function(message, call, class, ...) {
  structure(list(message = message, ..., call = call), class = c(class, "condition"))
}

simpleCondition <- function(message, call = NULL) .condition(message, call, "simpleCondition")
simpleError <- function(message, call = NULL) {
  .condition(as.character(message), call, c("simpleError", "error"))
}
simpleMessage <- function(message, call = NULL) .condition(message, call, c("simpleMessage", "message"))

simpleWarning <- function(message, call = NULL) {
  .condition(as.character(message), call, c("simpleWarning", "warning"))
}

errorCondition <- function(message, ..., class = character(), call = NULL) {
  .condition(message = as.character(message), call = call, class = c(class, "error"), ...)
}

warningCondition <- function(message, ..., class = character(), call = NULL) {
  .condition(message = as.character(message), call = call, class = c(class, "warning"), ...)
}

conditionMessage <- function(c) UseMethod("conditionMessage")
conditionMessage.condition <- function(c) c$message
conditionCall <- function(c) UseMethod("conditionCall")
conditionCall.condition <- function(c) c$call

.describeCondition <- function(condition, kind) {
  call <- conditionCall(condition)
  place <- if (!is.null(call)) paste0(" in ", deparse(call, nlines = 1L)[1L])
  paste0(kind, place, ": ", conditionMessage(condition))
}

print.condition <- function(x, ...) {
  cat("<", .describeCondition(x, class(x)[1L]), ">\n", sep = "")
  invisible(x)
}

as.character.condition <- function(x, ...) paste0(.describeCondition(x, class(x)[1L]), "\n")
as.character.error <- function(x, ...) paste0(.describeCondition(x, "Error"), "\n")

isRestart <- function(x) inherits(x, "restart")

print.restart <- function(x, ...) {
  cat("<restart:", x$name, ">\n")
  invisible(x)
}

.makeMessage <- function(..., domain = NULL, appendLF = FALSE) {
  paste0(paste(unlist(lapply(list(...), as.character)), collapse = ""), if (appendLF) "\n")
}

.failAssertion <- function(value, assertion, label, caller) {
  brief <- function(code) {
    lines <- deparse(code, width.cutoff = 60L)
    if (length(lines) > 1L) paste(lines[1L], "...") else lines
  }
  text <- if (nzchar(label)) {
    label
  } else if (is.call(assertion) && identical(assertion[[1L]], quote(all.equal))) {
    differences <- paste(value, collapse = "\n  ")
    paste0(brief(assertion[[2L]]), " and ", brief(assertion[[3L]]), " are not equal:\n  ", differences)
  } else {
    paste(brief(assertion), if (is.logical(value) &&
      length(value) > 1L) "are not all TRUE" else "is not TRUE")
  }
  stop(simpleError(text, caller))
}

.retirementNotice <- function(old, state, new, topic) {
  advice <- if (!missing(new)) sprintf("Use '%s' instead.\n", new)
  paste0("'", old, "' is ", state, ".\n", advice, 'See help("', topic, '")')
}

.Deprecated <- function(new, package = NULL, msg, old = as.character(sys.call(sys.parent()))[1L]) {
  if (missing(msg)) msg <- .retirementNotice(old, "deprecated", new, "Deprecated")
  warning(warningCondition(msg, class = "deprecatedWarning", call = sys.call(sys.parent())))
}

.Defunct <- function(new, package = NULL, msg) {
  if (missing(msg)) {
    msg <- .retirementNotice(as.character(sys.call(sys.parent()))[1L], "defunct", new, "Defunct")
  }
  stop(errorCondition(msg, class = "defunctError"))
}

.NotYetImplemented <- function() {
  stop(sprintf("%s is not implemented yet", sQuote(as.character(sys.call(sys.parent())[[1L]]))),
       call. = FALSE)
}

chkDots <- function(..., which.call = -1, allowed = character()) {
  extra <- setdiff(...names() %||% character(...length()), allowed)
  if (length(extra) == 0L) return(invisible())
  warning(call. = FALSE, sprintf(
    "In %s :\n extra argument%s %s will be disregarded",
    deparse1(sys.call(which.call)), if (length(extra) > 1L) "s" else "", toString(sQuote(extra))
  ))
}

.globalHandlers <- list2env(list(established = NULL))

globalCallingHandlers <- function(...) {
  previous <- .globalHandlers$established
  if (nargs() == 0L) return(previous)
  added <- if (nargs() == 1L && is.null(...names())) ..1 else list(...)
  if (!all(vapply(added, is.function, NA)) || length(names(added)) != length(added)) {
    stop("condition handlers must be specified with a condition class")
  }
  assign("established", if (!is.null(added)) c(added, previous), .globalHandlers)
  .setGlobalHandlers(.globalHandlers$established)
  invisible(if (is.null(added)) previous)
}

`[.warnings` <- function(x, ...) structure(NextMethod(), class = "warnings")
duplicated.warnings <- function(x, ...) duplicated(paste(names(x), as.character(unclass(x))), ...)
unique.warnings <- function(x, ...) x[!duplicated(x, ...)]
