# Stepwise selection, which stats does; only the record of the path is laid out differently.

stepAIC <- function(object, scope, scale = 0, direction = c("both", "backward", "forward"), trace = 1,
                    keep = NULL, steps = 1000, k = 2, ...) {
  arguments <- list(object = object, scale = scale, trace = trace, keep = keep, steps = steps, k = k, ...)
  if (!missing(scope)) arguments$scope <- scope
  if (!missing(direction)) arguments$direction <- direction
  best <- do.call(step, arguments, quote = TRUE, envir = parent.frame())
  path <- best$anova
  path$Step <- as.character(path$Step)
  path$Df <- abs(path$Df)
  heading <- c(
    "Stepwise Model Path \nAnalysis of Deviance Table",
    "\nInitial Model:", deparse(formula(object)), "\nFinal Model:", deparse(formula(best)), "\n"
  )
  best$anova <- structure(path, heading = heading, class = c("Anova", "data.frame"))
  best
}

print.Anova <- function(x, ...) {
  cat(attr(x, "heading"), sep = "\n")
  cells <- format(as.data.frame(x))
  cells[is.na(x)] <- ""
  print(cells)
  invisible(x)
}

stdres <- function(object) rstandard(object)
studres <- function(object) rstudent(object)
