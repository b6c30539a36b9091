# How much each predictor matters to a model.

varImp <- function(object, ...) UseMethod("varImp")

varImp.lm <- function(object, ...) {
  table <- coef(summary(object))
  table <- table[rownames(table) != "(Intercept)", , drop = FALSE]
  data.frame(Overall = abs(table[, 3L]), row.names = rownames(table))
}

varImp.train <- function(object, scale = TRUE, ...) {
  .refuseInDots("useModel", "nonpara")
  if (!inherits(object$finalModel, "lm")) stop("variable importance is supported only for \"lm\" and \"glm\"")
  importance <- varImp(object$finalModel)
  if (scale) importance$Overall <- with(importance, 100 * (Overall - min(Overall)) / diff(range(Overall)))
  structure(
    list(importance = importance, model = object$method, calledFrom = "varImp"), class = "varImp.train"
  )
}

print.varImp.train <- function(x, top = min(20, nrow(x$importance)), digits = max(3, getOption("digits") - 3),
                               ...) {
  cat(x$model, "variable importance\n\n")
  count <- nrow(x$importance)
  if (top < count) cat("  only ", top, " most important variables shown (out of ", count, ")\n\n", sep = "")
  print(x$importance[order(-x$importance$Overall)[seq_len(top)], , drop = FALSE], digits = digits, ...)
  invisible(x)
}
