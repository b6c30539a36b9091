.facet <- function(kind, rows = list(), columns = list(), scales = "fixed", space = "fixed", axes = "margins",
                   axis.labels = "all", ...) {
  freed <- function(choice) {
    choice <- arg_match0(choice, c("fixed", "free_x", "free_y", "free"))
    c(x = choice %in% c("free", "free_x"), y = choice %in% c("free", "free_y"))
  }
  everywhere <- function(choice) c(x = choice %in% c("all", "all_x"), y = choice %in% c("all", "all_y"))
  parts <- list(
    kind = kind, rows = rows, columns = columns, free = freed(scales), space = freed(space),
    allAxes = everywhere(axes), allLabels = everywhere(axis.labels), ...
  )
  structure(parts, class = c("Facet", "gg"))
}

.termsOf <- function(code, env) {
  if (is.call(code) && .calledName(code) %in% c("+", "*", "~", "(")) {
    return(do.call(c, lapply(as.list(unclass(code))[-1], .termsOf, env)))
  }
  if (identical(code, quote(.))) list() else list(new_quosure(code, env))
}

.asFormulaIfOne <- function(x) {
  if (is.character(x) && length(x) == 1 && grepl("~", x, fixed = TRUE)) as.formula(x, globalenv()) else x
}

# Facetting variables as named quosures, from a formula, strings or `vars()`.
.facetVariables <- function(x) {
  if (is_mapping(x) || is_ggplot(x)) .fail("Please use `vars()` to supply facet variables.")
  x <- .asFormulaIfOne(x)
  if (is.character(x)) x <- do.call(c, lapply(x, function(text) .termsOf(str2lang(text), globalenv())))
  if (is.language(x)) x <- .termsOf(x, environment(x) %||% globalenv())
  x <- lapply(unclass(x), as_quosure, globalenv())
  labels <- vapply(x, .labelOf, "", "", NULL)
  setNames(x, ifelse(nzchar(names2(x)), names2(x), labels))
}

facet_null <- function(shrink = TRUE) .facet("null", shrink = shrink)

facet_wrap <- function(facets, nrow = NULL, ncol = NULL, scales = "fixed", space = "fixed", shrink = TRUE,
                       labeller = "label_value", as.table = TRUE, switch = NULL, drop = TRUE, dir = "h",
                       strip.position = "top", axes = "margins", axis.labels = "all") {
  variables <- .facetVariables(facets)
  if (length(variables) == 0) return(facet_null())
  if (!is.null(switch)) strip.position <- if (switch == "x") "bottom" else "left"
  if (nchar(dir) == 1) dir <- if (dir == "h") c("lb", "lt")[as.table + 1] else c("tr", "tl")[as.table + 1]
  if (space == "free_x") nrow <- 1
  if (space == "free_y") ncol <- 1
  .facet(
    "wrap", list(), variables, scales, space, axes, axis.labels, nrow = nrow, ncol = ncol, shrink = shrink,
    labeller = match.fun(labeller), drop = drop, dir = dir,
    sides = c(columns = arg_match0(strip.position, c("top", "bottom", "left", "right")))
  )
}

facet_grid <- function(rows = NULL, cols = NULL, scales = "fixed", space = "fixed", shrink = TRUE,
                       labeller = "label_value", as.table = TRUE, switch = NULL, drop = TRUE, margins = FALSE,
                       axes = "margins", axis.labels = "all", facets = rows) {
  rows <- .asFormulaIfOne(facets)
  if (inherits(rows, "formula")) {
    cols <- .termsOf(rows[[length(rows)]], environment(rows))
    rows <- if (length(rows) == 3) .termsOf(rows[[2]], environment(rows))
  }
  if (length(c(rows, cols)) == 0) return(facet_null())
  switched <- c("x", "y") %in% switch | identical(switch, "both")
  .facet(
    "grid", .facetVariables(rows), .facetVariables(cols), scales, space, axes, axis.labels, shrink = shrink,
    labeller = match.fun(labeller), as.table = as.table, drop = drop, margins = margins,
    sides = c(columns = if (switched[1]) "bottom" else "top", rows = if (switched[2]) "left" else "right")
  )
}
