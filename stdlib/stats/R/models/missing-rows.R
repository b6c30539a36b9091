# What to do with incomplete cases, and how to put them back in results.

na.omit <- function(object, ...) UseMethod("na.omit")

na.exclude <- function(object, ...) UseMethod("na.exclude")

na.fail <- function(object, ...) UseMethod("na.fail")

na.pass <- function(object, ...) object

na.omit.default <- function(object, ...) .withoutIncomplete(object, "omit")

na.exclude.default <- function(object, ...) .withoutIncomplete(object, "exclude")

na.omit.data.frame <- function(object, ...) .withoutIncompleteRows(object, "omit")

na.exclude.data.frame <- function(object, ...) .withoutIncompleteRows(object, "exclude")

na.fail.default <- function(object, ...) {
  if (!all(complete.cases(object))) stop("missing values in object")
  object
}

.withoutIncomplete <- function(object, kind) {
  if (!is.atomic(object) || length(dim(object)) > 2L || !anyNA(object)) return(object)
  if (is.matrix(object)) {
    dropped <- unique((which(is.na(object)) - 1L) %% nrow(object) + 1L)
    names(dropped) <- rownames(object)[dropped]
    object <- object[-dropped, , drop = FALSE]
  } else {
    dropped <- which(is.na(object))
    object <- object[-dropped]
  }
  attr(object, "na.action") <- structure(dropped, class = kind)
  object
}

.withoutIncompleteRows <- function(object, kind) {
  dropped <- .incompleteRows(object)
  if (!length(dropped)) return(object)
  names(dropped) <- attr(object, "row.names")[dropped]
  structure(object[-dropped, , drop = FALSE], na.action = structure(dropped, class = kind))
}

na.action <- function(object, ...) UseMethod("na.action")

na.action.default <- function(object, ...) {
  if (is.list(object) && "na.action" %in% names(object)) object[["na.action"]] else attr(object, "na.action")
}

naresid <- function(omit, x, ...) UseMethod("naresid")

napredict <- function(omit, x, ...) UseMethod("napredict")

naresid.default <- function(omit, x, ...) x

napredict.default <- function(omit, x, ...) x

naresid.exclude <- function(omit, x, ...) {
  if (is.null(x) || !length(omit)) return(x)
  sources <- rep(NA_integer_, NROW(x) + length(omit))
  sources[-omit] <- seq_len(NROW(x))
  if (is.matrix(x)) {
    x <- x[sources, , drop = FALSE]
    if (!is.null(rownames(x))) rownames(x)[omit] <- names(omit)
  } else {
    x <- x[sources]
    if (!is.null(names(x))) names(x)[omit] <- names(omit)
  }
  x
}

napredict.exclude <- function(omit, x, ...) naresid.exclude(omit, x)

naprint <- function(x, ...) UseMethod("naprint")

naprint.default <- function(x, ...) ""

naprint.omit <- function(x, ...) {
  paste(length(x), if (length(x) == 1L) "observation" else "observations", "deleted due to missingness")
}

naprint.exclude <- naprint.omit
