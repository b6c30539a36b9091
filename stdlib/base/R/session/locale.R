# Rivet always works as GNU R does in en_US.UTF-8.

.LC.categories <- c(
  "LC_ALL", "LC_COLLATE", "LC_CTYPE", "LC_MONETARY", "LC_NUMERIC", "LC_TIME", "LC_MESSAGES", "LC_PAPER",
  "LC_MEASUREMENT"
)

Sys.getlocale <- function(category = "LC_ALL") {
  if (!isTRUE(category %in% .LC.categories)) stop("invalid 'category' argument")
  if (category != "LC_ALL") return(if (category == "LC_NUMERIC") "C" else "en_US.UTF-8")
  categories <- .LC.categories[c(3L, 5L, 6L, 2L, 4L, 7L, 8L, 9L)]
  paste0(categories, "=", vapply(categories, Sys.getlocale, ""), collapse = ";")
}

Sys.setlocale <- function(category = "LC_ALL", locale = "") {
  current <- Sys.getlocale(category)
  is_english <- locale %in% c("", current) || grepl("^(en_US|English)", locale)
  # The C locale differs from English only in how it sorts and classifies characters.
  is_alike <- grepl("^(C|POSIX)([.]|$)", locale) && !category %in% .LC.categories[1:3]
  if (is_english) return(current)
  if (is_alike) return(locale)
  warning(sprintf("OS reports request to set locale to \"%s\" cannot be honored", locale))
  ""
}

Sys.localeconv <- function() {
  c(
    decimal_point = ".", thousands_sep = "", grouping = "", int_curr_symbol = "USD ", currency_symbol = "$",
    mon_decimal_point = ".", mon_thousands_sep = ",", mon_grouping = "\003\003", positive_sign = "",
    negative_sign = "-", int_frac_digits = "2", frac_digits = "2", p_cs_precedes = "1", p_sep_by_space = "0",
    n_cs_precedes = "1", n_sep_by_space = "0", p_sign_posn = "1", n_sign_posn = "1"
  )
}

l10n_info <- function() list(MBCS = TRUE, `UTF-8` = TRUE, `Latin-1` = FALSE, codeset = "UTF-8")
