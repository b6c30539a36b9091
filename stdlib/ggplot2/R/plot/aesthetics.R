.xAesthetics <- c(
  "x", "xmin", "xmax", "xend", "xintercept", "xmin_final", "xmax_final", "xlower", "xmiddle", "xupper", "x0"
)
.yAesthetics <- c(
  "y", "ymin", "ymax", "yend", "yintercept", "ymin_final", "ymax_final", "lower", "middle", "upper", "y0"
)

.baseNames <- c(
  col = "colour", pch = "shape", cex = "size", lty = "linetype", lwd = "linewidth", srt = "angle",
  adj = "hjust", bg = "fill", fg = "colour", min = "ymin", max = "ymax"
)

standardise_aes_names <- function(x) {
  x <- sub("color", "colour", x, fixed = TRUE)
  old <- x %in% names(.baseNames)
  replace(x, old, .baseNames[x[old]])
}

.standardised <- function(x) {
  if (length(x) > 0) names(x) <- standardise_aes_names(names2(x))
  x
}

# The scale that an aesthetic belongs to.
.family <- function(names) {
  names[names %in% .xAesthetics] <- "x"
  replace(names, names %in% .yAesthetics, "y")
}

.mapping <- function(parts) {
  bare <- lapply(unclass(parts), function(part) {
    if (is_quosure(part) && !is.language(quo_get_expr(part))) quo_get_expr(part) else part
  })
  structure(.standardised(bare), class = c("ggplot2::mapping", "uneval", "gg", "S7_object"))
}

aes <- function(x, y, ...) .mapping(Filter(Negate(quo_is_missing), unclass(enquos(x = x, y = y, ...))))

aes_ <- function(x, y, ...) .mappingFrom(x, y, list(...), identity, parent.frame())
aes_q <- aes_

aes_string <- function(x, y, ...) {
  read <- function(part) if (is.character(part) && length(part) == 1) str2lang(part) else part
  .mappingFrom(x, y, list(...), read, parent.frame())
}

aes_all <- function(vars) do.call(aes_, lapply(setNames(nm = vars), as.name), TRUE, parent.frame())

.mappingFrom <- function(x, y, others, read, env) {
  parts <- lapply(c(if (!missing(x)) list(x = x), if (!missing(y)) list(y = y), others), read)
  .mapping(lapply(parts, function(part) if (is.language(part)) as_quosure(part, env) else part))
}

vars <- function(...) quos(...)
`[.uneval` <- function(x, i, ...) .mapping(unclass(x)[i])

print.uneval <- function(x, ...) {
  shown <- vapply(x, function(part) {
    if (is.language(part)) paste0("`", as_label(part), "`") else deparse1(part)
  }, "")
  lines <- paste0("* ", format(paste0("`", names(x), "`")), " -> ", shown)
  writeLines(c("Aesthetic mapping: ", if (length(x) == 0) "<empty>" else lines))
  invisible(x)
}

after_stat <- function(x) x
after_scale <- after_stat
from_theme <- after_stat
stat <- after_stat
stage <- function(start = NULL, after_stat = NULL, after_scale = NULL) start

.stageMarkers <- c(after_stat = "stat", stat = "stat", after_scale = "scale", from_theme = "scale")
.dottedName <- "^\\.\\.([a-zA-Z._]+)\\.\\.$"
.calledName <- function(code) sub("^ggplot2::", "", deparse(code[[1]])[1])

# When an expression is evaluated: at the "start", after the "stat" or after the "scale".
.stageOf <- function(code) {
  if (is.name(code) && grepl(.dottedName, as.character(code))) return("stat")
  if (!is.call(code)) return("start")
  marked <- .stageMarkers[.calledName(code)]
  if (!is.na(marked)) return(marked[[1]])
  c(setdiff(vapply(as.list(unclass(code))[-1], .stageOf, ""), "start"), "start")[1]
}

.unmarked <- function(code) {
  if (is.name(code) && grepl(.dottedName, as.character(code))) {
    return(as.name(sub(.dottedName, "\\1", as.character(code))))
  }
  if (!is.call(code) || .stageOf(code) == "start") return(code)
  if (.calledName(code) %in% names(.stageMarkers)) return(.unmarked(code[[2]]))
  as.call(lapply(as.list(unclass(code)), .unmarked))
}

# A mapping as three lists, one for each stage.
.byStage <- function(mapping) {
  stages <- list(start = list(), stat = list(), scale = list())
  for (name in names(mapping)) {
    part <- mapping[[name]]
    if (!is_quosure(part)) {
      stages$start[[name]] <- part
      next
    }
    code <- quo_get_expr(part)
    if (is.call(code) && .calledName(code) == "stage") {
      steps <- as.list(match.call(stage, code))[-1]
      names(steps) <- sub("after_", "", names(steps))
    } else {
      steps <- setNames(list(.unmarked(code)), .stageOf(code))
    }
    for (when in names(steps)) stages[[when]][[name]] <- quo_set_expr(part, steps[[when]])
  }
  stages
}

.labelOf <- function(part, name, data) {
  if (!is.language(part)) return(name)
  code <- quo_squash(part)
  if (is.call(code) && .calledName(code) %in% c("[[", "$") && identical(code[[2]], quote(.data))) {
    return(as.character(if (.calledName(code) == "$") code[[3]] else eval(code[[3]], get_env(part))))
  }
  if (is.name(code)) return(attr(.subset2(data, as.character(code)), "label", TRUE) %||% as.character(code))
  lines <- deparse(code, 60)
  paste0(lines[1], if (length(lines) > 1) "...")
}

# Numbers with units or a time base are plotted as they are, except for times of day.
.isQuantity <- function(column) inherits(column, c("ts", "difftime")) && !inherits(column, "hms")

# The columns that a mapping gives in `data`.
.evaluate <- function(mapping, data, layer) {
  explain <- function(error) {
    abort(sprintf("Problem while computing aesthetics in `%s()`.", layer$name), parent = error, call = NULL)
  }
  columns <- .withoutNulls(withCallingHandlers(lapply(mapping, eval_tidy, data = data), error = explain))
  invalid <- !vapply(columns, function(column) is.atomic(column) || is.list(column), NA)
  if (any(invalid)) {
    .fail(
      "Aesthetics are not valid data columns in `", layer$name, "()`: ", .quoted(names(columns)[invalid]),
      ".\nDid you mistype the name of a data column or forget to add `after_stat()`?"
    )
  }
  lapply(columns, function(column) {
    if (inherits(column, "POSIXlt")) return(as.POSIXct(column))
    if (is.array(column) || .isQuantity(column)) as.vector(column) else unname(column)
  })
}

.checkLengths <- function(columns, count) {
  wrong <- names(columns)[!lengths(columns) %in% c(1, count)]
  if (length(wrong) == 0) return(invisible())
  .fail(
    "Aesthetics must be either length 1 or the same as the data (", count, ").\n",
    "Fix the following mappings: ", .quoted(wrong), "."
  )
}

.swapAxes <- function(names) {
  index <- match(names, c(.xAesthetics, .yAesthetics))
  replace(names, !is.na(index), c(.yAesthetics, .xAesthetics)[index[!is.na(index)]])
}

flip_data <- function(data, flip = NULL) {
  if (flip %||% any(data[["flipped_aes"]])) names(data) <- .swapAxes(names(data))
  data
}
