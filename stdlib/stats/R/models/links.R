# Link functions of generalised linear models.

make.link <- function(link) {
  tiny <- .Machine$double.eps
  parts <- switch(link,
    logit = .newLink(.logitLink, .logitInverse, .logitSlope),
    probit = .quantileLink(qnorm, pnorm, dnorm),
    cauchit = .quantileLink(qcauchy, pcauchy, dcauchy),
    cloglog = .newLink(
      function(mu) log(-log(1 - mu)),
      function(eta) pmax(pmin(-expm1(-exp(eta)), 1 - tiny), tiny),
      function(eta) pmax(exp(pmin(eta, 700)) * exp(-exp(pmin(eta, 700))), tiny)
    ),
    identity = .newLink(function(mu) mu, function(eta) eta, function(eta) rep.int(1, length(eta))),
    log = .newLink(
      function(mu) log(mu), function(eta) pmax(exp(eta), tiny), function(eta) pmax(exp(eta), tiny)
    ),
    sqrt = .newLink(function(mu) sqrt(mu), function(eta) eta^2, function(eta) 2 * eta, .allPositive),
    `1/mu^2` = .newLink(
      function(mu) 1 / mu^2, function(eta) 1 / sqrt(eta), function(eta) -1 / (2 * eta^1.5), .allPositive
    ),
    inverse = .newLink(
      function(mu) 1 / mu, function(eta) 1 / eta, function(eta) -1 / eta^2,
      function(eta) all(is.finite(eta)) && all(eta != 0)
    ),
    stop(sQuote(link), " link not recognised")
  )
  parts$name <- link
  parts
}

.newLink <- function(link, inverse, slope, isValid = function(eta) TRUE) {
  `class<-`(list(linkfun = link, linkinv = inverse, mu.eta = slope, valideta = isValid), "link-glm")
}

.allPositive <- function(values) all(is.finite(values)) && all(values > 0)

# The mean stays strictly between 0 and 1, so that the working weights stay finite.
.quantileLink <- function(quantile, probability, density) {
  limit <- -quantile(.Machine$double.eps)
  .newLink(
    function(mu) quantile(mu),
    function(eta) probability(pmin(pmax(eta, -limit), limit)),
    function(eta) pmax(density(eta), .Machine$double.eps)
  )
}

power <- function(lambda = 1) {
  if (!is.numeric(lambda) || is.na(lambda)) stop("invalid argument 'lambda'")
  if (lambda <= 0) return(make.link("log"))
  if (lambda == 1) return(make.link("identity"))
  link <- .newLink(
    function(mu) mu^lambda,
    function(eta) pmax(eta^(1 / lambda), .Machine$double.eps),
    function(eta) pmax(eta^(1 / lambda - 1) / lambda, .Machine$double.eps),
    .allPositive
  )
  link$name <- paste0("mu^", round(lambda, 3L))
  link
}

# A family's link may be a bare name, a string or a link object.
.chooseLink <- function(expression, value, family, usual) {
  written <- if (is.call(expression)) deparse1(expression) else as.character(expression)[1L]
  if (written %in% usual) return(make.link(written))
  if (is.character(value)) return(make.link(value))
  if (inherits(value, "link-glm")) return(`$<-`(value, "name", value$name %||% written))
  problem <- "link \"%s\" not available for %s family; available links are %s"
  stop(simpleError(sprintf(problem, written, family, paste(sQuote(usual), collapse = ", ")), sys.call(-1L)))
}
