# In a script, the browser takes its commands from the lines that follow.
halve <- function(x) {
  browser()
  x / 2
}
halve(2)
x
c
double <- function(x) {
  x * 2
}
debug(double)
isdebugged(double)
double(2)
n
n
undebug(double)
double(3)
try(stop("caught"), silent = TRUE)
traceback()
