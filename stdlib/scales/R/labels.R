# A function that takes the options of `formatter` and gives a function of the values alone.
.labeller <- function(formatter) {
  function(...) {
    options <- list(...)
    function(x) do.call(formatter, c(list(x), options))
  }
}

label_number <- .labeller(number)
label_comma <- .labeller(comma)
label_percent <- .labeller(percent)
label_dollar <- .labeller(dollar)
label_scientific <- .labeller(scientific)
label_pvalue <- .labeller(pvalue)
label_ordinal <- .labeller(ordinal)

label_currency <- function(..., largest_with_fractional = 1e5) {
  label_dollar(..., largest_with_cents = largest_with_fractional)
}

label_bytes <- function(units = "auto_si", accuracy = 1, ...) {
  binary <- units == "auto_binary" || endsWith(units, "iB")
  prefixes <- if (binary) c("Ki", "Mi", "Gi", "Ti", "Pi") else c("k", "M", "G", "T", "P")
  cuts <- setNames(c(0, (if (binary) 1024 else 1000)^(1:5)), paste0(" ", c("", prefixes), "B"))
  label_number(accuracy, scale_cut = if (startsWith(units, "auto")) cuts else cuts[paste0(" ", units)], ...)
}

unit_format <- function(accuracy = NULL, scale = 1, prefix = "", unit = "m", sep = " ",
                        suffix = paste0(sep, unit), ...) {
  label_number(accuracy, scale, prefix, suffix, ...)
}

format_format <- function(...) {
  function(x) names(x) %||% replace(format(x, ..., trim = TRUE, justify = "left"), is.na(x), NA)
}

label_date <- function(format = "%Y-%m-%d", tz = "UTC") function(x) base::format(x, format, tz = tz)
label_time <- function(format = "%H:%M:%S", tz = "UTC") function(x) base::format(.POSIXct(x), format, tz = tz)

label_date_short <- function(format = c("%Y", "%b", "%d", "%H:%M"), sep = "\n", leading = "0") {
  function(x) {
    parts <- as.POSIXlt(x)
    varies <- c(TRUE, vapply(list(parts$mon, parts$mday - 1, parts$hour + parts$min), function(field) {
      any(field != 0, na.rm = TRUE)
    }, NA))
    changed <- FALSE
    text <- character(length(x))
    for (pattern in format[seq_len(max(which(varies)))]) {
      piece <- sub("^0", leading, base::format(x, pattern))
      changed <- changed | !(piece == c(NA, piece[-length(piece)])) %in% TRUE
      text[changed] <- paste0(piece, ifelse(nzchar(text), sep, ""), text)[changed]
    }
    replace(text, is.na(x), NA)
  }
}

label_wrap <- function(width) {
  function(x) vapply(strwrap(x, width, simplify = FALSE), paste, "", collapse = "\n")
}

label_glue <- function(pattern = "{x}", ..., parse = FALSE, .envir = parent.frame()) {
  force(.envir)
  function(x) {
    text <- glue::glue_data(list(x = x), pattern, ..., .envir = .envir)
    if (parse) label_parse()(text) else text
  }
}

label_dictionary <- function(dictionary = character(), nomatch = NULL) {
  function(x) {
    found <- unname(dictionary[as.character(x)])
    ifelse(is.na(found), nomatch %||% as.character(x), found)
  }
}

label_timespan <- function(unit = c("secs", "mins", "hours", "days", "weeks"), space = FALSE, ...) {
  unit <- match.arg(unit)
  function(x) {
    seconds <- as.numeric(as.difftime(x, units = unit), units = "secs")
    number(seconds, scale_cut = cut_time_scale(space), ...)
  }
}

label_parse <- function() function(text) as.expression(lapply(as.character(text), str2lang))

label_math <- function(expr = 10^.x, format = force) {
  template <- substitute(expr)
  function(x) {
    filled <- lapply(format(x), function(value) do.call(substitute, list(template, list(.x = value))))
    as.expression(replace(filled, is.na(x), NA))
  }
}

label_log <- function(base = 10, digits = 3) {
  function(x) label_parse()(paste0(base, "^", format(log(x, base), digits = digits)))
}

trans_format <- function(trans, format = scientific_format()) function(x) format(match.fun(trans)(x))

# Older names.
number_format <- label_number
comma_format <- label_comma
percent_format <- label_percent
dollar_format <- label_dollar
scientific_format <- label_scientific
pvalue_format <- label_pvalue
ordinal_format <- label_ordinal
date_format <- label_date
time_format <- label_time
wrap_format <- label_wrap
parse_format <- label_parse
math_format <- label_math
