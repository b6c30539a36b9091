.Date <- function(xx, cl = "Date") `class<-`(xx, cl)

as.Date <- function(x, ...) UseMethod("as.Date")

as.Date.default <- function(x, ...) {
  if (inherits(x, "Date")) return(x)
  if (is.null(x) || (is.logical(x) && all(is.na(x)))) return(.Date(as.numeric(x)))
  .cannotConvert(substitute(x), "Date")
}

.cannotConvert <- function(expression, class) {
  text <- sprintf("do not know how to convert '%s' to class %s", deparse1(expression), dQuote(class))
  stop(simpleError(text, sys.call(-1L)))
}

as.Date.character <- function(x, format, tryFormats = c("%Y-%m-%d", "%Y/%m/%d"), optional = FALSE, ...) {
  if (!missing(format)) return(.parseDates(x, format))
  first <- x[match(TRUE, !is.na(x) & nzchar(x))]
  for (candidate in tryFormats) {
    if (!is.na(first) && is.na(.parseDates(first, candidate))) next
    if (missing(tryFormats)) .refuseYearLast(first)
    return(.parseDates(x, candidate))
  }
  if (!optional) stop("character string is not in a standard unambiguous format")
  .Date(rep.int(NA_real_, length(x)))
}

# GNU R reads "31/01/2024" as the 20th of January in the year 31, which nobody means.
.refuseYearLast <- function(text) {
  if (!grepl("^ *[0-9]{1,2}[/-][0-9]{1,2}[/-][0-9]{4}", text)) return(invisible())
  mark <- if (grepl("/", text, fixed = TRUE)) "/" else "-"
  formats <- dQuote(gsub(" ", mark, c("%d %m %Y", "%m %d %Y")), FALSE)
  advice <- "%s does not start with the year: pass format = %s or format = %s"
  stop(simpleError(sprintf(advice, dQuote(text, FALSE), formats[1L], formats[2L]), sys.call(-1L)))
}

as.Date.factor <- function(x, ...) as.Date(as.character(x), ...)

as.Date.numeric <- function(x, origin, ...) if (missing(origin)) .Date(x) else as.Date(origin, ...) + x

as.Date.POSIXct <- function(x, tz = "UTC", ...) {
  if (tz != "UTC") return(as.Date(as.POSIXlt(x, tz = tz)))
  .Date(floor(`attr<-`(unclass(x), "tzone", NULL) / 86400))
}

as.character.Date <- function(x, ...) unname(format(x, ...))

print.Date <- function(x, max = NULL, ...) .printTimes(x, max, format, ...)

.printTimes <- function(x, max, write, ...) {
  max <- max %||% getOption("max.print", 9999L)
  if (length(x) == 0L) {
    cat(class(x)[1L], "of length 0\n")
  } else if (length(x) <= max) {
    print(write(x), max = max, ...)
  } else {
    print(write(x[seq_len(max)]), max = max, ...)
    cat(" [ reached 'max' / getOption(\"max.print\") -- omitted", length(x) - max, "entries ]\n")
  }
  invisible(x)
}

# What is added to a date or a date-time, as a bare number of `units`.
.timeOffset <- function(x, units) {
  if (!inherits(x, "difftime")) return(`attr<-`(unclass(x), "tzone", NULL))
  amount <- structure(as.double(x, units = units), names = names(x))
  if (units == "days") round(amount) else amount
}

`+.Date` <- function(e1, e2) {
  if (missing(e2)) return(e1)
  if (inherits(e1, "Date") && inherits(e2, "Date")) stop("binary + is not defined for \"Date\" objects")
  .Date(.timeOffset(e1, "days") + .timeOffset(e2, "days"))
}

`-.Date` <- function(e1, e2) {
  if (!inherits(e1, "Date")) stop("can only subtract from \"Date\" objects")
  if (missing(e2)) stop("unary - is not defined for \"Date\" objects")
  if (inherits(e2, "Date")) return(.difftime(unclass(e1) - as.double(e2), "days"))
  if (is.object(e2) && !inherits(e2, "difftime")) stop("can only subtract numbers from \"Date\" objects")
  .Date(unclass(e1) - .timeOffset(e2, "days"))
}

.COMPARISONS <- c("<", ">", "==", "!=", "<=", ">=")
.EXTREMES <- c("min", "max", "range")

# The function behind a member of a group generic, if it is one of those that make sense for the class.
.permitted <- function(generic, allowed, class) {
  if (generic %in% allowed) return(get(generic, baseenv()))
  label <- if (class %in% c("POSIXt", "difftime")) sQuote(generic, FALSE) else generic
  stop(simpleError(sprintf("%s not defined for \"%s\" objects", label, class), sys.call(sys.parent())))
}

Ops.Date <- function(e1, e2) {
  if (missing(e2)) stop(sprintf("unary %s not defined for \"Date\" objects", .Generic))
  days <- function(x) unclass(if (is.character(x)) as.Date(x) else x)
  .permitted(.Generic, .COMPARISONS, "Date")(days(e1), days(e2))
}

Math.Date <- function(x, ...) .permitted(.Generic, NULL, "Date")

Summary.Date <- function(..., na.rm = FALSE) {
  .Date(.permitted(.Generic, .EXTREMES, "Date")(unclass(c(...)), na.rm = na.rm), oldClass(..1))
}

range.Date <- function(..., na.rm = FALSE, finite = FALSE) {
  .Date(range(unclass(c(...)), na.rm = na.rm, finite = finite), oldClass(..1))
}

`[.Date` <- function(x, ..., drop = TRUE) .asTimeLike(NextMethod("["), x)

`[[.Date` <- function(x, ..., drop = TRUE) .asTimeLike(NextMethod("[["), x)

`[<-.Date` <- function(x, ..., value) {
  if (length(value) == 0L) return(x)
  value <- unclass(as.Date(value))
  .asTimeLike(NextMethod("[<-"), x)
}

`length<-.Date` <- function(x, value) .asTimeLike(`length<-`(unclass(x), value), x)

rep.Date <- function(x, ...) .asTimeLike(rep(unclass(x), ...), x)

as.list.Date <- function(x, ...) lapply(unclass(x), .asTimeLike, x)

split.Date <- function(x, f, drop = FALSE, ...) lapply(split(unclass(x), f, drop = drop, ...), .asTimeLike, x)

mean.Date <- function(x, ...) .asTimeLike(mean(unclass(x), ...), x)

c.Date <- function(..., recursive = FALSE) .Date(unlist(lapply(list(...), function(x) unclass(as.Date(x)))))

is.numeric.Date <- function(x) FALSE

xtfrm.Date <- function(x) as.numeric(x)

as.data.frame.Date <- function(x, ...) as.data.frame.vector(x, ..., nm = deparse1(substitute(x)))

diff.Date <- function(x, lag = 1L, differences = 1L, units = "auto", ...) {
  if (length(lag) != 1L || length(differences) != 1L || lag < 1L || differences < 1L) {
    stop("'lag' and 'differences' must be integers >= 1")
  }
  rows <- function(at) if (is.matrix(x)) x[at, , drop = FALSE] else x[at]
  for (step in seq_len(differences)) {
    earlier <- seq_len(max(0L, NROW(x) - lag))
    x <- rows(earlier + lag) - rows(earlier)
  }
  if (units != "auto") units(x) <- units
  x
}

summary.Date <- function(object, digits = 12L, ...) {
  figures <- unclass(summary(as.numeric(object), digits = digits, ...))
  summarised <- .asTimeLike(figures[1:6], object)
  oldClass(summarised) <- c("summaryDefault", oldClass(object))
  if (anyNA(object)) attr(summarised, "NAs") <- sum(is.na(object))
  summarised
}

round.Date <- function(x, ...) .asTimeLike(round(unclass(x), ...), x)

trunc.Date <- function(x, units = c("secs", "mins", "hours", "days", "months", "years"), ...) {
  units <- match.arg(units)
  if (units %in% c("months", "years")) as.Date(trunc.POSIXt(x, units)) else .asTimeLike(floor(unclass(x)), x)
}

weekdays <- function(x, abbreviate) UseMethod("weekdays")

weekdays.Date <- function(x, abbreviate = FALSE) format(x, ifelse(abbreviate, "%a", "%A"))

months <- function(x, abbreviate) UseMethod("months")

months.Date <- function(x, abbreviate = FALSE) format(x, ifelse(abbreviate, "%b", "%B"))

quarters <- function(x, abbreviate) UseMethod("quarters")

quarters.Date <- function(x, ...) paste0("Q", as.POSIXlt(x)$mon %/% 3L + 1L, recycle0 = TRUE)

julian <- function(x, ...) UseMethod("julian")

julian.Date <- function(x, origin = as.Date("1970-01-01"), ...) {
  if (length(origin) != 1L) stop("'origin' must be of length one")
  structure(unclass(x) - unclass(origin), origin = origin)
}
