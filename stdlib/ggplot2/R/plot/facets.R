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

# The variables that `data` can give. A name that is a column of another layer is not looked for elsewhere.
.facetValues <- function(variables, data, elsewhere) {
  usable <- Filter(function(variable) {
    wanted <- setdiff(all.vars(quo_squash(variable)), c(names(data), ".data"))
    !any(wanted %in% elsewhere) && all(vapply(wanted, exists, NA, get_env(variable)))
  }, variables)
  .frameOf(lapply(usable, eval_tidy, data), nrow(data))
}

.crossed <- function(left, right) {
  if (length(left) == 0 || length(right) == 0) return(if (length(left) == 0) right else left)
  .frameOf(c(
    .rows(left, rep(seq_len(nrow(left)), each = nrow(right))),
    .rows(right, rep(seq_len(nrow(right)), nrow(left)))
  ))
}

# The sorted combinations of some variables that get a panel.
.combinations <- function(variables, sources, facet, elsewhere) {
  if (length(variables) == 0) return(.frame())
  values <- lapply(
    Filter(Negate(.isEmpty), sources), .facetValues, variables = variables, elsewhere = elsewhere
  )
  whole <- lengths(values) == length(variables)
  if (!any(whole)) {
    .fail("At least one layer must contain all faceting variables: ", .quoted(names(variables)))
  }
  known <- .distinct(.bindRows(.alikeTypes(lapply(values[whole], .distinct))))
  if (!facet$drop) {
    every <- function(column) {
      if (is.factor(column)) factor(levels(column), levels(column)) else unique(column)
    }
    known <- Reduce(.crossed, lapply(names(known), function(name) .frameOf(lapply(known[name], every))))
  }
  for (name in intersect(names(known), if (isTRUE(facet$margins)) names(known) else facet$margins)) {
    known[[name]] <- factor(known[[name]], union(levels(factor(known[[name]])), "(all)"))
    totals <- known
    totals[[name]][] <- "(all)"
    for (inner in names(known)[-seq_len(match(name, names(known)))]) {
      known[[inner]] <- factor(known[[inner]], union(levels(factor(known[[inner]])), "(all)"))
      totals[[inner]] <- factor("(all)", levels(known[[inner]]))
    }
    known <- .distinct(.bindRows(list(known, totals)))
  }
  .rows(known, order(.rowIds(known)))
}

# Where one layer has a factor, the others' values become factors too.
.alikeTypes <- function(frames) {
  factors <- unlist(lapply(frames, function(frame) names(Filter(is.factor, unclass(frame)))))
  lapply(
    frames, function(frame) .frameOf(.overlay(frame, lapply(unclass(frame)[factors], as.factor)))
  )
}

wrap_dims <- function(n, nrow = NULL, ncol = NULL) {
  if (is.null(nrow) && is.null(ncol)) return(rev(n2mfrow(n)))
  size <- c(nrow %||% ceiling(n / ncol), ncol %||% ceiling(n / nrow))
  if (prod(size) < n) {
    .fail("Need ", n, " panels, but together `nrow` and `ncol` only provide ", prod(size), ".")
  }
  size
}

# `dir` names the corner to start from; the edge that it names first is the one to move away from first.
.wrappedCells <- function(count, facet) {
  size <- wrap_dims(count, facet$nrow, facet$ncol)
  index <- seq_len(count) - 1L
  byRow <- grepl("^[lr]", facet$dir)
  if (!byRow && is.null(c(facet$nrow, facet$ncol))) size <- rev(size)
  row <- if (byRow) index %/% size[2] else index %% size[1]
  column <- if (byRow) index %% size[2] else index %/% size[1]
  list(
    ROW = as.integer(if (grepl("b", facet$dir)) size[1] - row else row + 1),
    COL = as.integer(if (grepl("r", facet$dir)) size[2] - column else column + 1)
  )
}

.layOutPanels <- function(facet, sources) {
  elsewhere <- unique(unlist(lapply(sources, names)))
  rows <- .combinations(facet$rows, sources, facet, elsewhere)
  columns <- .combinations(facet$columns, sources, facet, elsewhere)
  if (isFALSE(facet$as.table)) rows <- .rows(rows, rev(seq_len(nrow(rows))))
  values <- .crossed(rows, columns)
  panels <- seq_len(max(nrow(values), 1))
  across <- max(nrow(columns), 1L)
  wraps <- facet$kind == "wrap"
  cells <- if (wraps) {
    .wrappedCells(across, facet)
  } else {
    list(ROW = (panels - 1L) %/% across + 1L, COL = (panels - 1L) %% across + 1L)
  }
  scales <- list(
    SCALE_X = if (!facet$free[["x"]]) 1L else if (wraps) panels else cells$COL,
    SCALE_Y = if (!facet$free[["y"]]) 1L else if (wraps) panels else cells$ROW, COORD = 1L
  )
  structure(.frameOf(c(list(PANEL = factor(panels)), cells, values, scales)), elsewhere = elsewhere)
}

# The panel of each row. If some rows belong in several, `rows` says which row each entry is.
.assignPanels <- function(data, facet, layout) {
  if (facet$kind == "null" || .isEmpty(data)) return(list(panel = layout$PANEL[1]))
  values <- .facetValues(c(facet$rows, facet$columns), data, attr(layout, "elsewhere"))
  combination <- if (length(values) == 0) rep(1L, nrow(data)) else .rowIds(values)
  examples <- lapply(.rows(values, match(seq_len(max(combination)), combination)), as.character)
  matches <- matrix(TRUE, max(combination), nrow(layout))
  for (name in names(examples)) {
    wanted <- as.character(layout[[name]])
    matches <- matches & outer(examples[[name]], wanted, function(have, want) {
      (have == want | want == "(all)" | is.na(have) & is.na(want)) %in% TRUE
    })
  }
  if (all(rowSums(matches) == 1)) {
    return(list(panel = layout$PANEL[(matches %*% seq_len(nrow(layout)))[combination]]))
  }
  members <- lapply(seq_len(nrow(layout)), function(panel) which(matches[combination, panel]))
  panels <- rep(seq_along(members), lengths(members))
  totals <- .rowIds(lapply(layout, function(column) column %in% "(all)"))
  sequence <- order(
    totals[panels], if (length(values) == length(c(facet$rows, facet$columns))) unlist(members) else panels
  )
  list(rows = unlist(members)[sequence], panel = layout$PANEL[panels[sequence]])
}
