.onAttach <- function(libname, pkgname) require("ggplot2", quietly = TRUE)
