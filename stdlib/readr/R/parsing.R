# Gives the outcome of `.collect` its class, and says which collector made it.
.finishColumn <- function(outcome, collector, locale) {
  if (.typeOf(collector) == "guess") collector <- .asCollector(outcome$type)
  values <- outcome$values
  if (outcome$type == "factor") {
    levels <- collector$levels %||% unique(values)
    if (collector$include_na && anyNA(values)) levels <- union(levels, NA)
    exclude <- if (!collector$include_na) NA
    coded <- factor(values, levels, exclude = exclude, ordered = collector$ordered)
    outcome$rows <- which(is.na(coded) & !is.na(values))
    outcome[c("expected", "actual")] <- list("value in level set", values[outcome$rows])
  }
  outcome$values <- switch(outcome$type,
    factor = coded,
    date = .Date(values),
    datetime = .POSIXct(values, locale$tz),
    time = hms::new_hms(values),
    values
  )
  outcome$collector <- collector
  outcome
}

parse_vector <- function(x, collector, na = c("", "NA"), locale = default_locale(), trim_ws = TRUE) {
  if (!is.character(x)) stop("is.character(x) is not TRUE")
  collector <- .asCollector(collector)
  outcome <- .finishColumn(.collect(if (trim_ws) trimws(x) else x, collector, locale, na), collector, locale)
  count <- length(outcome$rows)
  if (count == 0) return(outcome$values)
  expected <- outcome$expected
  if (outcome$type == "integer") expected <- "no trailing characters"
  if (outcome$type == "double") {
    expected <- ifelse(grepl("^-?[0-9]", outcome$actual), "no trailing characters", expected)
  }
  found <- .problems(outcome$rows, NA, expected, outcome$actual)
  shown <- head(data.frame(row = found$row, col = "--", found[c("expected", "actual")]), 5)
  table <- paste(capture.output(print(shown, row.names = FALSE)), collapse = "\n")
  warning(count, " parsing ", ngettext(count, "failure", "failures"), ".\n", table, "\n", call. = FALSE)
  `attr<-`(outcome$values, "problems", tibble::as_tibble(found))
}

.parser <- function(type) {
  function(x, na = c("", "NA"), locale = default_locale(), trim_ws = TRUE) {
    parse_vector(x, .collector(type), na, locale, trim_ws)
  }
}

.timeParser <- function(type) {
  function(x, format = "", na = c("", "NA"), locale = default_locale(), trim_ws = TRUE) {
    parse_vector(x, .collector(type, format = format), na, locale, trim_ws)
  }
}

parse_logical <- .parser("logical")
parse_integer <- .parser("integer")
parse_double <- .parser("double")
parse_number <- .parser("number")
parse_date <- .timeParser("date")
parse_time <- .timeParser("time")
parse_datetime <- .timeParser("datetime")

parse_character <- function(x, na = c("", "NA"), locale = default_locale(), trim_ws = TRUE) {
  parse_vector(iconv(x, locale$encoding, "UTF-8"), col_character(), na, locale, trim_ws)
}

parse_factor <- function(x, levels = NULL, ordered = FALSE, na = c("", "NA"), locale = default_locale(),
                         include_na = TRUE, trim_ws = TRUE) {
  parse_vector(x, col_factor(levels, ordered, include_na), na, locale, trim_ws)
}

guess_parser <- function(x, locale = default_locale(), guess_integer = FALSE, na = c("", "NA")) {
  .collect(trimws(x), col_guess(), locale, na, guess_integer)$type
}

parse_guess <- function(x, na = c("", "NA"), locale = default_locale(), trim_ws = TRUE,
                        guess_integer = FALSE) {
  parse_vector(x, guess_parser(x, locale, guess_integer, na), na, locale, trim_ws)
}

type_convert <- function(df, col_types = NULL, na = c("", "NA"), trim_ws = TRUE, locale = default_locale(),
                         guess_integer = FALSE) {
  positions <- which(vapply(df, is.character, NA))
  collectors <- .collectorsFor(as.col_spec(col_types), names(df))
  for (position in positions) {
    text <- df[[position]]
    if (.typeOf(collectors[[position]]) == "guess") {
      collectors[[position]] <- .asCollector(guess_parser(text, locale, guess_integer, na))
    }
    parsed <- parse_vector(text, collectors[[position]], na, locale, trim_ws)
    df[[position]] <- structure(parsed, problems = NULL)
  }
  if (is.null(col_types)) {
    message("\n", .specificationRule(), "\n", format(.specification(collectors[positions])))
  }
  .withoutSpecification(df)
}
