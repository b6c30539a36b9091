# Printing and plotting support vector machines.

print.svm <- function(x, ...) {
  kernel <- .svmKernels[x$kernel + 1]
  regression <- .isRegression(x)
  settings <- list(
    "SVM-Type" = .svmTypes[x$type + 1], "SVM-Kernel" = kernel, cost = x$cost,
    degree = if (kernel == "polynomial") x$degree, gamma = if (regression) x$gamma,
    coef.0 = if (kernel %in% c("polynomial", "sigmoid")) x$coef0, epsilon = if (regression) x$epsilon
  )
  cat("\nCall:", deparse(x$call, width.cutoff = 0.8 * getOption("width")), "\n", sep = "\n")
  cat("Parameters:\n")
  for (name in names(settings)[lengths(settings) > 0L]) cat(sprintf("%11s: ", name), settings[[name]], "\n")
  if (regression) cat("\n")
  if (regression && x$compprob) cat("Sigma: ", x$sigma, "\n\n")
  cat("\nNumber of Support Vectors:  ", x$tot.nSV, "\n\n", sep = "")
  invisible(x)
}

summary.svm <- function(object, ...) structure(object, class = "summary.svm")

print.summary.svm <- function(x, ...) {
  print.svm(x)
  if (!.isRegression(x)) {
    cat(" (", x$nSV, ")\n\n\nNumber of Classes: ", x$nclasses, "\n\nLevels: \n", x$levels)
  }
  cat("\n\n")
  if (!is.null(x$MSE)) {
    cat(length(x$MSE), "-fold cross-validation on training data:\n\n", sep = "")
    cat("Total Mean Squared Error:", x$tot.MSE, "\nSquared Correlation Coefficient:", x$scorrcoeff, "\n")
    cat("Mean Squared Errors:\n", x$MSE, "\n\n")
  }
  if (!is.null(x$accuracies)) {
    cat(length(x$accuracies), "-fold cross-validation on training data:\n\n", sep = "")
    cat("Total Accuracy:", x$tot.accuracy, "\nSingle Accuracies:\n", x$accuracies, "\n\n")
  }
  cat("\n\n")
  invisible(x)
}

# The predicted class over a grid of two variables, with the others held at `slice` or at a default.
.classGrid <- function(model, axes, slice) {
  points <- expand.grid(axes)
  for (name in setdiff(all.vars(delete.response(model$terms)), names(axes))) {
    levels <- model$xlevels[[name]]
    value <- slice[[name]] %||% levels[1L] %||% 0
    points[[name]] <- if (is.null(levels)) value else factor(value, levels)
  }
  matrix(as.integer(predict(model, points)), length(axes[[1L]]))
}

plot.svm <- function(x, data, formula = NULL, fill = TRUE, grid = 50, slice = list(),
                     symbolPalette = grDevices::palette(), svSymbol = "x", dataSymbol = "o", ...) {
  if (.isRegression(x)) return(invisible())
  if (is.null(x$terms)) stop("only a model fitted with a formula can be plotted")
  if (is.null(formula) && ncol(data) != 3L) stop("missing formula.")
  variables <- all.vars(formula %||% delete.response(x$terms))
  if (length(variables) != 2L) stop("the plot needs exactly two variables")
  shown <- as.data.frame(data)[rev(variables)]
  classes <- model.response(model.frame(x$terms, data, na.action = NULL))
  colours <- symbolPalette[as.integer(as.factor(classes))]
  symbols <- ifelse(seq_len(nrow(shown)) %in% x$index, svSymbol, dataSymbol)
  addCases <- function() graphics::points(shown[[1L]], shown[[2L]], pch = symbols, col = colours)
  if (!fill) {
    plot(shown[[1L]], shown[[2L]], type = "n", xlab = variables[2L], ylab = variables[1L], ...)
    return(invisible(addCases()))
  }
  axes <- lapply(shown, function(values) {
    seq(min(values, na.rm = TRUE), max(values, na.rm = TRUE), length.out = grid)
  })
  graphics::filled.contour(
    axes[[1L]], axes[[2L]], .classGrid(x, axes, slice), levels = seq_len(length(x$levels) + 1L),
    plot.axes = {
      graphics::axis(1)
      graphics::axis(2)
      addCases()
    },
    key.axes = graphics::axis(4, seq_along(x$levels) + 0.5, labels = x$levels, las = 3),
    plot.title = graphics::title("SVM classification plot", xlab = variables[2L], ylab = variables[1L]), ...
  )
}
