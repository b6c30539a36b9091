# Numbers that carry their own format, for a tibble's columns.

num <- function(x, ..., sigfig = NULL, digits = NULL, label = NULL, scale = NULL, notation = NULL) {
  check_dots_empty()
  if (!is.numeric(x)) abort("`x` must be numeric.")
  if (!is.null(sigfig) && !is.null(digits)) abort("Only one of `sigfig` and `digits` can be given.")
  if (!is.null(scale) && is.null(label)) abort("Must set `label` if `scale` is provided.")
  if (!is.null(notation)) arg_match0(notation, c("fit", "dec", "sci", "eng", "si"))
  .withFormat(x, list(sigfig = sigfig, digits = digits, label = label, scale = scale, notation = notation))
}

.withFormat <- function(x, settings) {
  structure(vec_data(x), pillar = settings, class = c("pillar_num", "pillar_vctr", "vctrs_vctr", typeof(x)))
}

.keepingFormat <- function(x, ...) .withFormat(NextMethod(), attr(x, "pillar"))
`[.pillar_num` <- .keepingFormat
`[[.pillar_num` <- .keepingFormat
mean.pillar_num <- function(x, ...) .withFormat(mean(vec_data(x), ...), attr(x, "pillar"))

Summary.pillar_num <- function(..., na.rm = FALSE) {
  .withFormat(get(.Generic)(unlist(lapply(list(...), vec_data)), na.rm = na.rm), attr(..1, "pillar"))
}

as.data.frame.pillar_num <- function(x, ..., nm = deparse1(substitute(x))) {
  as.data.frame.vector(x, ..., nm = nm)
}

.describePrecision <- function(settings) {
  if (!is.null(settings$digits)) return(paste0(":.", abs(settings$digits), if (settings$digits > 0) "!"))
  if (!is.null(settings$sigfig)) paste0(":", settings$sigfig)
}

vec_ptype_abbr.pillar_num <- function(x, ...) {
  settings <- attr(x, "pillar")
  paste0(settings$notation %||% "num", .describePrecision(settings))
}

.inFixedNotation <- function(values, settings) {
  digits <- settings$digits
  if (is.null(digits)) return(.alignNumbers(values, settings$sigfig %||% .setting("sigfig", 3L), FALSE))
  if (digits <= 0) return(.alignNumbers(round(values, -digits), 15L, FALSE))
  text <- sprintf("%.*f", digits, values)
  format(ifelse(is.finite(values), text, paste0(text, strrep(" ", digits + 1))), justify = "right")
}

.siPrefixes <- c("y", "z", "a", "f", "p", "n", "\u00b5", "m", " ", "k", "M", "G", "T", "P", "E", "Z", "Y")

pillar_shaft.pillar_num <- function(x, ...) {
  settings <- attr(x, "pillar")
  values <- vec_data(x) * (settings$scale %||% 1)
  notation <- settings$notation %||% "fit"
  if (notation %in% c("eng", "si")) {
    thousands <- ifelse(is.finite(values) & values != 0, floor(log10(abs(values)) / 3), 0)
    suffixes <- if (notation == "si") .siPrefixes[thousands + 9] else paste0("e", format(3 * thousands))
    cells <- paste0(.inFixedNotation(values / 1000^thousands, settings), suffixes)
  } else {
    cells <- .inFixedNotation(values, settings)
    isLong <- notation == "fit" && get_max_extent(cells) > .setting("max_dec_width", 13L)
    if (notation == "sci" || isLong) cells <- .alignNumbers(values, settings$sigfig %||% 3L, TRUE)
  }
  new_pillar_shaft_simple(cells, align = "right")
}

format.pillar_num <- function(x, trim = FALSE, ...) {
  cells <- pillar_shaft(x)$cells
  if (trim) trimws(cells) else cells
}

print.pillar_num <- function(x, ...) {
  settings <- attr(x, "pillar")
  details <- c(
    sprintf("(%s)", settings$notation), .describePrecision(settings), sprintf("{%s}", settings$label),
    sprintf("*%s", settings$scale)
  )
  cat("<pillar_num", details, "[", length(x), "]>\n", sep = "")
  if (length(x) > 0L) print(format(x), quote = FALSE)
  invisible(x)
}
