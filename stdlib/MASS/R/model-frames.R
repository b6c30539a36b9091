# What the modelling functions share.

.renamedCall <- function(call, name) {
  call[[1L]] <- as.name(name)
  call
}

# Evaluates the model frame that a matched call describes.
.callFrame <- function(call, environment, arguments = c("formula", "data", "subset", "na.action")) {
  call <- call[c(1L, which(names(call) %in% arguments))]
  call[[1L]] <- quote(stats::model.frame)
  eval(call, environment)
}

.withoutIntercept <- function(design) design[, colnames(design) != "(Intercept)", drop = FALSE]
