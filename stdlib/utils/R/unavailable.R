# What needs a window or GNU R's own machinery, and so does less or says why it cannot work.

.needsEditor <- function(...) {
  stop("Rivet has no editor window; change the object with code, such as x[2, 1] <- 5", call. = FALSE)
}

edit <- .needsEditor
fix <- .needsEditor
data.entry <- .needsEditor
file.edit <- function(...) stop("Rivet has no editor window; open the file in your own editor", call. = FALSE)

Rprof <- function(filename = "Rprof.out", ...) {
  if (length(filename) && nzchar(filename)) {
    stop("Rivet has no profiler for R code; time it with system.time()")
  }
  invisible()
}

summaryRprof <- function(...) stop("Rivet has no profiler for R code; time it with system.time()")

vignette <- function(...) {
  stop("Rivet's packages have no vignettes; see the original package's website", call. = FALSE)
}
browseVignettes <- vignette
demo <- function(...) stop("Rivet's packages have no demos; try example()", call. = FALSE)

# There is no spreadsheet window, so the data goes to the console.
View <- function(x, title) {
  print(as.data.frame(x))
  invisible()
}
