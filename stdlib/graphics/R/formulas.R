# Plots of y ~ x, whose other arguments are looked up in the data too.

# The model frame for a call of a formula method.
.frameOfCall <- function(call, caller, formula, ...) {
  frameCall <- call[c(1L, match(c("data", "subset", "na.action", "weights"), names(call), 0L))]
  frameCall[[1L]] <- quote(stats::model.frame)
  frameCall$formula <- formula
  usual <- list(...)
  for (name in setdiff(names(usual), names(frameCall))) frameCall[name] <- usual[name]
  if (is.matrix(data <- eval(frameCall$data, caller))) data <- as.data.frame(data)
  frameCall$data <- data
  eval(frameCall, caller)
}

# The frame, and the arguments in `...` with their values for the rows of `subset`.
.formulaArguments <- function(call, caller, formula, data) {
  if (is.matrix(data)) data <- as.data.frame(data)
  inData <- function(code) eval(code, data, caller)
  code <- as.list(call$...)
  # Panels are drawn later, when the plot asks for them.
  isPanel <- (names(code) %||% character(length(code))) %in% c("panel.first", "panel.last")
  given <- lapply(code[!isPanel], inData)
  frame <- stats::model.frame(formula, if (!is.environment(data)) data, na.action = NULL)
  if (!is.null(call$subset)) {
    rows <- inData(call$subset)
    if (is.logical(rows)) rows <- rows & !is.na(rows)
    perRow <- lengths(given) == nrow(frame)
    given[perRow] <- lapply(given[perRow], `[`, rows)
    frame <- frame[rows, , drop = FALSE]
  }
  quoted <- lapply(given, function(value) if (is.language(value)) call("quote", value) else value)
  list(frame = frame,
       given = c(quoted, lapply(code[isPanel], function(panel) as.call(list(function() inData(panel))))))
}

plot.formula <- function(formula, data = parent.frame(), ..., subset, ylab = names(frame)[1L],
                         ask = dev.interactive()) {
  found <- .formulaArguments(match.call(expand.dots = FALSE), parent.frame(), formula, data)
  frame <- found$frame
  draw <- function(f, arguments, ...) {
    usual <- list(...)
    do.call(f, c(arguments, usual[!(names(usual) %in% names(found$given))], found$given),
            envir = parent.frame())
  }
  if (length(formula) == 2L) {
    if (ncol(frame) == 1L) {
      draw(plot, list(quote(frame)), xlab = names(frame))
    } else {
      draw(plot, list(quote(frame)))
    }
    return(invisible())
  }
  y <- frame[[1L]]
  if (ncol(frame) == 1L) draw(plot, list(quote(y), ylab = quote(ylab)), xlab = "Index")
  for (name in names(frame)[-1L]) {
    x <- frame[[name]]
    if (is.character(x)) x <- factor(x)
    labels <- list(ylab = quote(ylab))
    if (is.factor(y)) {
      draw(spineplot, c(quote(x), quote(y), labels), xlab = name)
    } else {
      draw(plot, c(quote(x), quote(y), labels), xlab = name)
    }
  }
  invisible()
}

.formulaMethod <- function(generic) {
  function(formula, data = parent.frame(), ..., subset) {
    found <- .formulaArguments(match.call(expand.dots = FALSE), parent.frame(), formula, data)
    if (length(formula) == 2L) stop("must have a response variable")
    if (ncol(found$frame) > 2L) stop("cannot handle more than one 'x' coordinate")
    do.call(generic, c(unname(rev(as.list(found$frame))), found$given))
  }
}

lines.formula <- .formulaMethod("lines")
points.formula <- .formulaMethod("points")
text.formula <- .formulaMethod("text")
