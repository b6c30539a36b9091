new_hms <- function(x = numeric()) structure(as.double(x), units = "secs", class = c("hms", "difftime"))

hms <- function(seconds = NULL, minutes = NULL, hours = NULL, days = NULL) {
  if (is.null(c(seconds, minutes, hours, days))) return(new_hms())
  new_hms((seconds %||% 0) + 60 * (minutes %||% 0) + 3600 * (hours %||% 0) + 86400 * (days %||% 0))
}

is_hms <- function(x) inherits(x, "hms")

.parseClock <- function(x, format) new_hms(as.difftime(as.character(x), format, units = "secs", tz = "UTC"))

parse_hms <- function(x) .parseClock(x, "%H:%M:%OS")

parse_hm <- function(x) .parseClock(x, "%H:%M")

as_hms <- function(x, ...) {
  if (inherits(x, "POSIXt")) return(with(unclass(as.POSIXlt(x)), hms(sec, min, hour)))
  if (inherits(x, "difftime")) return(new_hms(as.numeric(x, units = "secs")))
  if (!is.character(x)) return(new_hms(x))
  parsed <- parse_hms(x)
  if (any(is.na(parsed) & !is.na(x))) stop("Lossy cast from <character> to <hms>")
  parsed
}

as.hms <- as_hms
is.hms <- is_hms

.rounder <- function(round) {
  function(x, secs = 10^-digits, digits = 0) new_hms(round(as.numeric(x) / secs) * secs)
}

round_hms <- .rounder(round)
floor_hms <- .rounder(floor)
ceiling_hms <- .rounder(ceiling)

trunc_hms <- .rounder(trunc)
mean.hms <- function(x, ...) .difftime(mean(as.numeric(x), ...), "secs")

.clockParts <- function(x) {
  seconds <- round(abs(as.numeric(x)), 6)
  fractions <- substring(sprintf("%.6f", seconds %% 1), 2)
  width <- max(0, nchar(sub("\\.?0*$", "", fractions[is.finite(seconds)])))
  list(
    sign = ifelse(as.numeric(x) < 0, "-", ""),
    hours = sprintf("%02.0f", seconds %/% 3600),
    minutes = sprintf("%02.0f", seconds %/% 60 %% 60),
    seconds = paste0(sprintf("%02.0f", floor(seconds %% 60)), substr(fractions, 1, width))
  )
}

as.character.hms <- function(x, ...) {
  parts <- .clockParts(x)
  replace(sprintf("%s%s:%s:%s", parts$sign, parts$hours, parts$minutes, parts$seconds), is.na(x), NA)
}

format.hms <- function(x, ...) {
  if (length(x) == 0) "hms()" else format(replace(as.character(x), is.na(x), "NA"), justify = "right")
}

print.hms <- function(x, ...) {
  writeLines(format(x))
  invisible(x)
}

`[[.hms` <- function(x, ...) new_hms(unclass(x)[[...]])

c.hms <- function(...) new_hms(unlist(lapply(list(...), as_hms)))

type_sum.hms <- function(x) "time"

# A column leaves out its hours, or else its seconds, if they are all zero.
pillar_shaft.hms <- function(x, ...) {
  parts <- .clockParts(x)
  seconds <- abs(as.numeric(x))
  text <- if (all(seconds < 3600, na.rm = TRUE)) {
    sprintf("%s%s'%s\"", parts$sign, parts$minutes, parts$seconds)
  } else if (all(seconds %% 60 == 0, na.rm = TRUE)) {
    sub(":00$", "", as.character(x))
  } else {
    as.character(x)
  }
  pillar::new_pillar_shaft_simple(format(replace(text, is.na(x), "NA"), justify = "right"))
}

str.hms <- function(object, ..., indent.str = " ") {
  shown <- c(as.character(object[seq_len(min(4, length(object)))]), if (length(object) > 4) "...")
  extent <- if (length(object) != 1) sprintf("[1:%d]", length(object))
  cat(" 'hms' num", extent, paste0(paste(shown, collapse = " "), "\n"))
  cat(indent.str, "- attr(*, \"units\")= chr \"secs\"\n", sep = "")
}
