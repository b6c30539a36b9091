new_transform <- function(name, transform, inverse, d_transform = NULL, d_inverse = NULL,
                          breaks = extended_breaks(), minor_breaks = regular_minor_breaks(),
                          format = format_format(), domain = c(-Inf, Inf)) {
  parts <- list(
    name = name, transform = match.fun(transform), inverse = match.fun(inverse), d_transform = d_transform,
    d_inverse = d_inverse, breaks = breaks, minor_breaks = minor_breaks, format = format, domain = domain
  )
  structure(parts, class = "transform")
}

is.transform <- function(x) inherits(x, "transform")

print.transform <- function(x, ...) {
  cat("Transformer: ", x$name, " [", x$domain[1], ", ", x$domain[2], "]\n", sep = "")
  invisible(x)
}

as.transform <- function(x, arg = deparse(substitute(x))) {
  if (is.transform(x)) return(x)
  if (!is.character(x)) stop("`", arg, "` must be a character vector or transformer object.")
  if (length(x) > 1) return(do.call(transform_compose, as.list(x)))
  maker <- get0(paste0("transform_", x), mode = "function") %||% get0(paste0(x, "_trans"), globalenv())
  if (is.null(maker)) stop("Could not find any function named `transform_", x, "()` or `", x, "_trans()`")
  maker()
}

transform_compose <- function(...) {
  steps <- lapply(list(...), as.transform)
  through <- function(steps, part) function(x) Reduce(function(x, step) step[[part]](x), steps, x)
  new_transform(
    sprintf("composition(%s)", paste(vapply(steps, `[[`, "", "name"), collapse = ",")),
    through(steps, "transform"), through(rev(steps), "inverse"),
    breaks = steps[[1]]$breaks, domain = steps[[1]]$domain
  )
}

transform_log <- function(base = exp(1)) {
  new_transform(
    paste0("log-", format(base)), function(x) log(x, base), function(x) base^x,
    breaks = breaks_log(base = base), domain = c(1e-100, Inf)
  )
}

transform_exp <- function(base = exp(1)) {
  new_transform(paste0("power-", format(base)), function(x) base^x, function(x) log(x, base))
}

transform_pseudo_log <- function(sigma = 1, base = exp(1)) {
  forward <- function(x) asinh(x / (2 * sigma)) / log(base)
  new_transform("pseudo_log", forward, function(x) 2 * sigma * sinh(x * log(base)))
}

transform_boxcox <- function(p, offset = 0) {
  forward <- function(x) if (p == 0) log(x + offset) else ((x + offset)^p - 1) / p
  inverse <- function(x) (if (p == 0) exp(x) else (x * p + 1)^(1 / p)) - offset
  new_transform(paste0("pow-", format(p)), forward, inverse, domain = c(0, Inf))
}

transform_modulus <- function(p, offset = 1) {
  power <- transform_boxcox(p, offset)
  mirrored <- function(f) function(x) sign(x) * f(abs(x))
  new_transform(paste0("mt-pow-", format(p)), mirrored(power$transform), mirrored(power$inverse))
}

transform_probability <- function(distribution, ...) {
  using <- function(prefix) function(x) match.fun(paste0(prefix, distribution))(x, ...)
  new_transform(paste0("prob-", distribution), using("q"), using("p"), domain = c(0, 1))
}

transform_date <- function() {
  forward <- function(x) {
    if (inherits(x, "POSIXt")) x <- as.Date(x)
    if (!inherits(x, "Date")) {
      stop("`transform_date()` works with objects of class <Date> only", call. = FALSE)
    }
    structure(as.numeric(x), names = names(x))
  }
  new_transform("date", forward, .Date, breaks = breaks_pretty())
}

transform_time <- function(tz = NULL) {
  forward <- function(x) {
    if (inherits(x, "Date")) x <- as.POSIXct(x)
    if (!inherits(x, "POSIXt")) {
      stop("`transform_time()` works with objects of class <POSIXct> only", call. = FALSE)
    }
    tz <<- tz %||% attr(x, "tzone")[1]
    structure(as.numeric(x), names = names(x))
  }
  new_transform("time", forward, function(x) .POSIXct(x, tz), breaks = breaks_pretty())
}

transform_hms <- function() {
  # Round numbers of the largest unit that the range spans twice.
  breaks <- function(x, n = 5) {
    units <- c(1, 60, 3600, 86400, 604800)
    unit <- units[findInterval(diff(range(as.numeric(x))), 2 * units[-1], left.open = TRUE) + 1]
    unit * breaks_extended(n, c(1, 2, 1.5, 4, 3))(as.numeric(x) / unit)
  }
  clock <- function(x) sprintf("%02d:%02d:%02d", x %/% 3600, x %/% 60 %% 60, round(x %% 60))
  new_transform("hms", as.numeric, identity, breaks = breaks, format = clock)
}

transform_asn <- function() {
  new_transform("asn", function(x) 2 * asin(sqrt(x)), function(x) sin(x / 2)^2, domain = c(0, 1))
}

transform_sqrt <- function() {
  new_transform("sqrt", sqrt, function(x) ifelse(x < 0, NA_real_, x^2), domain = c(0, Inf))
}

.unchanged <- new_transform("identity", identity, identity)
transform_identity <- function() .unchanged
transform_log10 <- function() transform_log(10)
transform_log2 <- function() transform_log(2)
transform_log1p <- function() new_transform("log1p", log1p, expm1, domain = c(-1 + .Machine$double.eps, Inf))
transform_reverse <- function() new_transform("reverse", function(x) -x, function(x) -x)
transform_reciprocal <- function() new_transform("reciprocal", function(x) 1 / x, function(x) 1 / x)
transform_asinh <- function() new_transform("asinh", asinh, sinh)
transform_atanh <- function() new_transform("atanh", atanh, tanh, domain = c(-1, 1))
transform_logit <- function() transform_probability("logis")
transform_probit <- function() transform_probability("norm")

# Older names.
trans_new <- new_transform
as.trans <- as.transform
is.trans <- is.transform
asinh_trans <- transform_asinh
asn_trans <- transform_asn
atanh_trans <- transform_atanh
boxcox_trans <- transform_boxcox
compose_trans <- transform_compose
date_trans <- transform_date
exp_trans <- transform_exp
hms_trans <- transform_hms
identity_trans <- transform_identity
log_trans <- transform_log
log10_trans <- transform_log10
log1p_trans <- transform_log1p
log2_trans <- transform_log2
logit_trans <- transform_logit
modulus_trans <- transform_modulus
probability_trans <- transform_probability
probit_trans <- transform_probit
pseudo_log_trans <- transform_pseudo_log
reciprocal_trans <- transform_reciprocal
reverse_trans <- transform_reverse
sqrt_trans <- transform_sqrt
time_trans <- transform_time
