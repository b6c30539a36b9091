date_names <- function(mon, mon_ab = mon, day, day_ab = day, am_pm = c("AM", "PM")) {
  stopifnot(length(mon) == 12, length(mon_ab) == 12, length(day) == 7, length(day_ab) == 7)
  structure(list(mon = mon, mon_ab = mon_ab, day = day, day_ab = day_ab, am_pm = am_pm), class = "date_names")
}

date_names_lang <- function(language) {
  if (language != "en") return(do.call(date_names, .dateNamesOf(language)))
  days <- c("Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday")
  date_names(month.name, month.abb, days, substr(days, 1, 3))
}

print.date_names <- function(x, ...) {
  listing <- function(label, full, short) {
    entries <- if (identical(full, short)) full else paste0(full, " (", short, ")")
    lines <- strwrap(toString(entries), 0.9 * getOption("width"), exdent = 8)
    c(paste0(label, lines[1]), lines[-1])
  }
  writeLines(c(
    "<date_names>",
    listing("Days:   ", x$day, x$day_ab),
    listing("Months: ", x$mon, x$mon_ab),
    paste0("AM/PM:  ", x$am_pm[1], "/", x$am_pm[2])
  ))
}

locale <- function(date_names = "en", date_format = "%AD", time_format = "%AT", decimal_mark = ".",
                   grouping_mark = ",", tz = "UTC", encoding = "UTF-8", asciify = FALSE) {
  if (is.character(date_names)) date_names <- date_names_lang(date_names)
  if (asciify) date_names[] <- lapply(date_names, iconv, "UTF-8", "ASCII//TRANSLIT")
  if (missing(grouping_mark) && decimal_mark == ",") grouping_mark <- "."
  if (missing(decimal_mark) && grouping_mark == ".") decimal_mark <- ","
  if (decimal_mark == grouping_mark) {
    stop("`decimal_mark` and `grouping_mark` must be different", call. = FALSE)
  }
  settings <- list(
    date_names = date_names, date_format = date_format, time_format = time_format,
    decimal_mark = decimal_mark, grouping_mark = grouping_mark, tz = tz, encoding = encoding
  )
  structure(settings, class = "locale")
}

default_locale <- function() getOption("readr.default_locale") %||% locale()

print.locale <- function(x, ...) {
  writeLines(c(
    "<locale>",
    paste0("Numbers:  123", x$grouping_mark, "456", x$decimal_mark, "78"),
    paste0("Formats:  ", x$date_format, " / ", x$time_format),
    paste0("Timezone: ", x$tz),
    paste0("Encoding: ", x$encoding)
  ))
  print(x$date_names)
}
