# R programming for statisticians: give your estimator a proper interface
# We wrap ridge regression in an S3 class.

ridge <- function(x, ...) UseMethod("ridge")

ridge.default <- function(x, y, lambda = 0, ...) {
    if (!is.numeric(lambda) || lambda < 0)
        stop("'lambda' must be non-negative, not ", deparse(lambda), call. = FALSE)
    z <- scale(x)
    s <- svd(z)
    b <- drop(s$v %*% (s$d / (s$d^2 + lambda) * crossprod(s$u, y - mean(y))))
    b <- setNames(b / attr(z, "scaled:scale"), colnames(x))
    b <- c("(Intercept)" = mean(y) - sum(b * colMeans(x)), b)
    fitted <- drop(cbind(1, x) %*% b)
    structure(list(coefficients = b, fitted.values = fitted, residuals = y - fitted,
                   lambda = lambda, edf = 1 + sum(s$d^2 / (s$d^2 + lambda))),
              class = "ridge")
}

ridge.formula <- function(formula, data, ...) {
    mf <- model.frame(formula, data)
    fit <- ridge.default(model.matrix(terms(mf), mf)[, -1, drop = FALSE], model.response(mf), ...)
    fit$call <- match.call()
    fit$call[[1L]] <- as.name("ridge")
    fit$terms <- terms(mf)
    fit
}

print.ridge <- function(x, digits = max(3L, getOption("digits") - 3L), ...) {
    cat("Call: ", deparse(x$call), "\n", strrep("-", 40), "\n", sep = "")
    print.default(format(coef(x), digits = digits), print.gap = 2L, quote = FALSE)
    invisible(x)
}

predict.ridge <- function(object, newdata, ...) {
    if (missing(newdata)) return(fitted(object))
    drop(model.matrix(delete.response(object$terms), newdata) %*% coef(object))
}

fit <- ridge(mpg ~ wt + hp + disp, data = mtcars, lambda = 2)
fit
methods(class = "ridge")
predict(fit, head(mtcars, 3))

# update() comes for free because we stored the call
all.equal(coef(update(fit, lambda = 0)), coef(lm(mpg ~ wt + hp + disp, mtcars)))

# Fail politely
tryCatch(update(fit, lambda = -1),
         error = function(e) cat("Caught:", conditionMessage(e), "\n"),
         finally = cat("Moving on.\n"))

# A closure that counts how often the optimiser calls it
counted <- function(f) {
    calls <- 0
    function(...) {
        calls <<- calls + 1
        f(...)
    }
}
gcv <- counted(function(l) {
    m <- ridge(mpg ~ wt + hp + disp, mtcars, lambda = l)
    mean(resid(m)^2) / (1 - m$edf / nrow(mtcars))^2
})
best <- optimize(gcv, c(0, 20))
str(best)
environment(gcv)$calls

# Functionals instead of loops
lambdas <- c(none = 0, some = 5, lots = 50)
do.call(rbind, Map(function(l) coef(ridge(mpg ~ wt + hp + disp, mtcars, lambda = l)), lambdas))
nested <- Reduce(c, c("wt", "hp", "qsec"), accumulate = TRUE)
(forms <- lapply(nested, reformulate, response = "mpg", env = globalenv()))
vapply(forms, function(f) ridge(f, mtcars, lambda = 2)$edf, numeric(1))
