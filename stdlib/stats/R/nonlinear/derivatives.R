# Symbolic and numerical derivatives.

.isNumber <- function(x, value) is.numeric(x) && isTRUE(x == value)
.isNegation <- function(x) is.call(x) && length(x) == 2L && identical(x[[1L]], quote(`-`))

# Arithmetic on expressions, which drops zeros and ones and moves signs outwards.
.negated <- function(a) if (.isNumber(a, 0)) 0 else if (.isNegation(a)) a[[2L]] else call("-", a)

.plus <- function(a, b) {
  if (.isNumber(a, 0)) return(b)
  if (.isNumber(b, 0)) return(a)
  if (.isNegation(a)) .minus(b, a[[2L]]) else if (.isNegation(b)) .minus(a, b[[2L]]) else call("+", a, b)
}

.minus <- function(a, b) {
  if (.isNumber(b, 0)) return(a)
  if (.isNumber(a, 0)) return(.negated(b))
  if (.isNegation(a)) return(.negated(.plus(a[[2L]], b)))
  if (.isNegation(b)) call("+", a, b[[2L]]) else call("-", a, b)
}

.times <- function(a, b, operator = "*") {
  if (.isNumber(a, 0)) return(0)
  if (.isNumber(b, 0)) return(if (operator == "*") 0 else NA_real_)
  if (.isNumber(a, 1) && operator == "*") return(b)
  if (.isNumber(b, 1)) return(a)
  if (.isNegation(a)) return(.negated(.times(a[[2L]], b, operator)))
  if (.isNegation(b)) .negated(.times(a, b[[2L]], operator)) else call(operator, a, b)
}

.over <- function(a, b) .times(a, b, "/")
.raised <- function(a, b) {
  if (.isNumber(b, 0)) 1 else if (.isNumber(b, 1)) a else if (.isNumber(a, 0)) 0 else call("^", a, b)
}

.powerRule <- function(u, v, du, dv) {
  if (is.numeric(v)) return(.times(v, .times(du, .raised(u, v - 1))))
  .plus(.times(.raised(u, .minus(v, 1)), .times(v, du)), .times(.raised(u, v), .times(call("log", u), dv)))
}

.differentiate <- function(expr, name) {
  if (is.name(expr)) return(as.double(as.character(expr) == name))
  if (!is.call(expr)) return(if (is.character(expr)) NA_real_ else 0)
  unary <- length(expr) == 2L
  u <- expr[[2L]]
  v <- if (!unary) expr[[3L]]
  delayedAssign("du", .differentiate(u, name))
  delayedAssign("dv", .differentiate(v, name))
  of <- function(f) call(f, u)
  head <- deparse1(expr[[1L]])
  if (!unary && head %in% c("log", "pnorm", "dnorm")) {
    stop("only single-argument calls to ", head, "() are supported", call. = FALSE)
  }
  circle <- function() call("sqrt", .minus(1, .raised(u, 2)))
  switch(head,
    `(` = du,
    `+` = if (unary) du else .plus(du, dv),
    `-` = if (unary) .negated(du) else .minus(du, dv),
    `*` = .plus(.times(du, v), .times(u, dv)),
    `/` = .minus(.over(du, v), .over(.times(u, dv), .raised(v, 2))),
    `^` = .powerRule(u, v, du, dv),
    sqrt = .powerRule(u, 0.5, du),
    exp = , expm1 = .times(of("exp"), du),
    log = .over(du, u),
    log1p = .over(du, .plus(1, u)),
    log2 = .over(du, .times(u, quote(log(2)))),
    log10 = .over(du, .times(u, quote(log(10)))),
    sin = .times(of("cos"), du),
    cos = .negated(.times(of("sin"), du)),
    tan = .over(du, .raised(of("cos"), 2)),
    sinh = .times(of("cosh"), du),
    cosh = .times(of("sinh"), du),
    tanh = .over(du, .raised(of("cosh"), 2)),
    sinpi = .times(of("cospi"), .times(quote(pi), du)),
    cospi = .negated(.times(of("sinpi"), .times(quote(pi), du))),
    tanpi = .over(.times(quote(pi), du), .raised(of("cospi"), 2)),
    asin = .over(du, circle()),
    acos = .negated(.over(du, circle())),
    atan = .over(du, .plus(1, .raised(u, 2))),
    pnorm = .times(of("dnorm"), du),
    dnorm = .negated(.times(u, .times(expr, du))),
    gamma = .times(du, .times(expr, of("digamma"))),
    lgamma = .times(du, of("digamma")),
    digamma = .times(du, of("trigamma")),
    trigamma = .times(du, call("psigamma", u, 2L)),
    psigamma = .times(
      du, call("psigamma", u, if (unary) 1L else if (is.numeric(v)) v + 1L else call("+", v, 1))
    ),
    factorial = .times(du, .times(expr, call("digamma", .plus(u, 1L)))),
    lfactorial = .times(du, call("digamma", .plus(u, 1L))),
    stop("Function '", head, "' is not in the derivatives table", call. = FALSE)
  )
}

# Writes in the parentheses that the tree implies.
.parenthesised <- function(expr) {
  if (!is.call(expr)) return(expr)
  for (k in seq_along(expr)[-1L]) expr[[k]] <- .parenthesised(expr[[k]])
  head <- deparse1(expr[[1L]])
  sums <- c("+", "-")
  allFour <- c(sums, "*", "/")
  needs <- switch(head,
    `+` = list(NULL, "+"), `-` = list(if (length(expr) == 2L) sums, sums), `*` = , `/` = list(sums, allFour),
    `^` = list("^", allFour), list()
  )
  for (k in seq_len(min(length(needs), length(expr) - 1L))) {
    operand <- expr[[k + 1L]]
    if (k == 1L && length(expr) == 3L && .isNegation(operand)) next
    if (is.call(operand) && deparse1(operand[[1L]]) %in% needs[[k]]) expr[[k + 1L]] <- call("(", operand)
  }
  expr
}

D <- function(expr, name) {
  if (is.expression(expr)) expr <- expr[[1L]]
  if (!is.language(expr) && !is.numeric(expr) && !is.complex(expr)) {
    stop("'expr' must be an expression or call")
  }
  if (!is.character(name) || !length(name)) stop("variable must be a character string")
  .parenthesised(.differentiate(expr, name[1L]))
}

# Names each subexpression that is needed more than once. Gives their assignments and the rewritten results.
.shareSubexpressions <- function(results, tag) {
  parts <- list()
  label <- function(k) paste0(tag, k)
  intern <- function(expr) {
    if (!is.call(expr)) return(expr)
    if (identical(expr[[1L]], quote(`(`))) return(intern(expr[[2L]]))
    for (k in seq_along(expr)[-1L]) expr[[k]] <- intern(expr[[k]])
    known <- Position(function(part) identical(part, expr), parts, nomatch = length(parts) + 1L)
    parts[[known]] <<- expr
    as.name(label(known))
  }
  results <- lapply(results, intern)
  uses <- unlist(lapply(c(parts, results), all.names))
  inlined <- list()
  expand <- function(expr) do.call(substitute, list(expr, inlined))
  assignments <- list()
  for (k in seq_along(parts)) {
    if (sum(uses == label(k)) < 2L) {
      inlined[[label(k)]] <- expand(parts[[k]])
    } else {
      assignments <- c(assignments, call("<-", as.name(label(k)), .parenthesised(expand(parts[[k]]))))
    }
  }
  list(assignments = assignments, results = lapply(results, function(result) .parenthesised(expand(result))))
}

deriv <- function(expr, ...) UseMethod("deriv")
deriv3 <- function(expr, ...) UseMethod("deriv3")
deriv.formula <- function(expr, ...) deriv.default(expr[[length(expr)]], ...)
deriv3.default <- function(expr, ..., hessian = TRUE) deriv(expr, ..., hessian = hessian)

deriv.default <- function(expr, namevec, function.arg = NULL, tag = ".expr", hessian = FALSE, ...) {
  if (is.expression(expr)) expr <- expr[[1L]]
  if (!is.character(namevec) || !length(namevec)) stop("invalid variable names")
  results <- list(expr)
  targets <- list(quote(.value))
  for (i in seq_along(namevec)) {
    slope <- .differentiate(expr, namevec[i])
    results <- c(results, slope)
    targets <- c(targets, bquote(.grad[, .(namevec[i])]))
    for (other in if (hessian && !is.numeric(slope)) namevec[i:length(namevec)]) {
      results <- c(results, .differentiate(slope, other))
      targets <- c(targets, bquote(.hessian[, .(namevec[i]), .(other)]))
    }
  }
  shared <- .shareSubexpressions(results, tag)
  assignTo <- function(target, value) {
    if (length(target) < 5L) return(call("<-", target, value))
    call("<-", target, if (target[[4L]] == target[[5L]]) value else call("<-", target[c(1:3, 5L, 4L)], value))
  }
  steps <- unlist(Map(assignTo, targets, shared$results))
  labels <- as.call(c(quote(c), as.list(namevec)))
  size <- length(namevec)
  body <- as.call(c(
    quote(`{`), shared$assignments, steps[1L],
    bquote(.grad <- array(0, c(length(.value), .(size)), list(NULL, .(labels)))),
    if (hessian) {
      bquote(.hessian <- array(0, c(length(.value), .(size), .(size)), list(NULL, .(labels), .(labels))))
    },
    steps[-1L], quote(attr(.value, "gradient") <- .grad),
    if (hessian) quote(attr(.value, "hessian") <- .hessian),
    quote(.value)
  ))
  if (isTRUE(function.arg)) function.arg <- namevec
  if (is.character(function.arg)) {
    return(as.function(c(setNames(rep(alist(x = ), length(function.arg)), function.arg), body), globalenv()))
  }
  if (is.function(function.arg)) {
    as.function(c(formals(function.arg), body), globalenv())
  } else {
    as.expression(body)
  }
}
