person <- function(given = NULL, family = NULL, middle = NULL, email = NULL, role = NULL, comment = NULL) {
  given <- c(given, middle)
  structure(list(list(given = given, family = family, role = role, email = email, comment = comment)),
            class = "person")
}

c.person <- function(...) structure(unlist(lapply(list(...), unclass), recursive = FALSE), class = "person")
`[.person` <- function(x, i) structure(unclass(x)[i], class = "person")
`[[.person` <- `[.person`

`$.person` <- function(x, name) {
  fields <- lapply(unclass(x), `[[`, name)
  if (length(fields) == 1L) fields[[1L]] else fields
}

format.person <- function(x, include = c("given", "family", "email", "role", "comment"), ...) {
  .refuseInDots("braces", "collapse", "style")
  layouts <- c(given = "%s", family = "%s", email = "<%s>", role = "[%s]", comment = "(%s)")
  vapply(unclass(x), function(one) {
    fields <- Filter(length, one[include])
    separators <- ifelse(names(fields) %in% c("given", "family"), " ", ", ")
    paste(sprintf(layouts[names(fields)], unlist(Map(paste, fields, collapse = separators))), collapse = " ")
  }, "")
}

as.character.person <- function(x, ...) format(x, ...)

print.person <- function(x, ...) {
  print(format(x, ...))
  invisible(x)
}
