# Repairing names.

.uniqueNames <- function(labels) {
  labels <- sub("(\\.\\.\\.[0-9]+)+$|^\\.\\.[0-9]+$|^\\.\\.\\.$", "", labels %|% "")
  needsSuffix <- !nzchar(labels) | labels %in% labels[duplicated(labels)]
  labels[needsSuffix] <- paste0(labels[needsSuffix], "...", which(needsSuffix))
  labels
}

.syntacticNames <- function(labels) {
  labels <- gsub("[^[:alnum:]._]", ".", labels)
  labels <- sub("^\\.{0,2}([0-9]+)$", "...\\1", labels)
  labels <- sub("^\\.?([0-9])", "..\\1", labels)
  ifelse(make.names(labels) == labels, labels, paste0(".", labels))
}

.checkUniqueNames <- function(labels) {
  if (!all(nzchar(labels))) {
    place <- sprintf("Empty name found at location %d.", which(!nzchar(labels))[[1L]])
    abort(c("Names can't be empty.", x = place), call = NULL)
  }
  if (anyDuplicated(labels)) {
    problem <- sprintf("Column name `%s` must not be duplicated.", labels[[anyDuplicated(labels)]])
    abort(c("Names must be unique.", x = problem), call = NULL)
  }
  labels
}

vec_as_names <- function(names, ..., repair = "minimal", quiet = FALSE) {
  if (...length() > 0L) check_dots_empty()
  if (anyNA(names)) names <- names %|% ""
  if (!is.character(repair)) return(as_function(repair)(names))
  repaired <- switch(repair[[1L]],
    minimal = return(names),
    check_unique = return(.checkUniqueNames(names)),
    unique = , unique_quiet = .uniqueNames(names),
    universal = , universal_quiet = .uniqueNames(.syntacticNames(.uniqueNames(names))),
    abort(sprintf('Unknown kind of name repair: "%s".', repair[[1L]]))
  )
  changed <- repaired != names
  if (any(changed) && !quiet && !endsWith(repair[[1L]], "_quiet")) {
    inform(c("New names:", set_names(sprintf("`%s` -> `%s`", names[changed], repaired[changed]), "*")))
  }
  repaired
}

vec_repair_names <- function(x, repair) `names<-`(x, vec_as_names(names2(x), repair = repair))
