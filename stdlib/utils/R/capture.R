capture.output <- function(..., file = NULL, append = FALSE, type = c("output", "message"), split = FALSE) {
  type <- match.arg(type)
  is_own <- !inherits(file, "connection") || !isOpen(file)
  mode <- if (append) "a" else "w"
  connection <- if (is.null(file)) {
    textConnection(NULL, "w")
  } else if (is.character(file)) {
    file(file, mode)
  } else {
    if (is_own) open(file, mode)
    file
  }
  earlier_messages <- getConnection(sink.number("message"))
  sink(connection, type = type, split = split)
  on.exit({
    if (type == "output") sink() else sink(earlier_messages, type = "message")
    if (is_own) close(connection)
  })
  caller <- parent.frame()
  for (code in as.list(substitute(list(...)))[-1L]) {
    result <- withVisible(eval(code, caller))
    if (result$visible) print(result$value)
  }
  if (!is.null(file)) return(invisible())
  if (isIncomplete(connection)) cat("\n", file = connection)
  textConnectionValue(connection)
}
