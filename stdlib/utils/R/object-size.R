.SIZE_UNITS <- list(
  legacy = c("b", "Kb", "Mb", "Gb", "Tb", "Pb"),
  IEC = c("B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB", "ZiB", "YiB"),
  SI = c("B", "kB", "MB", "GB", "TB", "PB", "EB", "ZB", "YB", "RB", "QB")
)

format.object_size <- function(x, units = "b", standard = "auto", digits = 1L, ...) {
  standard <- match.arg(standard, c("auto", names(.SIZE_UNITS)))
  if (standard == "auto") {
    if (units == "kB") stop("For SI units, specify 'standard = \"SI\"'")
    standard <- if (endsWith(units, "iB")) "IEC" else "legacy"
  }
  labels <- .SIZE_UNITS[[standard]]
  base <- if (standard == "SI") 1000 else 1024
  bytes <- unclass(x)
  reached <- sum(bytes >= base^(seq_along(labels) - 1L))
  rank <- if (units == "auto") max(1L, reached) else match(toupper(units), toupper(labels))
  if (is.na(rank)) stop(sprintf("Unit %s is not part of standard %s", dQuote(units), dQuote(standard)))
  paste(round(bytes / base^(rank - 1L), digits), if (labels[rank] == "b") "bytes" else labels[rank])
}

print.object_size <- function(x, quote = FALSE, units = "b", standard = "auto", digits = 1L, ...) {
  text <- format.object_size(x, units = units, standard = standard, digits = digits)
  cat(if (quote) dQuote(text, FALSE) else text, sep = "\n")
  invisible(x)
}
