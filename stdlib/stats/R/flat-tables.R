# Flat contingency tables: an array laid out as a matrix, with several variables on each side.

ftable <- function(x, ...) UseMethod("ftable")

ftable.default <- function(..., exclude = c(NA, NaN), row.vars = NULL, col.vars = NULL) {
  if (...length() == 0L) stop("nothing to tabulate")
  cells <- if (is.array(..1)) ..1 else table(..., exclude = exclude)
  if (inherits(cells, "ftable")) cells <- as.table(cells)
  labels <- dimnames(provideDimnames(cells))
  if (is.null(names(labels))) names(labels) <- character(length(labels))
  axes <- seq_along(labels)
  rows <- .axesNamed(row.vars, labels, "row.vars")
  columns <- .axesNamed(col.vars, labels, "col.vars")
  if (is.null(rows) && is.null(columns)) columns <- length(labels)
  if (is.null(rows)) rows <- setdiff(axes, columns)
  if (is.null(columns)) columns <- setdiff(axes, rows)
  # The last variable of each side varies fastest.
  layout <- c(rev(rows), rev(columns))
  flat <- if (length(layout) < length(axes)) marginSums(unclass(cells), layout) else aperm(cells, layout)
  extents <- lengths(labels)
  structure(as.vector(flat), dim = c(prod(extents[rows]), prod(extents[columns])),
            class = "ftable", row.vars = labels[rows], col.vars = labels[columns])
}

.axesNamed <- function(variables, labels, argument) {
  axes <- if (is.character(variables)) pmatch(variables, names(labels)) else variables
  if (!all(axes %in% seq_along(labels))) stop("incorrect specification for '", argument, "'", call. = FALSE)
  axes
}

ftable.formula <- function(formula, data = NULL, subset, na.action, ...) {
  if (length(formula) != 3L) stop("'formula' must have both left and right hand sides")
  sides <- lapply(list(formula[[3L]], formula[[2L]]), all.vars)
  dotted <- vapply(sides, function(side) "." %in% side, NA)
  if (all(dotted)) stop("'formula' has '.' in both left and right hand sides")
  if (!is.array(data)) {
    terms <- if (any(dotted)) "." else paste0("`", unlist(sides), "`")
    variables <- reformulate(terms, env = environment(formula))
    if (missing(na.action)) na.action <- na.omit
    data <- table(.frameFor(variables, data, if (!missing(subset)) substitute(subset), na.action))
  }
  sides[dotted] <- list(NULL)
  ftable.default(data, row.vars = sides[[1L]], col.vars = sides[[2L]], ...)
}

as.table.ftable <- function(x, ...) {
  rows <- attr(x, "row.vars")
  columns <- attr(x, "col.vars")
  labels <- c(rev(rows), rev(columns))
  cells <- array(as.vector(x), lengths(labels), labels)
  structure(aperm(cells, c(rev(seq_along(rows)), length(rows) + rev(seq_along(columns)))), class = "table")
}

as.data.frame.ftable <- function(x, row.names = NULL, optional = FALSE, ...) as.data.frame(as.table(x))

as.matrix.ftable <- function(x, sep = "_", ...) {
  sides <- list(attr(x, "row.vars"), attr(x, "col.vars"))
  labels <- lapply(sides, function(side) do.call(paste, c(unname(rev(expand.grid(rev(side)))), sep = sep)))
  names(labels) <- vapply(sides, function(side) paste(names(side), collapse = sep), "")
  matrix(as.vector(x), nrow(x), ncol(x), dimnames = labels)
}

# A column for each variable, with a label only where its level changes.
.stubLabels <- function(variables, quoted) {
  extents <- lengths(variables)
  stub <- matrix("", prod(extents), length(variables))
  for (position in seq_along(variables)) {
    starts <- seq.int(1L, nrow(stub), by = prod(extents[-seq_len(position)]))
    stub[starts, position] <- quoted(variables[[position]])
  }
  stub
}

format.ftable <- function(x, quote = TRUE, digits = getOption("digits"),
                          method = c("non.compact", "row.compact", "col.compact", "compact"), lsep = " | ",
                          justify = c("left", "right"), ...) {
  method <- match.arg(method)
  quoted <- function(text) if (quote && length(text)) paste0("\"", text, "\"") else paste0(text)
  rows <- attr(x, "row.vars")
  columns <- attr(x, "col.vars")
  titleRow <- method %in% c("non.compact", "col.compact") || length(columns) == 0L
  titleColumn <- method %in% c("non.compact", "row.compact") || length(rows) == 0L
  corner <- matrix("", length(columns) + titleRow, length(rows) + titleColumn)
  corner[nrow(corner), seq_along(rows)] <- quoted(names(rows))
  shared <- corner[seq_along(columns), ncol(corner)]
  shared[nzchar(shared)] <- paste0(shared[nzchar(shared)], lsep)
  corner[seq_along(columns), ncol(corner)] <- paste0(shared, quoted(names(columns)))
  left <- rbind(corner, cbind(.stubLabels(rows, quoted), if (titleColumn) ""))
  counts <- matrix(format(as.vector(x), digits = digits, ...), nrow(x))
  right <- rbind(t(.stubLabels(columns, quoted)), if (titleRow) "", counts)
  justify <- rep_len(justify, 2L)
  aligned <- function(cells, side) apply(cells, 2L, format, justify = side)
  matrix(c(aligned(left, justify[1L]), aligned(right, justify[2L])), nrow(left))
}

write.ftable <- function(x, file = "", quote = TRUE, append = FALSE, digits = getOption("digits"), sep = " ",
                         ...) {
  lines <- apply(format(x, quote = quote, digits = digits, ...), 1L, paste, collapse = sep)
  cat(paste0(lines, "\n"), file = file, append = append, sep = "")
  invisible(x)
}

print.ftable <- function(x, digits = getOption("digits"), ...) {
  write.ftable(x, quote = FALSE, digits = digits, ...)
}

read.ftable <- function(file, sep = "", quote = "\"", row.var.names, col.vars, skip = 0) {
  text <- readLines(file)
  text <- text[seq_along(text) > skip & grepl("\\S", text)]
  lines <- lapply(text, function(line) scan(text = line, what = "", sep = sep, quote = quote, quiet = TRUE))
  if (missing(row.var.names) || missing(col.vars)) {
    # The row variables are named on the first line at the margin; the column variables are above.
    title <- which.min(regexpr("\\S", text))
    if (title == 1L) stop("'row.var.names' missing")
    row.var.names <- lines[[title]]
    headers <- lines[seq_len(title - 1L)]
    lines <- lines[-seq_len(title)]
    if (length(headers[[1L]]) == 1L) {
      # A lone column variable may have its levels beside the row variables' names.
      width <- min(lengths(lines)) - 1L
      headers[[1L]] <- c(headers[[1L]], tail(row.var.names, width))
      row.var.names <- head(row.var.names, -width)
    }
    col.vars <- setNames(lapply(headers, function(header) unique(header[-1L])), vapply(headers, `[`, "", 1L))
  }
  width <- prod(lengths(col.vars))
  # A line leaves out the labels that are the same as on the line before.
  labelOf <- function(line, depth) if (length(line) >= width + depth) rev(line)[width + depth]
  labelsAt <- function(depth) unique(unlist(lapply(lines, labelOf, depth)))
  row.vars <- lapply(rev(seq_along(row.var.names)), labelsAt)
  counts <- as.numeric(unlist(lapply(lines, tail, width)))
  structure(matrix(counts, ncol = width, byrow = TRUE), row.vars = setNames(row.vars, row.var.names),
            col.vars = col.vars, class = "ftable")
}
