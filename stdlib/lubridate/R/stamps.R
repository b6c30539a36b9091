# Writing times: in a format learnt from an example, or as ISO 8601 does.

.sharingCode <- function(names, code) setNames(rep(code, length(names)), names)

.wordCodes <- c(
  .sharingCode(month.abb, "%b"), .sharingCode(month.name[-5], "%B"),
  .sharingCode(.dayNames, "%A"), .sharingCode(substr(.dayNames, 1, 3), "%a"), AM = "%p", PM = "%p"
)

.dateOrders <- c("mdy", "dmy", "ymd", "ydm", "md", "dm", "my", "ym", "d", "y")

# The codes of the numbers in a date, by the first of the orders in which they can all be what it says.
.dateCodes <- function(numbers, hasMonthName, orders) {
  for (order in orders) {
    fields <- strsplit(if (hasMonthName) sub("[mb]", "", order) else order, "")[[1]]
    if (length(fields) != length(numbers)) next
    isLong <- nchar(numbers) == 4
    fits <- ifelse(fields == "y", isLong | !any(isLong), as.numeric(numbers) <= ifelse(fields == "m", 12, 31))
    if (all(fits)) return(paste0("%", ifelse(isLong, "Y", fields)))
  }
  stop("Couldn't guess formats of: ", toString(numbers), call. = FALSE)
}

stamp <- function(x, orders = NULL, locale = "en", quiet = FALSE) {
  .requireEnglish(locale)
  template <- gsub("%", "%%", x[[1]], fixed = TRUE)
  hour <- if (grepl("\\b[AP]M\\b", template)) "%I" else "%H"
  template <- sub("\\d+:\\d\\d", paste0(hour, ":%M"), sub("(\\d:\\d\\d):\\d\\d", "\\1:%S", template))
  words <- gregexpr(paste0("\\b(", paste(names(.wordCodes), collapse = "|"), ")\\b"), template)
  regmatches(template, words) <- list(.wordCodes[regmatches(template, words)[[1]]])
  places <- gregexpr("\\d+", template)
  numbers <- regmatches(template, places)[[1]]
  if (length(numbers) > 0) {
    orders <- if (is.null(orders)) .dateOrders else tolower(gsub("[^YymbBd]", "", orders))
    regmatches(template, places) <- list(.dateCodes(numbers, grepl("%[bB]", template), orders))
  }
  if (!quiet) message('Using: "', template, '"')
  function(x) format(if (endsWith(template, "%SZ")) with_tz(x, "UTC") else x, template)
}

stamp_date <- stamp
stamp_time <- stamp

.periodInIso <- function(x) {
  written <- function(count, mark) ifelse(count == 0, "", paste0(count, mark))
  parts <- Map(written, .fields(x), c("Y", "M", "D", "H", "M", "S"))
  sub("^P$", "PT0S", sub("T$", "", do.call(paste0, c("P", append(parts, "T", 3)))))
}

format_ISO8601 <- function(x, usetz = FALSE, precision = NULL) {
  if (is.duration(x)) return(paste0("PT", as.numeric(x), "S"))
  if (is.period(x)) return(.periodInIso(x))
  if (is.interval(x)) {
    ends <- lapply(list(int_start(x), int_end(x)), format_ISO8601, usetz, precision)
    return(paste0(ends[[1]], "/", ends[[2]]))
  }
  precision <- precision %||% if (is.Date(x)) "ymd" else "ymdhms"
  pieces <- c("%Y", "-%m", "-%d", "T%H", ":%M", ":%S")[seq_len(nchar(precision))]
  if (identical(usetz, "Z")) return(format(with_tz(x, "UTC"), paste(c(pieces, "Z"), collapse = "")))
  format(x, paste(c(pieces, if (usetz && !is.Date(x)) "%z"), collapse = ""))
}
