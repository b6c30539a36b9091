.eachNumber <- function(x) vapply(x, format, "", digits = 15)

format.Period <- function(x, ...) {
  fields <- .fields(x)
  text <- do.call(sprintf, c("%sy %sm %sd %sH %sM %sS", unname(lapply(fields, .eachNumber))))
  replace(sub("^(0[ymdHM] )+", "", text), is.na(fields$second), NA)
}

format.Duration <- function(x, ...) {
  seconds <- .seconds(x)
  units <- rev(.secondsPer[names(.secondsPer) != "month"])
  unit <- units[pmax(1, findInterval(abs(seconds), units))]
  estimate <- ifelse(unit > 1, paste0(" (~", round(seconds / unit, 2), " ", names(unit), "s)"), "")
  replace(sprintf("%ss%s", as.character(seconds), estimate), is.na(seconds), NA)
}

format.Interval <- function(x, ...) {
  text <- sprintf("%s--%s", format(int_start(x), usetz = TRUE), format(int_end(x), usetz = TRUE))
  replace(text, is.na(attr(x, "start")), "NA--NA")
}

.printSpan <- function(x, ...) {
  if (length(x) == 0) cat("<", class(x), "[0]>\n", sep = "") else print(format(x), quote = !is.interval(x))
  invisible(x)
}

.spanAsText <- function(x, ...) format(x)

.spanAsNumber <- function(x, units = "secs", ...) .lengthInSeconds(x) / .secondsPer[[.unitName(units)]]

# The vectors that run parallel to each other in a span.
.parallelParts <- function(x) {
  c(list(.seconds(x)), attributes(x)[base::intersect(names(attributes(x)), c(.periodUnits, "start"))])
}

# Applies `change` to each of those vectors in turn, taken from all the spans.
.overParts <- function(spans, change) {
  kind <- class(spans[[1]])
  convert <- switch(kind, Period = as.period, Duration = as.duration, Interval = as.interval)
  parts <- do.call(Map, c(list(change), lapply(unname(spans), function(span) .parallelParts(convert(span)))))
  do.call(.span, c(list(c(kind)), parts, if (kind == "Interval") list(tzone = tz(spans[[1]]))))
}

.subsetSpan <- function(x, i, ...) if (missing(i)) x else .overParts(list(x), function(part) part[i])

.assignInSpan <- function(x, i, ..., value) {
  .overParts(list(x, value), function(old, new) replace(old, i, new))
}

.combineSpans <- function(...) .overParts(Filter(Negate(is.null), list(...)), c)

.repeatSpan <- function(x, ...) x[rep(seq_along(x), ...)]

.uniqueSpans <- function(x, ...) x[!duplicated(format(x))]

.spanAsList <- function(x, ...) lapply(seq_along(x), function(position) x[position])

.spanAsFrame <- function(x, ..., nm = deparse1(substitute(x))) as.data.frame.vector(x, ..., nm = nm)

.spanSlot <- function(object, name) {
  if (name %in% c(".Data", "second")) .seconds(object) else attr(object, name)
}

.spanField <- function(x, name) .spanSlot(x, name)

.spanStructure <- function(object, ..., indent.str = " ") {
  slots <- c(.parallelParts(object), if (is.interval(object)) list(tzone = tz(object)))
  names(slots)[1] <- ".Data"
  noun <- ngettext(length(slots), "slot", "slots")
  cat(sprintf("Formal class '%s' [package \"lubridate\"] with %d %s\n", class(object), length(slots), noun))
  str(slots, no.list = TRUE, comp.str = "@ ", indent.str = paste(indent.str, ".."))
}

.spanSummary <- function(object, ...) {
  seconds <- summary(.lengthInSeconds(object)[!is.na(object)])
  restore <- if (is.period(object)) seconds_to_period else dseconds
  absent <- sum(is.na(object))
  c(setNames(format(restore(as.vector(seconds))), names(seconds)), "NA's" = if (absent > 0) absent)
}

.spanType <- function(x) c(class(x))

.prefersOwnMethod <- function(x, y, mx, my, cl, reverse) TRUE

.spanOperator <- function(e1, e2) .spanArithmetic(.Generic, e1, e2)

print.Period <- .printSpan
as.character.Period <- .spanAsText
as.double.Period <- .spanAsNumber
xtfrm.Period <- .spanAsNumber
`[.Period` <- .subsetSpan
`[[.Period` <- .subsetSpan
`[<-.Period` <- .assignInSpan
`[[<-.Period` <- .assignInSpan
c.Period <- .combineSpans
rep.Period <- .repeatSpan
unique.Period <- .uniqueSpans
as.list.Period <- .spanAsList
as.data.frame.Period <- .spanAsFrame
`@.Period` <- .spanSlot
`$.Period` <- .spanField
str.Period <- .spanStructure
summary.Period <- .spanSummary
type_sum.Period <- .spanType
chooseOpsMethod.Period <- .prefersOwnMethod
Ops.Period <- .spanOperator

print.Duration <- .printSpan
as.character.Duration <- .spanAsText
as.double.Duration <- .spanAsNumber
xtfrm.Duration <- .spanAsNumber
`[.Duration` <- .subsetSpan
`[[.Duration` <- .subsetSpan
`[<-.Duration` <- .assignInSpan
`[[<-.Duration` <- .assignInSpan
c.Duration <- .combineSpans
rep.Duration <- .repeatSpan
unique.Duration <- .uniqueSpans
as.list.Duration <- .spanAsList
as.data.frame.Duration <- .spanAsFrame
`@.Duration` <- .spanSlot
`$.Duration` <- .spanField
str.Duration <- .spanStructure
summary.Duration <- .spanSummary
type_sum.Duration <- .spanType
chooseOpsMethod.Duration <- .prefersOwnMethod
Ops.Duration <- .spanOperator

print.Interval <- .printSpan
as.character.Interval <- .spanAsText
as.double.Interval <- .spanAsNumber
xtfrm.Interval <- .spanAsNumber
`[.Interval` <- .subsetSpan
`[[.Interval` <- .subsetSpan
`[<-.Interval` <- .assignInSpan
`[[<-.Interval` <- .assignInSpan
c.Interval <- .combineSpans
rep.Interval <- .repeatSpan
unique.Interval <- .uniqueSpans
as.list.Interval <- .spanAsList
as.data.frame.Interval <- .spanAsFrame
`@.Interval` <- .spanSlot
`$.Interval` <- .spanField
str.Interval <- .spanStructure
summary.Interval <- .spanSummary
type_sum.Interval <- .spanType
chooseOpsMethod.Interval <- .prefersOwnMethod
Ops.Interval <- .spanOperator
