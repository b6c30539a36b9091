# Prototype objects, with which users write stats of their own.

ggproto <- function(`_class` = NULL, `_inherit` = NULL, ...) {
  if (!is.null(`_inherit`) && !is.environment(`_inherit`)) .fail("`_inherit` must be a <ggproto> object.")
  object <- list2env(list(...), parent = `_inherit` %||% emptyenv())
  structure(object, class = c(`_class`, if (is.null(`_inherit`)) c("ggproto", "gg") else class(`_inherit`)))
}

is_ggproto <- .isClass("ggproto")
is.ggproto <- is_ggproto

.bound <- function(member, self) {
  if (!is.function(member) || !"self" %in% names(formals(member))) return(member)
  function(...) member(..., self = self)
}

`$.ggproto` <- function(x, name) .bound(get0(name, x), x)
ggproto_parent <- function(parent, self) structure(list(parent, self), class = "ggproto_parent")
`$.ggproto_parent` <- function(x, name) .bound(get0(name, .subset2(x, 1)), .subset2(x, 2))

Stat <- ggproto("Stat", NULL, required_aes = character(), default_aes = aes())

.fromPrototype <- function(object, kind) {
  if (kind != "stat") .fail("Rivet does not support geoms written with `ggproto()`.")
  whole <- !is.null(object$compute_panel)
  method <- if (whole) "compute_panel" else "compute_group"
  accepted <- setdiff(names(formals(get(method, object))), c("self", "data", "scales", "..."))
  compute <- function(data, scales, params) {
    do.call(.bound(get(method, object), object), c(list(data, scales), .withoutNulls(params[accepted])))
  }
  .stat(
    name = tolower(sub("^Stat", "stat_", class(object)[1])), required = object$required_aes,
    defaults = object$default_aes, parameters = sapply(accepted, function(name) NULL, simplify = FALSE),
    prepare = function(data, scales, params) {
      (object$setup_params %||% function(data, params) params)(data, params)
    },
    arrange = object$setup_data, perPanel = whole, compute = compute
  )
}
