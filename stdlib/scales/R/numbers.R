# The power of ten that tells neighbouring values apart.
.accuracyFor <- function(x) {
  gaps <- diff(sort(unique(x[is.finite(x)])))
  if (length(gaps) == 0 || min(gaps) < sqrt(.Machine$double.eps)) return(1)
  power <- 10^(floor(log10(min(gaps))) - 1)
  if (all(round(x[is.finite(x)] / power) %% 10 == 0)) power <- power * 10
  min(power, 1)
}

# Which entry of `cuts` suits each magnitude.
.chooseCuts <- function(magnitudes, cuts) {
  cuts <- sort(cuts)
  index <- pmax(findInterval(magnitudes, cuts), 1L, na.rm = TRUE)
  index[!is.finite(magnitudes)] <- 1L
  list(divisor = ifelse(cuts[index] == 0, 1, cuts[index]), suffix = names(cuts)[index])
}

.signed <- function(text, sign, positive, negative) {
  below <- which(sign < 0)
  above <- which(sign > 0)
  opening <- switch(negative, hyphen = "-", minus = "\u2212", parens = "(")
  text[below] <- paste0(opening, text[below], if (negative == "parens") ")")
  text[above] <- paste0(switch(positive, none = "", plus = "+", space = "\u2007"), text[above])
  text
}

number <- function(x, accuracy = NULL, scale = 1, prefix = "", suffix = "", big.mark = NULL,
                   decimal.mark = NULL, style_positive = NULL, style_negative = NULL, scale_cut = NULL,
                   trim = TRUE, ...) {
  if (length(x) == 0) return(character())
  unit <- character(length(x))
  if (!is.null(scale_cut)) {
    cuts <- .chooseCuts(abs(x * scale), scale_cut)
    scale <- scale / cuts$divisor
    unit <- cuts$suffix
  }
  accuracy <- accuracy %||% ave(as.numeric(x * scale), unit, FUN = .accuracyFor)
  rounded <- round(x / (accuracy / scale)) * accuracy
  decimals <- rep_len(pmin(pmax(-floor(log10(accuracy)), 0), 20), length(x))
  text <- character(length(x))
  for (count in unique(decimals)) {
    text[decimals == count] <- format(
      abs(rounded[decimals == count]), big.mark = big.mark %||% " ", decimal.mark = decimal.mark %||% ".",
      trim = trim, nsmall = count, scientific = FALSE, ...
    )
  }
  text <- paste0(prefix, text, unit, suffix)
  text <- .signed(text, sign(rounded), style_positive %||% "none", style_negative %||% "hyphen")
  text[is.infinite(x)] <- as.character(x[is.infinite(x)])
  text[is.na(x)] <- NA
  structure(text, names = names(x))
}

comma <- function(x, accuracy = NULL, scale = 1, prefix = "", suffix = "", big.mark = ",", ...) {
  number(x, accuracy, scale, prefix, suffix, big.mark, ...)
}

percent <- function(x, accuracy = NULL, scale = 100, prefix = "", suffix = "%", ...) {
  number(x, accuracy, scale, prefix, suffix, ...)
}

dollar <- function(x, accuracy = NULL, scale = 1, prefix = "$", suffix = "", big.mark = ",",
                   decimal.mark = ".", largest_with_cents = 1e5, negative_parens = FALSE,
                   style_negative = if (negative_parens) "parens", scale_cut = NULL, ...) {
  if (is.null(accuracy) && is.null(scale_cut)) {
    amounts <- (x * scale)[!is.na(x)]
    accuracy <- if (any(amounts != floor(amounts)) && all(abs(amounts) <= largest_with_cents)) 0.01 else 1
  }
  if (big.mark == "," && decimal.mark == ",") big.mark <- " "
  number(
    x, accuracy, scale, prefix, suffix, big.mark, decimal.mark, style_negative = style_negative,
    scale_cut = scale_cut, ...
  )
}

scientific <- function(x, digits = 3, scale = 1, prefix = "", suffix = "", decimal.mark = ".", trim = TRUE,
                       ...) {
  text <- format(signif(x * scale, digits), decimal.mark = decimal.mark, trim = trim, scientific = TRUE, ...)
  structure(replace(paste0(prefix, text, suffix, recycle0 = TRUE), is.na(x), NA), names = names(x))
}

pvalue <- function(x, accuracy = 0.001, decimal.mark = ".", prefix = NULL, add_p = FALSE) {
  prefix <- prefix %||% if (add_p) c("p<", "p=", "p>") else c("<", "", ">")
  side <- 2 - (x < accuracy) + (x > 1 - accuracy)
  text <- number(oob_squish(x, c(accuracy, 1 - accuracy)), accuracy, decimal.mark = decimal.mark)
  structure(replace(paste0(prefix[side], text), is.na(x), NA), names = names(x))
}

ordinal_english <- function() list(st = "(?<!1)1$", nd = "(?<!1)2$", rd = "(?<!1)3$", th = ".")

ordinal <- function(x, prefix = "", suffix = "", big.mark = " ", rules = ordinal_english(), ...) {
  endings <- character(length(x))
  for (rule in rev(seq_along(rules))) {
    endings[grepl(rules[[rule]], round(x), perl = TRUE)] <- names(rules)[rule]
  }
  number(x, 1, prefix = prefix, suffix = paste0(endings, suffix), big.mark = big.mark, ...)
}

cut_short_scale <- function(space = FALSE) {
  setNames(c(0, 1000^(1:4)), paste0(if (space) " ", c("", "K", "M", "B", "T")))
}

cut_long_scale <- function(space = FALSE) setNames(c(0, 1e3, 1e6, 1e12, 1e18), names(cut_short_scale(space)))

cut_si <- function(unit) {
  prefixes <- c("y", "z", "a", "f", "p", "n", "\u00b5", "m", "", "k", "M", "G", "T", "P", "E", "Z", "Y")
  setNames(c(0, .Machine$double.xmin, 1000^(-7:8)), paste0(" ", c("", prefixes), unit))[-2]
}

cut_time_scale <- function(space = FALSE) {
  units <- c("", "ns", "\u03bcs", "ms", "s", "m", "h", "d", "w")
  setNames(c(0, 1e-9, 1e-6, 1e-3, 1, 60, 3600, 86400, 604800), paste0(if (space) " ", units))
}
