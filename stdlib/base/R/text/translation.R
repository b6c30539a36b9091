# Rivet's messages are in English only, so there is nothing to translate.

gettext <- function(..., domain = NULL, trim = TRUE) unlist(lapply(list(...), as.character)) %||% character()

gettextf <- function(fmt, ..., domain = NULL, trim = TRUE) sprintf(fmt, ...)

ngettext <- function(n, msg1, msg2, domain = NULL) {
  if (!isTRUE(n[1L] >= 0)) stop("invalid 'n' argument")
  if (trunc(n[1L]) == 1) msg1 else msg2
}
