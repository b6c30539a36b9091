# The table of a plot's panels, and which rows of data each one shows.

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

.everyCombination <- function(values) {
  every <- function(column) if (is.factor(column)) factor(levels(column), levels(column)) else unique(column)
  Reduce(.crossed, lapply(names(values), function(name) .frameOf(lapply(values[name], every))))
}

# Adds the combinations in which some variables read "(all)".
.withTotals <- function(values, summed) {
  totals <- values
  for (name in summed) {
    levels <- union(levels(factor(values[[name]])), "(all)")
    values[[name]] <- factor(values[[name]], levels)
    totals[[name]] <- factor("(all)", levels)
  }
  .distinct(.bindRows(list(values, totals)))
}

# Where one layer has a factor, the others' values become factors too.
.alikeTypes <- function(frames) {
  factors <- unlist(lapply(frames, function(frame) names(Filter(is.factor, unclass(frame)))))
  lapply(frames, function(frame) .setAll(frame, lapply(unclass(frame)[factors], as.factor)))
}

# The sorted combinations of some variables that get a panel.
.combinations <- function(variables, sources, facet, elsewhere) {
  if (length(variables) == 0) return(.frame())
  sources <- Filter(Negate(.isEmpty), sources)
  values <- lapply(sources, .facetValues, variables = variables, elsewhere = elsewhere)
  whole <- lengths(values) == length(variables)
  if (!any(whole)) {
    .fail("At least one layer must contain all faceting variables: ", .quoted(names(variables)))
  }
  known <- .distinct(.bindRows(.alikeTypes(lapply(values[whole], .distinct))))
  if (!facet$drop) known <- .everyCombination(known)
  for (position in which(isTRUE(facet$margins) | names(known) %in% facet$margins)) {
    known <- .withTotals(known, names(known)[position:length(known)])
  }
  .rows(known, order(.rowRanks(known)))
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

.onePanel <- .frame(PANEL = factor(1L), ROW = 1L, COL = 1L, SCALE_X = 1L, SCALE_Y = 1L, COORD = 1L)

.layOutPanels <- function(facet, sources) {
  if (facet$kind == "null") return(.onePanel)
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
  combination <- if (length(values) == 0) rep(1L, nrow(data)) else .rowRanks(values)
  examples <- lapply(.firstOfEach(values, combination), as.character)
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
  totals <- .rowRanks(lapply(layout, function(column) column %in% "(all)"))
  hasAllVariables <- length(values) == length(c(facet$rows, facet$columns))
  sequence <- order(totals[panels], if (hasAllVariables) unlist(members) else panels)
  list(rows = unlist(members)[sequence], panel = layout$PANEL[panels[sequence]])
}
