.core <- c("ggplot2", "tibble", "tidyr", "readr", "purrr", "dplyr", "stringr", "forcats", "lubridate")

.onAttach <- function(libname, pkgname) {
  for (package in .core) require(package, character.only = TRUE, quietly = TRUE, warn.conflicts = FALSE)
}

tidyverse_packages <- function(include_self = TRUE) {
  sort(c(.core, "broom", "magrittr", "modelr", "pillar", "rlang", if (include_self) "tidyverse"))
}

# The functions that several attached packages have, when one of those is in the tidyverse.
tidyverse_conflicts <- function() {
  attached <- sub("^package:", "", grep("^package:", search(), value = TRUE))
  exports <- lapply(attached, function(package) ls(paste0("package:", package)))
  owners <- split(rep(attached, lengths(exports)), unlist(exports))
  owners <- Filter(function(packages) length(packages) > 1 && any(packages %in% .core), owners)
  # These do what the functions that they mask do.
  owners[c("intersect", "union", "setdiff", "setequal", "date", "vars")] <- NULL
  differing <- function(packages, name) packages[!duplicated(lapply(packages, getExportedValue, name))]
  owners <- Map(differing, owners, names(owners))
  structure(owners[lengths(owners) > 1], class = "tidyverse_conflicts")
}

print.tidyverse_conflicts <- function(x, ...) {
  if (length(x) == 0) return(invisible(x))
  calls <- Map(function(packages, name) paste0(packages, "::", name, "()"), x, names(x))
  masked <- vapply(calls, function(each) toString(each[-1]), "")
  writeLines(c(
    paste("── Conflicts", strrep("─", max(getOption("width") - 38, 1)), "tidyverse_conflicts() ──"),
    paste("✖", format(vapply(calls, `[[`, "", 1)), "masks", masked),
    "ℹ Use the conflicted package (<http://conflicted.r-lib.org/>) to force all conflicts to become errors"
  ))
  invisible(x)
}
