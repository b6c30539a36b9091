.core <- c("ggplot2", "tibble", "tidyr", "readr", "purrr", "dplyr", "stringr", "forcats", "lubridate")

.onAttach <- function(libname, pkgname) {
  for (package in .core) require(package, character.only = TRUE, quietly = TRUE, warn.conflicts = FALSE)
}

tidyverse_packages <- function(include_self = TRUE) {
  sort(c(.core, "broom", "magrittr", "modelr", "pillar", "rlang", if (include_self) "tidyverse"))
}
