# Common types, and conversions that lose nothing.

obj_is_list <- function(x) is.list(x) && (!is.object(x) || inherits(x, "list") || identical(class(x), "AsIs"))
vec_is_list <- obj_is_list
vec_is <- function(x) obj_is_vector(x)
vec_ptype <- function(x) vec_take(x, integer())

vec_data <- function(x) {
  if (is.data.frame(x)) new_data_frame(x, nrow(x)) else `attributes<-`(x, list(names = names(x)))
}

# A logical vector of nothing but NA takes on any type.
.isUnspecified <- function(x) {
  is.logical(x) &&
    (inherits(x, "vctrs_unspecified") || (is.null(attributes(x)) && length(x) > 0L && all(is.na(x))))
}

.unspecified <- structure(logical(), class = "vctrs_unspecified")
.numberTypes <- c("logical", "integer", "double", "complex")

.kindOf <- function(x) {
  if (!is.object(x)) return(typeof(x))
  if (is.data.frame(x)) return("data.frame")
  if (is.factor(x)) return("factor")
  if (inherits(x, "POSIXt")) return("POSIXct")
  if (obj_is_list(x)) return("list")
  if (inherits(x, "glue")) return("character")
  setdiff(oldClass(x), c("AsIs", "table", "ts"))[1L] %|% typeof(x)
}

.abbreviations <- c(
  logical = "lgl", integer = "int", double = "dbl", character = "chr", complex = "cpl", closure = "fn",
  builtin = "fn", special = "fn", environment = "env", symbol = "sym", expression = "expression"
)

.classAbbreviations <- c(
  ordered = "ord", factor = "fct", Date = "date", POSIXct = "dttm", POSIXlt = "dttm", hms = "time",
  difftime = "drtn", tbl_df = "tibble", data.frame = "df", grouped_df = "gropd_df", rowwise_df = "rowws_df"
)

vec_ptype_abbr <- function(x, ...) UseMethod("vec_ptype_abbr")

vec_ptype_abbr.default <- function(x, ...) {
  if (!is.object(x)) return(unname(.abbreviations[typeof(x)]) %|% typeof(x))
  name <- class(x)[[1L]]
  unname(.classAbbreviations[name]) %|% if (obj_is_vector(x)) unname(abbreviate(name, 8L)) else name
}

vec_ptype_abbr.AsIs <- function(x, ...) {
  oldClass(x) <- setdiff(oldClass(x), "AsIs")
  paste0("I<", vec_ptype_abbr(x), ">")
}

vec_ptype_full <- function(x, ...) {
  switch(.kindOf(x), Date = "date", POSIXct = "datetime", difftime = "duration", .kindOf(x))
}

.commonFrame <- function(x, y) {
  labels <- union(names(x), names(y))
  columns <- lapply(set_names(labels), function(name) {
    .commonType(.subset2(x, name), .subset2(y, name), paste0(c("..1$", "..2$"), name))
  })
  isTibble <- inherits(x, "tbl_df") || inherits(y, "tbl_df")
  new_data_frame(columns, 0L, class = if (isTibble) c("tbl_df", "tbl"))
}

.commonType <- function(x, y, labels = c("..1", "..2")) {
  if (is.null(y) || .isUnspecified(y)) {
    if (is.null(x) && is.null(y)) return(NULL)
    return(if (is.null(x) || .isUnspecified(x)) .unspecified else vec_ptype(x))
  }
  if (is.null(x) || .isUnspecified(x)) return(vec_ptype(y))
  kinds <- c(.kindOf(x), .kindOf(y))
  if (kinds[[1L]] == kinds[[2L]]) {
    return(switch(kinds[[1L]],
      data.frame = .commonFrame(x, y),
      factor = factor(character(), union(levels(x), levels(y)), exclude = NULL, ordered = is.ordered(x)),
      list = if (identical(attr(x, "ptype"), attr(y, "ptype"))) vec_ptype(x) else list(),
      character = if (is.object(x)) vec_ptype(y) else vec_ptype(x),
      difftime = if (units(x) == units(y)) vec_ptype(x) else as.difftime(numeric(), units = "secs"),
      vec_ptype(x)
    ))
  }
  if (all(kinds %in% .numberTypes)) return(vector(.numberTypes[[max(match(kinds, .numberTypes))]]))
  if (all(kinds %in% c("factor", "character"))) return(character())
  if (all(kinds %in% c("Date", "POSIXct"))) return(vec_ptype(if (kinds[[1L]] == "Date") y else x))
  types <- c(vec_ptype_full(x), vec_ptype_full(y))
  problem <- sprintf("Can't combine `%s` <%s> and `%s` <%s>.", labels[1L], types[1L], labels[2L], types[2L])
  abort(problem, "vctrs_error_incompatible_type", call = NULL)
}

vec_ptype2 <- function(x, y) .commonType(x, y, c("x", "y"))

.commonTypeOf <- function(values) {
  labels <- ifelse(have_name(values), names2(values), paste0("..", seq_along(values)))
  type <- NULL
  for (index in seq_along(values)) type <- .commonType(type, values[[index]], labels[c(1L, index)])
  type
}

.finalType <- function(type) {
  if (is.data.frame(type)) return(`attributes<-`(lapply(type, .finalType), attributes(type)))
  if (inherits(type, "vctrs_unspecified")) logical() else type
}

vec_ptype_common <- function(..., .ptype = NULL) vec_ptype(.ptype) %||% .finalType(.commonTypeOf(list2(...)))

.failCast <- function(x, to, label, reason = "") {
  problem <- sprintf(
    "Can't convert `%s` <%s> to <%s>%s.", label, vec_ptype_full(x), vec_ptype_full(to), reason
  )
  abort(problem, "vctrs_error_cast", call = NULL)
}

.castFrame <- function(x, to) {
  columns <- lapply(set_names(names(to)), function(name) {
    if (name %in% names(x)) vec_cast(x[[name]], to[[name]], x_arg = name) else vec_init(to[[name]], nrow(x))
  })
  new_data_frame(columns, nrow(x), class = if (inherits(to, "tbl_df")) c("tbl_df", "tbl"))
}

.castFactor <- function(x, to, label) {
  if (length(levels(to)) == 0L) return(as.factor(x))
  codes <- match(as.character(x), levels(to))
  if (any(is.na(codes) & !is.na(x))) .failCast(x, to, label, " due to loss of generality")
  structure(codes, names = names(x), levels = levels(to), class = class(to))
}

vec_cast <- function(x, to, x_arg = "x") {
  if (is.null(x) || is.null(to)) return(x)
  if (!is.object(x) && !is.object(to) && typeof(x) == typeof(to)) return(x)
  if (.isUnspecified(x)) return(vec_init(to, length(x)))
  if (is.factor(x) && identical(attributes(x), attributes(to))) return(x)
  from <- .kindOf(x)
  kind <- .kindOf(to)
  if (from %in% .numberTypes && kind %in% .numberTypes) {
    converted <- suppressWarnings(`storage.mode<-`(unclass(x), kind))
    if (any(converted != x, na.rm = TRUE)) .failCast(x, to, x_arg, " due to loss of precision")
    return(converted)
  }
  if (from %in% c("factor", "character") && kind == "character") return(set_names(as.character(x), names(x)))
  if (from %in% c("factor", "character") && kind == "factor") return(.castFactor(x, to, x_arg))
  if (from %in% c("Date", "POSIXct") && kind == "POSIXct") {
    zone <- attr(to, "tzone")[1L] %||% ""
    return(.POSIXct(as.numeric(as.POSIXct(if (from == "Date") format(x) else x, tz = zone)), zone))
  }
  if (from != kind) .failCast(x, to, x_arg)
  switch(kind, data.frame = .castFrame(x, to), difftime = `units<-`(x, units(to)), x)
}

vec_cast_common <- function(..., .to = NULL) {
  values <- list2(...)
  lapply(values, vec_cast, vec_ptype(.to) %||% .finalType(.commonTypeOf(values)))
}
