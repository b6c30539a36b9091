# Generalised variance inflation factors (Fox and Monette 1992).
vif <- function(mod) {
  if (anyNA(coef(mod))) stop("there are aliased coefficients in the model")
  labels <- attr(terms(mod), "term.labels")
  if (length(labels) < 2L) stop("model contains fewer than 2 terms")
  if (any(attr(terms(mod), "order") > 1L)) {
    message("there are higher-order terms (interactions) in this model")
  }
  owners <- attr(model.matrix(mod), "assign")
  if (all(owners > 0L)) warning("No intercept: vifs may not be sensible.")
  correlations <- cov2cor(vcov(mod)[owners > 0L, owners > 0L])
  owners <- owners[owners > 0L]
  volume <- function(columns) det(correlations[columns, columns, drop = FALSE])
  inflation <- vapply(seq_along(labels), function(term) volume(owners == term) * volume(owners != term), 0)
  inflation <- setNames(inflation / det(correlations), labels)
  degrees <- tabulate(owners)
  if (all(degrees == 1L)) return(inflation)
  cbind(GVIF = inflation, Df = degrees, "GVIF^(1/(2*Df))" = inflation^(1 / (2 * degrees)))
}

# An analysis of variance of the distances from each group's centre (Levene 1960; Brown and Forsythe 1974).
leveneTest <- function(y, ...) UseMethod("leveneTest")

leveneTest.default <- function(y, group, center = median, ...) {
  if (!is.numeric(y)) stop(deparse1(substitute(y)), " is not a numeric variable")
  if (!is.factor(group)) warning(deparse1(substitute(group)), " coerced to factor.")
  complete <- complete.cases(y, group)
  group <- factor(group[complete])
  distance <- abs(y[complete] - tapply(y[complete], group, center, ...)[group])
  table <- anova(lm(as.vector(distance) ~ group))[, c("Df", "F value", "Pr(>F)")]
  rownames(table) <- c("group", " ")
  settings <- paste(c(deparse1(substitute(center)), if (...length() > 0L) toString(c(...))), collapse = ": ")
  structure(table, heading = sprintf("Levene's Test for Homogeneity of Variance (center = %s)", settings))
}

leveneTest.formula <- function(y, data = NULL, ...) {
  frame <- model.frame(y, data)
  if (any(vapply(frame[-1L], is.numeric, NA))) {
    stop("Levene's test is not appropriate with quantitative explanatory variables.")
  }
  if (length(attr(terms(frame), "term.labels")) != 2^(ncol(frame) - 1L) - 1L) {
    stop("Model must be completely crossed formula only.")
  }
  leveneTest.default(frame[[1L]], interaction(frame[-1L]), ...)
}

leveneTest.lm <- function(y, ...) leveneTest.formula(formula(y), data = model.frame(y), ...)
