.anovaNames <- c(
  Df = "df", "Sum Sq" = "sumsq", "Sum of Sq" = "sumsq", "Mean Sq" = "meansq", "F value" = "statistic",
  F = "statistic", Chisq = "statistic", "LR Chisq" = "statistic", Res.Df = "df.residual",
  "Resid. Df" = "df.residual", RSS = "rss", Deviance = "deviance", "Resid. Dev" = "residual.deviance"
)

tidy.anova <- function(x, ...) {
  if (isTRUE(startsWith(attr(x, "heading")[1] %||% "", "Levene"))) {
    return(.table(list(statistic = x[1, 2], p.value = x[1, 3], df = x$Df[1], df.residual = x$Df[2])))
  }
  labels <- ifelse(names(x) %in% names(.anovaNames), .anovaNames[names(x)], names(x))
  labels[startsWith(labels, "Pr(")] <- "p.value"
  models <- grep("^Model +[0-9]+:", unlist(strsplit(attr(x, "heading") %||% "", "\n")), value = TRUE)
  terms <- if (length(models) == nrow(x)) sub("^[^:]*: ", "", models) else trimws(rownames(x))
  .table(list(term = terms), setNames(lapply(x, unname), labels))
}

tidy.aov <- function(x, intercept = FALSE, ...) tidy.anova(summary(x, intercept = intercept)[[1]])

tidy.manova <- function(x, test = "Pillai", ...) {
  table <- summary(x, test = test)$stats
  measure <- sub("hotelling-lawley", "hl", tolower(colnames(table)[2]))
  labels <- c("df", measure, "statistic", "num.df", "den.df", "p.value")
  .table(list(term = rownames(table)), .columnsOf(table, labels))
}

tidy.aovlist <- function(x, ...) {
  strata <- lapply(summary(x), function(stratum) tidy.anova(stratum[[1]]))
  dplyr::bind_rows(setNames(strata, sub("^Error: ", "", names(strata))), .id = "stratum")
}

tidy.TukeyHSD <- function(x, ...) {
  rows <- do.call(rbind, unname(unclass(x)))
  .table(
    list(term = rep(names(x), vapply(x, nrow, 0L)), contrast = rownames(rows), null.value = 0),
    .columnsOf(rows, c("estimate", "conf.low", "conf.high", "adj.p.value"))
  )
}

tidy.htest <- function(x, ...) {
  estimates <- list(estimate = x[["estimate"]])
  if (length(x[["estimate"]]) > 1) {
    estimates <- setNames(as.list(x$estimate), paste0("estimate", seq_along(x$estimate)))
    if (grepl("Two Sample t-test", x$method)) {
      estimates <- c(estimate = estimates[[1]] - estimates[[2]], estimates)
    }
  }
  parameter <- x[["parameter"]]
  parameters <- NULL
  if (length(parameter) > 1) {
    parameters <- setNames(as.list(parameter), sub("^denom", "den", make.names(names(parameter))))
    message("Multiple parameters; naming those columns ", paste(names(parameters), collapse = " and "), ".")
    parameter <- NULL
  }
  .table(estimates, parameters, list(
    statistic = x$statistic, p.value = x$p.value, parameter = parameter, conf.low = x$conf.int[1],
    conf.high = x$conf.int[2], method = trimws(x$method), alternative = x$alternative
  ))
}

glance.htest <- tidy.htest

augment.htest <- function(x, ...) {
  if (is.null(x$observed)) stop("`augment.htest()` is only defined for chi squared hypothesis tests.")
  observed <- as.table(x$observed)
  isCrossed <- length(dim(observed)) == 2
  cells <- list(
    .prop = proportions(observed), .row.prop = if (isCrossed) proportions(observed, 1),
    .col.prop = if (isCrossed) proportions(observed, 2), .expected = x$expected, .resid = x$residuals,
    .std.resid = x$stdres
  )
  .table(as.data.frame(observed, responseName = ".observed"), lapply(cells, as.vector))
}

tidy.pairwise.htest <- function(x, ...) {
  values <- t(x$p.value)
  kept <- which(!is.na(values))
  .table(list(
    group1 = colnames(values)[col(values)[kept]], group2 = rownames(values)[row(values)[kept]],
    p.value = values[kept]
  ))
}

tidy.power.htest <- function(x, ...) {
  .table(unclass(x)[intersect(c("n", "delta", "sd", "sig.level", "power", "p1", "p2"), names(x))])
}

tidy.confusionMatrix <- function(x, by_class = TRUE, ...) {
  overall <- function(...) unname(x$overall[c(...)])
  whole <- .table(list(
    term = c("accuracy", "kappa", "mcnemar"), class = NA_character_,
    estimate = overall("Accuracy", "Kappa", NA), conf.low = overall("AccuracyLower", NA, NA),
    conf.high = overall("AccuracyUpper", NA, NA), p.value = overall("AccuracyPValue", NA, "McnemarPValue")
  ))
  if (!by_class) return(whole[-2])
  scores <- cbind(if (is.matrix(x$byClass)) t(x$byClass) else x$byClass)
  classes <- rep(x$positive %||% sub("^Class: ", "", colnames(scores)), each = nrow(scores))
  terms <- rep(chartr(" ", "_", tolower(rownames(scores))), ncol(scores))
  dplyr::bind_rows(whole, list(term = terms, class = classes, estimate = c(scores)))
}
