# A saved fit holds its family's functions. These let such fits pass between Rivet and GNU R.

# What `.Call` runs for the compiled routines that GNU R's families name.
.C_logit_link <- .logitLink
.C_logit_linkinv <- .logitInverse
.C_logit_mu_eta <- .logitSlope
.C_binomial_dev_resids <- .binomialDeviances

# What is saved in place of the builtins in Rivet's families.
.logitLink.portable <- function(mu) qlogis(mu)

.logitInverse.portable <- function(eta) pmin(pmax(plogis(eta), .Machine$double.eps), 1 - .Machine$double.eps)

.logitSlope.portable <- function(eta) pmax(dlogis(eta), .Machine$double.eps)

.binomialVariance.portable <- function(mu) mu * (1 - mu)

.allProbabilities.portable <- function(mu) isTRUE(all(mu > 0 & mu < 1))

.binomialDeviances.portable <- function(y, mu, wt) {
  term <- function(observed, expected) ifelse(observed == 0, 0, observed * log(observed / expected))
  2 * wt * (term(y, mu) + term(1 - y, 1 - mu))
}
