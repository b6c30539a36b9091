# Model frames: the variables of a formula, evaluated, with incomplete rows dealt with.

model.frame.default <- function(formula, data = NULL, subset = NULL, na.action, drop.unused.levels = FALSE,
                                xlev = NULL, ...) {
  if (missing(formula)) {
    if (is.data.frame(data) && length(attr(data, "terms"))) return(data)
    formula <- as.formula(data)
  } else if (is.list(formula) && missing(data)) {
    if (is.data.frame(formula) && length(attr(formula, "terms"))) return(formula)
    if (is.data.frame(formula)) data <- formula else if (!is.null(formula$model)) return(formula$model)
  }
  data <- .asModelData(data)
  if (missing(na.action)) {
    na.action <- attr(data, "na.action")
    if (is.null(na.action) || is.numeric(na.action)) na.action <- getOption("na.action", na.fail)
  }
  if (!inherits(formula, "terms")) formula <- terms(as.formula(formula), data = data)
  env <- environment(formula)
  variables <- eval(attr(formula, "predvars") %||% attr(formula, "variables"), data, env)
  extras <- if (...length()) eval(substitute(list(...)), data, env)
  rows <- if (!missing(subset)) eval(substitute(subset), data, env)
  frame <- .assembleFrame(formula, data, variables, extras, rows, na.action)
  if (is.data.frame(data) && is.null(rows) && identical(substitute(data), quote(newdata))) {
    .checkRowCount(data, variables)
  }
  if (length(xlev)) {
    .imposeLevels(frame, xlev)
  } else if (drop.unused.levels) {
    .dropUnusedLevels(frame)
  } else {
    frame
  }
}

.asModelData <- function(data) {
  if (is.data.frame(data) || is.environment(data) || is.null(data)) return(data)
  if (is.object(data)) return(as.data.frame(data))
  if (is.array(data)) {
    stop(simpleError("'data' must be a data.frame, not a matrix or an array", sys.call(-1L)))
  }
  if (!is.list(data)) stop(simpleError("'data' must be a data.frame, environment, or list", sys.call(-1L)))
  data
}

# A predictor that is missing from `newdata` may be found, at another length, where the model was fitted.
.checkRowCount <- function(newdata, variables) {
  given <- .row_names_info(newdata, 2L)
  found <- if (length(variables)) NROW(variables[[1L]]) else given
  if (found == given) return()
  rows <- function(count) paste(count, if (count == 1L) "row" else "rows")
  warning("'newdata' had ", rows(given), " but variables found have ", rows(found), call. = FALSE)
}

# Gives factors the levels that they had when the model was fitted.
.imposeLevels <- function(frame, knownLevels) {
  for (name in intersect(names(knownLevels), names(frame))) {
    column <- frame[[name]]
    known <- knownLevels[[name]]
    if (is.character(column)) column <- as.factor(column)
    if (!is.factor(column)) {
      warning(simpleWarning(sprintf("variable '%s' is not a factor", name), sys.call(-1L)))
      next
    }
    unknown <- setdiff(levels(column)[tabulate(column, nlevels(column)) > 0L], known)
    if (length(unknown)) {
      noun <- if (length(unknown) > 1L) "levels" else "level"
      stop(
        simpleError(paste("factor", name, "has new", noun, paste(unknown, collapse = ", ")), sys.call(-1L))
      )
    }
    if (!is.null(attr(column, "contrasts"))) warning("contrasts dropped from factor ", name, call. = FALSE)
    frame[[name]] <- factor(column, levels = known, exclude = NULL)
  }
  frame
}

model.frame.lm <- function(formula, ...) {
  changes <- list(...)
  changes <- changes[names(changes) %in% c("data", "na.action", "subset")]
  if (!length(changes) && !is.null(formula$model)) return(formula$model)
  call <- .frameCallOf(formula$call)
  call$formula <- terms(formula)
  call$xlev <- formula$xlevels
  for (name in names(changes)) call[[name]] <- changes[[name]]
  eval(call, environment(formula$terms) %||% parent.frame())
}

model.frame.glm <- model.frame.lm

model.weights <- function(x) .subset2(x, "(weights)")

model.offset <- function(x) {
  total <- .subset2(x, "(offset)")
  for (position in attr(attr(x, "terms"), "offset")) total <- (total %||% 0) + .subset2(x, position)
  if (!is.null(total) && !is.numeric(total)) stop("'offset' must be numeric")
  total
}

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
  data <- .asModelData(data)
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
  if (!is.null(attr(var, "scaled:center"))) call$center <- attr(var, "scaled:center")
  if (!is.null(attr(var, "scaled:scale"))) call$scale <- attr(var, "scaled:scale")
  call
}

# Whether the function called is `name`, with or without its package.
.isCallOf <- function(call, name) is.call(call) && identical(rev(all.names(call[[1L]]))[1L], name)

.checkMFClasses <- function(cl, m, ordNotOK = FALSE) {
  supplied <- vapply(m, .MFclass, "")
  supplied <- supplied[names(supplied) %in% names(cl)]
  fitted <- cl[names(supplied)]
  if (identical(fitted, supplied)) return(invisible())
  if (!ordNotOK) fitted[fitted == "ordered"] <- "factor"
  supplied[supplied == "ordered" & fitted == "factor"] <- "factor"
  supplied[supplied == "factor" & fitted == "character"] <- "character"
  supplied[supplied == "character" & fitted == "factor"] <- "factor"
  wrong <- names(fitted)[fitted != supplied]
  if (length(wrong) == 1L) {
    problem <- "variable '%s' was fitted with type \"%s\" but type \"%s\" was supplied"
    stop(sprintf(problem, wrong, fitted[wrong], supplied[wrong]), call. = FALSE)
  }
  if (length(wrong)) {
    listed <- paste(sQuote(wrong), collapse = ", ")
    stop("variables ", listed, " were specified with different types from the fit", call. = FALSE)
  }
}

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
