# A version is a list with one integer vector for each element; an empty vector is NA.

.parseVersions <- function(x, strict, shape, classes) {
  valid <- grepl(sprintf("^[0-9]+([.-][0-9]+)%s$", shape), x)
  if (strict && !all(valid)) {
    stop("invalid version specification ", paste(sQuote(unique(x[!valid])), collapse = ", "), call. = FALSE)
  }
  parts <- lapply(strsplit(replace(as.character(x), !valid, ""), "[.-]"), as.integer)
  structure(parts, names = names(x), class = c(classes, "numeric_version"))
}

numeric_version <- function(x, strict = TRUE) .parseVersions(x, strict, "*", NULL)

package_version <- function(x, strict = TRUE) {
  if (is.list(x) && all(c("major", "minor") %in% names(x))) {
    return(R_system_version(paste0(x$major, ".", x$minor)))
  }
  .parseVersions(x, strict, "+", "package_version")
}

R_system_version <- function(x, strict = TRUE) {
  .parseVersions(x, strict, "{2}", c("R_system_version", "package_version"))
}

getRversion <- function() package_version(R.version)

is.numeric_version <- function(x) inherits(x, "numeric_version")

is.package_version <- function(x) inherits(x, "package_version")

as.numeric_version <- function(x) if (is.numeric_version(x)) x else numeric_version(x)

as.package_version <- function(x) if (is.package_version(x)) x else package_version(x)

format.numeric_version <- function(x, ...) {
  replace(vapply(unclass(x), paste, "", collapse = "."), is.na(x), NA)
}

as.character.numeric_version <- function(x, ...) unname(format(x))

print.numeric_version <- function(x, quote = FALSE, ...) {
  texts <- replace(sQuote(as.character(x)), is.na(x), NA)
  if (length(x) == 0L) cat("<0 elements>\n") else print(texts, quote = quote, ...)
  invisible(x)
}

# Numbers that order the versions, where trailing zeros make no difference.
xtfrm.numeric_version <- function(x) {
  depth <- max(0L, lengths(unclass(x)))
  key <- function(parts) paste(sprintf("%010d", c(parts, integer(depth - length(parts)))), collapse = "")
  keys <- replace(vapply(unclass(x), key, "", USE.NAMES = FALSE), is.na(x), NA)
  match(keys, sort(unique(keys)))
}

Ops.numeric_version <- function(e1, e2) {
  compare <- .permitted(.Generic, .COMPARISONS, "numeric_version")
  ranks <- xtfrm(c.numeric_version(e1, e2))
  compare(ranks[seq_len(length(e1))], ranks[length(e1) + seq_len(length(e2))])
}

Summary.numeric_version <- function(..., na.rm = FALSE) {
  summarise <- .permitted(.Generic, .EXTREMES, "numeric_version")
  versions <- c.numeric_version(...)
  ranks <- xtfrm(versions)
  versions[match(summarise(ranks, na.rm = na.rm), ranks)]
}

c.numeric_version <- function(..., recursive = FALSE) {
  versions <- lapply(list(...), as.numeric_version)
  classes <- unique(lapply(versions, class))
  shared <- if (length(classes) == 1L) classes[[1L]] else "numeric_version"
  structure(do.call(c, lapply(versions, unclass)), class = shared)
}

`[.numeric_version` <- function(x, i, j) {
  parts <- lapply(unclass(x)[i], as.integer)
  structure(if (missing(j)) parts else lapply(parts, `[`, j), class = class(x))
}

`[[.numeric_version` <- function(x, i, j, exact = NULL) {
  if (!missing(j)) return(unclass(x)[[i]][j])
  structure(list(unclass(x)[[i]]), class = class(x))
}

`[<-.numeric_version` <- function(x, i, j, value) {
  parts <- unclass(x)
  parts[i] <- if (missing(j)) {
    unclass(as.numeric_version(value))
  } else {
    Map(replace, parts[i], list(j), as.integer(value))
  }
  structure(parts, class = class(x))
}

`[[<-.numeric_version` <- function(x, i, j, value) {
  if (length(i) > 1L) x[i[1L], i[2L]] <- value else x[i, j] <- value
  x
}

`$.package_version` <- function(x, name) {
  vapply(unclass(x), `[`, 0L, pmatch(name, c("major", "minor", "patchlevel")))
}

is.na.numeric_version <- function(x) lengths(unclass(x)) == 0L

`is.na<-.numeric_version` <- function(x, value) {
  structure(replace(unclass(x), value, list(integer())), class = class(x))
}

anyNA.numeric_version <- function(x, recursive = FALSE) any(is.na(x))

as.list.numeric_version <- function(x, ...) {
  lapply(unclass(x), function(parts) structure(list(parts), class = class(x)))
}

rep.numeric_version <- function(x, ...) structure(rep(unclass(x), ...), class = class(x))

duplicated.numeric_version <- function(x, incomparables = FALSE, ...) duplicated(xtfrm(x), incomparables, ...)

unique.numeric_version <- function(x, incomparables = FALSE, ...) x[!duplicated(x, incomparables, ...)]

as.data.frame.numeric_version <- as.data.frame.Date
