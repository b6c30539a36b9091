# str: a heading for each object, then a line for each of its parts and attributes.
# The previews of atomic vectors are in structure-preview.R.

strOptions <- function(strict.width = "no", digits.d = 3L, vec.len = 4L, list.len = 99L, deparse.lines = NULL,
                       drop.deparse.attr = TRUE,
                       formatNum = function(x, ...) format(x, trim = TRUE, drop0trailing = TRUE, ...)) {
  list(
    strict.width = strict.width, digits.d = digits.d, vec.len = vec.len, list.len = list.len,
    deparse.lines = deparse.lines, drop.deparse.attr = drop.deparse.attr, formatNum = formatNum
  )
}

str <- function(object, ...) UseMethod("str")

str.default <- function(object, max.level = NA, vec.len = defaults$vec.len, digits.d = defaults$digits.d,
                        nchar.max = 128, give.attr = TRUE, drop.deparse.attr = defaults$drop.deparse.attr,
                        give.head = TRUE, give.length = give.head, width = getOption("width"), nest.lev = 0,
                        indent.str = paste(rep.int(" ", max(0, nest.lev + 1)), collapse = ".."),
                        comp.str = "$ ", no.list = FALSE, envir = baseenv(),
                        strict.width = defaults$strict.width, formatNum = defaults$formatNum,
                        list.len = defaults$list.len, deparse.lines = defaults$deparse.lines, ...) {
  defaults <- getOption("str") %||% strOptions()
  style <- list(
    max.level = max.level, vec.len = vec.len, digits.d = digits.d, nchar.max = nchar.max,
    give.attr = give.attr, give.head = give.head, give.length = give.length, width = width,
    nest.lev = nest.lev, indent.str = indent.str, formatNum = formatNum, list.len = list.len,
    deparse.lines = deparse.lines, drop.deparse.attr = drop.deparse.attr, strict.width = "no"
  )
  fill_line <- missing(vec.len)
  strict.width <- match.arg(strict.width, c("no", "cut", "wrap"))
  if (strict.width == "no") {
    .describe(object, style, comp.str, no.list, fill_line)
  } else {
    lines <- capture.output(.describe(object, style, comp.str, no.list, fill_line))
    writeLines(.fitLines(lines, width, strict.width))
  }
  invisible()
}

.fitLines <- function(lines, width, method) {
  if (method == "wrap") lines <- strwrap(lines, width = width, exdent = 3L)
  long <- nchar(lines) > width
  cut <- substr(lines[long], 1L, width - 2L)
  open_quote <- nchar(gsub("[^\"]", "", cut)) %% 2L == 1L
  cut[open_quote] <- paste0(substr(cut[open_quote], 1L, width - 3L), "\"")
  replace(lines, long, paste0(cut, ".."))
}

.describe <- function(object, style, marker, no_heading, fill_line) {
  if (isS4(object) && !is.function(object)) return(.describeSlots(object, style))
  hidden <- "names"
  if (is.null(object)) {
    cat(" NULL\n")
  } else if (is.list(object)) {
    hidden <- c(hidden, .describeList(object, style, marker, no_heading))
  } else if (is.atomic(object)) {
    hidden <- c("class", "dim", "tsp", if (is.factor(object)) "levels")
    cat(.vectorHeading(object, style), .vectorPreview(object, style, fill_line), "\n", sep = "")
  } else {
    if (is.call(object)) hidden <- c(hidden, "class")
    cat(.codeLine(object, style), "\n", sep = "")
    if (is.call(object) && is.object(object)) style$indent.str <- paste(style$indent.str, "..")
  }
  if (!style$give.attr) return(invisible())
  shown <- attributes(object)
  for (name in setdiff(names(shown), hidden)) {
    cat(style$indent.str, "- attr(*, \"", name, "\")=", sep = "")
    .describePart(shown[[name]], replace(style, "give.length", TRUE))
  }
}

.describePart <- function(part, style) {
  style$indent.str <- paste(style$indent.str, "..")
  style$nest.lev <- style$nest.lev + 1
  # `part` may be the empty symbol, which as an argument would count as left out.
  do.call(function(...) str(part, ...), style, quote = TRUE)
}

.describeParts <- function(parts, style, marker) {
  if (isTRUE(style$nest.lev >= style$max.level)) return(invisible())
  labels <- format(names(parts) %||% character(length(parts)))
  for (index in seq_len(min(length(parts), style$list.len))) {
    cat(style$indent.str, marker, labels[index], ":", sep = "")
    .describePart(parts[[index]], style)
  }
  if (length(parts) > style$list.len) cat(style$indent.str, " [list output truncated]\n", sep = "")
}

.classPrefix <- function(classes) {
  paste0(if (length(classes) > 1L) "Classes " else "Class ", paste0("'", classes, "'", collapse = ", "), " ")
}

# Returns the names of the attributes that the heading has made plain.
.describeList <- function(object, style, marker, no_heading) {
  parts <- unclass(object)
  # The elements of some classes, such as versions, are objects of that class again.
  is_hidden <- is.object(object) && length(parts) > 0L && !is.data.frame(object) &&
    identical(oldClass(tryCatch(object[[1L]], error = function(condition) NULL)), oldClass(object)) &&
    !identical(oldClass(parts[[1L]]), oldClass(object))
  heading <- if (length(parts) == 0L) {
    paste0(if (!is.null(names(parts))) " Named", " list()")
  } else if (is_hidden) {
    paste(.classPrefix(class(object)), "hidden list of", length(parts))
  } else {
    paste(if (is.pairlist(object)) "Dotted pair list of" else "List of", length(parts))
  }
  if (!no_heading) writeLines(heading)
  .describeParts(parts, style, marker)
  c(if (is_hidden) "class", if (is.data.frame(object)) c("class", "row.names"))
}

.describeSlots <- function(object, style) {
  slots <- attributes(object)
  slots$class <- NULL
  slots[vapply(slots, identical, NA, as.name("\001NULL\001"))] <- list(NULL)
  if (typeof(object) != "S4") {
    slots <- c(list(.Data = asS4(`attributes<-`(object, NULL), FALSE, FALSE)), slots)
  }
  count <- sprintf(ngettext(length(slots), "%d slot", "%d slots"), length(slots))
  package <- attr(class(object), "package") %||% ""
  cat(sprintf("Formal class '%s' [package \"%s\"] with %s\n", class(object)[1L], package, count))
  style$indent.str <- paste(style$indent.str, "..")
  .describeParts(slots, style, "@ ")
}

.codeLine <- function(object, style) {
  if (is.function(object)) {
    header <- deparse(args(object) %||% function(...) NULL)
    return(paste0(paste(header[-length(header)], collapse = "\n"), " "))
  }
  prefix <- if (is.object(object)) .classPrefix(class(object))
  if (is.symbol(object)) return(paste0(" symbol ", as.character(object)))
  if (is.expression(object)) {
    most <- round(0.75 * style$vec.len)
    cut <- length(object) > 1.5 * most
    return(paste0("  ", deparse1(if (cut) object[seq_len(most)] else object), if (cut) " ..."))
  }
  if (!is.call(object)) return(paste0(prefix, format.default(object), " "))
  bare <- if (style$drop.deparse.attr) `attributes<-`(object, NULL) else object
  lines <- deparse(bare, min(500L, max(20L, style$width - 10L)), nlines = style$deparse.lines %||% -1L)
  code <- paste(lines, collapse = " ")
  if (identical(object[[1L]], quote(`{`)) && length(lines) > 2L) {
    code <- paste0("{  ", paste(trimws(lines[-c(1L, length(lines))]), collapse = "; "), " }")
  }
  paste0(prefix, if (mode(object) == "(") " language, mode \"(\": " else " language ", .shorten(code, style))
}

str.data.frame <- function(object, ..., give.length = FALSE) {
  others <- setdiff(class(object), "data.frame")
  if (length(others) > 0L) cat("Classes", paste(sQuote(others), collapse = ", "), "and ")
  variables <- sprintf(ngettext(length(object), "%d variable", "%d variables"), length(object))
  cat("'data.frame':\t", nrow(object), " obs. of  ", variables, if (length(object) > 0L) ":", "\n", sep = "")
  if ("nest.lev" %in% ...names() && missing(give.length)) give.length <- TRUE
  arguments <- list(...)
  arguments$no.list <- TRUE
  do.call(str.default, c(list(object, give.length = give.length), arguments), quote = TRUE)
}

str.POSIXt <- function(object, ..., give.length = TRUE, give.head = TRUE) {
  count <- length(object)
  if (count == 0L) return(str.default(object, ..., give.length = give.length, give.head = give.head))
  arguments <- list(...)
  cat(" ", class(object)[1L], if (give.length) sprintf("[1:%d]", count), ", format: ", sep = "")
  texts <- unname(format(object[seq_len(min(count, 1000L))]))
  # GNU R shows two dates of a vector that lies inside something else.
  if (!is.null(arguments$nest.lev)) arguments$vec.len <- 2L
  do.call(str.default, c(list(texts, give.head = FALSE), arguments), quote = TRUE)
}

str.Date <- str.POSIXt

ls.str <- function(pos = -1, name, envir, all.names = FALSE, pattern, mode = "any") {
  if (missing(envir)) envir <- if (identical(pos, -1)) parent.frame() else as.environment(pos)
  if (!missing(name)) envir <- as.environment(name)
  names <- ls(envir, all.names = all.names)
  if (!missing(pattern)) names <- grep(pattern, names, value = TRUE)
  wanted <- vapply(names, exists, NA, envir = envir, mode = mode, inherits = FALSE)
  structure(names[wanted], envir = envir, mode = mode, class = "ls_str")
}

lsf.str <- function(pos = -1, envir, ...) {
  if (missing(envir)) envir <- if (identical(pos, -1)) parent.frame() else as.environment(pos)
  ls.str(envir = envir, mode = "function", ...)
}

print.ls_str <- function(x, max.level = 1, give.attr = FALSE, ..., digits = 3L) {
  for (name in x) {
    cat(name, ": ")
    str(get(name, attr(x, "envir")), max.level = max.level, give.attr = give.attr, digits.d = digits, ...)
  }
  invisible(x)
}
