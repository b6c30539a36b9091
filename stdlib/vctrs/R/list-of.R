# Lists whose elements all have one type.

new_list_of <- function(x = list(), ptype = logical()) {
  structure(x, ptype = ptype, class = c("vctrs_list_of", "vctrs_vctr", "list"))
}

list_of <- function(..., .ptype = NULL) {
  new_list_of(vec_cast_common(..., .to = .ptype), vec_ptype_common(..., .ptype = .ptype))
}

as_list_of <- function(x, ...) list_of(!!!x, ...)

`[.vctrs_list_of` <- function(x, i) vec_slice(x, i)

as.list.vctrs_list_of <- function(x, ...) vec_data(x)

.elementType <- function(type) {
  paste0(vec_ptype_abbr(type), if (!is.null(dim(type))) sprintf("[,%d]", ncol(type)))
}

vec_ptype_abbr.vctrs_list_of <- function(x, ...) paste0("list<", .elementType(attr(x, "ptype")), ">")

str.vctrs_list_of <- function(object, ..., indent.str = "", nest.lev = 0) {
  cat(" ", vec_ptype_abbr(object), " [1:", length(object), "] \n", sep = "")
  if (length(object) > 0L) {
    str(vec_data(object), no.list = TRUE, ..., indent.str = indent.str, nest.lev = nest.lev)
  }
  cat(indent.str, "@ ptype:", sep = "")
  str(attr(object, "ptype"), indent.str = paste(indent.str, ".."), nest.lev = nest.lev + 1)
}

.describeType <- function(type) {
  if (!is.data.frame(type)) return(vec_ptype_full(type))
  fields <- paste0("    ", format(names(type)), ": ", vapply(type, .describeType, ""), "\n", collapse = "")
  paste0("\n  ", class(type)[[1L]], "<\n", fields, "  >\n")
}

print.vctrs_list_of <- function(x, ...) {
  cat("<list_of<", .describeType(attr(x, "ptype")), ">[", length(x), "]>\n", sep = "")
  if (length(x) > 0L) print(vec_data(x))
  invisible(x)
}
