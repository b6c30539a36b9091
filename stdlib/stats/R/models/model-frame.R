# Model frames: the variables of a formula, evaluated, with incomplete rows dealt with.

model.frame.lm <- function(formula, ...) {
  changes <- list(...)
  changes <- changes[names(changes) %in% c("data", "na.action", "subset")]
  if (!length(changes) && !is.null(formula$model)) return(formula$model)
  call <- formula$call
  call$formula <- terms(formula)
  for (name in names(changes)) call[[name]] <- changes[[name]]
  .frameOfCall(call, environment(formula$terms) %||% parent.frame(), xlev = formula$xlevels)
}

model.frame.glm <- model.frame.lm
model.frame.loess <- model.frame.lm

model.weights <- function(x) .subset2(x, "(weights)")

model.extract <- function(frame, component) {
  component <- as.character(substitute(component))
  values <- switch(component,
    response = model.response(frame),
    offset = model.offset(frame),
    frame[[paste0("(", component, ")")]]
  )
  if (length(values) == nrow(frame)) names(values) <- attr(frame, "row.names")
  values
}

offset <- function(object) object

get_all_vars <- function(formula, data = NULL, ...) {
  if (is.object(data) && !is.environment(data)) data <- as.data.frame(data)
  expanded <- terms(as.formula(formula), data = data)
  env <- environment(expanded)
  variables <- sapply(all.vars(expanded), function(name) eval(as.name(name), data, env), simplify = FALSE)
  variables <- c(variables, eval(substitute(list(...)), data, env))
  frame <- do.call(data.frame, c(lapply(variables, .protectMatrix), check.names = FALSE))
  if (is.data.frame(data) && nrow(data) == nrow(frame)) attr(frame, "row.names") <- .row_names_info(data, 0L)
  for (name in names(Filter(is.matrix, variables))) frame[[name]] <- variables[[name]]
  frame
}

.protectMatrix <- function(x) if (is.matrix(x)) I(x) else x

expand.model.frame <- function(model, extras, envir = environment(formula(model)), na.expand = FALSE) {
  added <- if (is.character(extras)) str2lang(paste(extras, collapse = "+")) else extras[[2L]]
  widened <- formula(model)
  widened[[3L]] <- call("+", widened[[3L]], added)
  environment(widened) <- envir
  call <- as.call(
    list(quote(stats::model.frame), widened, data = model$call$data, subset = model$call$subset)
  )
  if (!na.expand) {
    if (!is.null(model$call$na.action)) call$na.action <- model$call$na.action
    return(eval(call, envir))
  }
  call$na.action <- na.pass
  frame <- eval(call, envir)
  frame[match(rownames(model.frame(model)), rownames(frame)), , drop = FALSE]
}

makepredictcall <- function(var, call) UseMethod("makepredictcall")

makepredictcall.default <- function(var, call) {
  if (!.isCallOf(call, "scale")) return(call)
  call <- match.call(scale, call)
  names(call)[2L] <- ""
  if (!is.null(attr(var, "scaled:center"))) call$center <- attr(var, "scaled:center")
  if (!is.null(attr(var, "scaled:scale"))) call$scale <- attr(var, "scaled:scale")
  call
}

# Whether the function called is `name`, with or without its package.
.isCallOf <- function(call, name) is.call(call) && identical(rev(all.names(call[[1L]]))[1L], name)

model.matrix <- function(object, ...) UseMethod("model.matrix")

model.matrix.default <- function(object, data = environment(object), contrasts.arg = NULL, xlev = NULL, ...) {
  if (!inherits(object, "terms")) object <- if (missing(data)) terms(object) else terms(object, data = data)
  if (is.null(attr(data, "terms"))) data <- model.frame(object, data, xlev = xlev)
  .designMatrix(object, data, contrasts.arg)
}

model.matrix.lm <- function(object, ...) {
  if (!...length() && !is.null(object[["x"]])) return(object[["x"]])
  .designMatrix(terms(object), model.frame(object, ...), object$contrasts)
}
