# Nonlinear models that find their own starting values (Pinheiro and Bates 2000, appendix C).

selfStart <- function(model, initial, parameters, template) UseMethod("selfStart")

selfStart.default <- function(model, initial, parameters, template) {
  structure(
    as.function(model), initial = as.function(initial), pnames = if (!missing(parameters)) parameters,
    class = "selfStart"
  )
}

selfStart.formula <- function(model, initial, parameters, template = NULL) {
  arguments <- template %||% c(setdiff(all.vars(model[[length(model)]]), parameters), parameters)
  selfStart.default(deriv(model, parameters, arguments), initial, parameters)
}

getInitial <- function(object, data, ...) UseMethod("getInitial")

getInitial.formula <- function(object, data, ...) {
  if (!is.null(attr(data, "parameters"))) return(attr(data, "parameters"))
  starter <- .selfStarter(object)
  if (is.null(starter)) stop("the right side of the formula is not a call to a selfStart model")
  getInitial(
    starter, data, as.list(match.call(starter, object[[length(object)]])),
    if (length(object) == 3L) object[[2L]], ...
  )
}

getInitial.selfStart <- function(object, data, mCall, LHS = NULL, ...) {
  attr(object, "initial")(mCall = mCall, data = data, LHS = LHS, ...)
}

sortedXyData <- function(x, y, data) UseMethod("sortedXyData")

sortedXyData.default <- function(x, y, data) {
  valueOf <- function(given) {
    if (is.character(given) && length(given) == 1L) given <- as.name(given)
    as.numeric(if (is.language(given)) eval(given, data) else given)
  }
  x <- valueOf(x)
  means <- na.omit(data.frame(x = sort(unique(x)), y = as.vector(tapply(valueOf(y), x, mean, na.rm = TRUE))))
  `class<-`(means, c("sortedXyData", "data.frame"))
}

NLSstClosestX <- function(xy, yval) approx(xy$y, xy$x, yval, rule = 2, ties = mean)$y
NLSstLfAsymptote <- function(xy) .beyondRange(xy$y, xy$y[1L])
NLSstRtAsymptote <- function(xy) .beyondRange(xy$y, xy$y[nrow(xy)])

.beyondRange <- function(y, near) {
  limits <- range(y)
  (limits + c(-1, 1) * diff(limits) / 8)[which.min(abs(limits - near))]
}

.lineThrough <- function(x, y) unname(coef(lm(y ~ x, subset = is.finite(x + y))))

# The nonlinear parameters, then the linear ones, of a model for y.
.partlyLinear <- function(columns, xy, ...) {
  formula <- as.formula(call("~", quote(y), substitute(columns)), env = baseenv())
  unname(coef(nls(formula, xy, list(...), algorithm = "plinear")))
}

NLSstAsymptotic <- function(xy) {
  rate <- log(-.lineThrough(xy$x, log(abs(xy$y - NLSstRtAsymptote(xy))))[2L])
  found <- .partlyLinear(cbind(1, 1 - exp(-exp(lrc) * x)), xy, lrc = rate)
  c(b0 = found[2L], b1 = found[3L], lrc = found[1L])
}

# `guess` maps the sorted data to values of the parameters. The gradient is given when they are all names.
.selfStarting <- function(value, inputs, parameters, guess) {
  withGradient <- deriv(value, parameters, c(inputs, parameters))
  model <- function() {
    given <- as.list(match.call())[parameters]
    result <- do.call(withGradient, mget(c(inputs, parameters), environment()))
    if (!all(vapply(given, is.name, NA))) return(`attr<-`(result, "gradient", NULL))
    colnames(attr(result, "gradient")) <- as.character(given)
    result
  }
  formals(model) <- formals(withGradient)
  initial <- function(mCall, data, LHS, ...) {
    xy <- sortedXyData(mCall[[inputs[length(inputs)]]], LHS, data)
    if (nrow(xy) <= length(parameters)) stop("too few distinct input values to fit this model", call. = FALSE)
    if (length(inputs) > 1L) xy$dose <- mean(eval(mCall[[inputs[1L]]], data))
    setNames(guess(xy), as.character(mCall[parameters]))
  }
  selfStart.default(model, initial, parameters)
}

SSasymp <- .selfStarting(
  ~ Asym + (R0 - Asym) * exp(-exp(lrc) * input), "input", c("Asym", "R0", "lrc"),
  function(xy) {
    found <- NLSstAsymptotic(xy)
    c(found[[1L]] + found[[2L]], found[[1L]], found[[3L]])
  }
)

SSasympOff <- .selfStarting(
  ~ Asym * (1 - exp(-exp(lrc) * (input - c0))), "input", c("Asym", "lrc", "c0"),
  function(xy) {
    found <- NLSstAsymptotic(xy)
    limit <- found[[1L]] + found[[2L]]
    c(limit, found[[3L]], log(found[[2L]] / limit) / exp(found[[3L]]))
  }
)

SSasympOrig <- .selfStarting(~ Asym * (1 - exp(-exp(lrc) * input)), "input", c("Asym", "lrc"), function(xy) {
  rate <- log(abs(mean((log(1 - xy$y / NLSstRtAsymptote(xy)) / xy$x)[xy$x != 0], na.rm = TRUE)))
  rev(.partlyLinear(1 - exp(-exp(lrc) * x), xy, lrc = rate))
})

SSbiexp <- .selfStarting(
  ~ A1 * exp(-exp(lrc1) * input) + A2 * exp(-exp(lrc2) * input), "input", c("A1", "lrc1", "A2", "lrc2"),
  function(xy) {
    late <- seq_len(nrow(xy)) > nrow(xy) - max(3, round(nrow(xy) / 2))
    slow <- .lineThrough(xy$x[late], log(xy$y[late]))
    fast <- .lineThrough(xy$x[!late], log(abs(xy$y - exp(slow[1L] + slow[2L] * xy$x))[!late]))
    rates <- log(abs(c(fast[2L], slow[2L])))
    .partlyLinear(
      cbind(exp(-exp(a) * x), exp(-exp(b) * x)), xy, a = rates[1L], b = rates[2L]
    )[c(3L, 1L, 4L, 2L)]
  }
)

SSfol <- .selfStarting(
  ~ Dose * exp(lKe + lKa - lCl) * (exp(-exp(lKe) * input) - exp(-exp(lKa) * input)) / (exp(lKa) - exp(lKe)),
  c("Dose", "input"), c("lKe", "lKa", "lCl"),
  function(xy) {
    late <- seq_len(nrow(xy)) >= which.max(xy$y)
    rate <- log(abs(.lineThrough(xy$x[late], log(xy$y[late]))[2L]))
    found <- .partlyLinear(
      dose * (exp(-exp(a) * x) - exp(-exp(b) * x)) / (exp(b) - exp(a)), xy, a = rate, b = rate + 2
    )
    c(found[1:2], sum(found[1:2]) - log(found[3L]))
  }
)

.logitLine <- function(xy, limits) .lineThrough(qlogis((xy$y - limits[1L]) / diff(limits)), xy$x)

SSfpl <- .selfStarting(
  ~ A + (B - A) / (1 + exp((xmid - input) / scal)), "input", c("A", "B", "xmid", "scal"),
  function(xy) {
    line <- .logitLine(xy, extendrange(xy$y))
    spread <- log(abs(line[2L]))
    found <- .partlyLinear(cbind(1, 1 / (1 + exp((a - x) / exp(b)))), xy, a = line[1L], b = spread)
    c(found[3L], found[3L] + found[4L], found[1L], exp(found[2L]))
  }
)

SSlogis <- .selfStarting(
  ~ Asym / (1 + exp((xmid - input) / scal)), "input", c("Asym", "xmid", "scal"),
  function(xy) {
    line <- .logitLine(xy, if (min(xy$y) > 0) c(0, 1.05 * max(xy$y)) else extendrange(xy$y))
    .partlyLinear(1 / (1 + exp((a - x) / b)), xy, a = line[1L], b = line[2L])[c(3L, 1L, 2L)]
  }
)

SSmicmen <- .selfStarting(~ Vm * input / (K + input), "input", c("Vm", "K"), function(xy) {
  line <- .lineThrough(1 / xy$x, 1 / xy$y)
  rev(.partlyLinear(x / (K + x), xy, K = abs(line[2L] / line[1L])))
})

SSgompertz <- .selfStarting(~ Asym * exp(-b2 * b3^x), "x", c("Asym", "b2", "b3"), function(xy) {
  logged <- NLSstAsymptotic(data.frame(x = xy$x, y = log(xy$y))[xy$y > 0, ])
  .partlyLinear(exp(-a * b^x), xy, a = logged[[2L]], b = exp(-exp(logged[[3L]])))[c(3L, 1L, 2L)]
})

SSweibull <- .selfStarting(
  ~ Asym - Drop * exp(-exp(lrc) * x^pwr), "x", c("Asym", "Drop", "lrc", "pwr"),
  function(xy) {
    right <- NLSstRtAsymptote(xy)
    line <- .lineThrough(log(xy$x), log(-log((right - xy$y) / (right - NLSstLfAsymptote(xy)))))
    .partlyLinear(cbind(1, -exp(-exp(a) * x^b)), xy, a = line[1L], b = line[2L])[c(3L, 4L, 1L, 2L)]
  }
)
