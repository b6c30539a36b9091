# A labeller takes a data frame of facet values and gives a vector of labels for each line of a strip.

.asLabellerClass <- function(f) structure(f, class = c("function", "labeller"))
.joinedLines <- function(lines, multi_line, sep = ", ") {
  if (multi_line) lines else list(do.call(paste, c(unname(lines), sep = sep)))
}

label_value <- .asLabellerClass(function(labels, multi_line = TRUE) {
  .joinedLines(lapply(labels, as.character), multi_line)
})

label_both <- .asLabellerClass(function(labels, multi_line = TRUE, sep = ": ") {
  variables <- if (multi_line) names(labels) else toString(names(labels))
  unname(Map(paste, variables, label_value(labels, multi_line), sep = sep))
})

label_context <- .asLabellerClass(function(labels, multi_line = TRUE, sep = ": ") {
  if (length(labels) == 1) label_value(labels, multi_line) else label_both(labels, multi_line, sep)
})

label_parsed <- .asLabellerClass(function(labels, multi_line = TRUE) {
  lapply(label_value(labels, multi_line), function(text) {
    lapply(if (multi_line) text else paste0("list(", text, ")"), str2lang)
  })
})

label_wrap_gen <- function(width = 25, multi_line = TRUE) {
  .asLabellerClass(function(labels) lapply(label_value(labels, multi_line), label_wrap(width)))
}

label_bquote <- function(rows = NULL, cols = NULL, default = label_value) {
  templates <- list(rows = substitute(rows), cols = substitute(cols))
  env <- parent.frame()
  .asLabellerClass(function(labels) {
    template <- templates[[attr(labels, "type") %||% "cols"]]
    if (identical(attr(labels, "facet"), "wrap")) template <- template %||% templates$rows
    if (is.null(template)) return(default(labels))
    list(lapply(seq_len(nrow(labels)), function(row) {
      values <- lapply(.rows(labels, row), as.vector)
      do.call(bquote, list(template, list2env(values, parent = env)))
    }))
  })
}

as_labeller <- function(x, default = label_value, multi_line = TRUE) {
  if (inherits(x, "formula")) x <- as_function(x)
  force(default)
  .asLabellerClass(function(labels) {
    if (inherits(x, "labeller")) return(if (multi_line) x(labels) else x(labels, multi_line = FALSE))
    text <- lapply(labels, as.character)
    default(lapply(text, if (is.function(x)) x else function(values) unname(unlist(x)[values])))
  })
}

labeller <- function(..., .rows = NULL, .cols = NULL, .multi_line = TRUE, .default = label_value) {
  byVariable <- list2(...)
  .asLabellerClass(function(labels) {
    whole <- if (identical(attr(labels, "type"), "rows")) .rows else .cols
    lines <- lapply(names(labels), function(name) {
      as_labeller(byVariable[[name]] %||% whole %||% .default)(labels[name])[[1]]
    })
    .joinedLines(lines, .multi_line)
  })
}

.stripLabels <- function(facet, values) {
  type <- if (names(values)[1] %in% names(facet$rows)) "rows" else "cols"
  lines <- facet$labeller(structure(values, type = type, facet = facet$kind))
  lapply(lines, function(line) if (is.atomic(line)) paste(line) else as.expression(line))
}
