file_ext <- function(x) {
  start <- regexpr("[.][[:alnum:]]+$", x)
  ifelse(start > 0L, substring(x, start + 1L), "")
}

file_path_sans_ext <- function(x, compression = FALSE) {
  if (compression) x <- sub("[.](gz|bz2|xz)$", "", x)
  sub("([^.])[.][[:alnum:]]+$", "\\1", x)
}

# Minor words are in small letters unless they open the title or follow a colon.
.MINOR_WORDS <- c(
  "a", "an", "and", "are", "as", "at", "be", "but", "by", "en", "for", "from", "if", "in", "into", "is",
  "nor", "not", "of", "on", "or", "per", "so", "than", "that", "the", "to", "v", "v.", "via", "vs", "vs.",
  "with"
)

# These keep the case that they were given.
.NEUTRAL_WORDS <- c(
  "above", "after", "all", "along", "also", "among", "any", "both", "can", "few", "it", "less", "log", "many",
  "may", "more", "over", "some", "their", "then", "this", "under", "until", "using", "von", "when", "where",
  "which", "will", "without", "yet", "you", "your"
)

toTitleCase <- function(text) {
  if (is.null(text)) return(character())
  if (!is.character(text)) stop("'text' must be a character vector")
  found <- gregexpr("[^ \t\n/()\"-]+", text)
  regmatches(text, found) <- lapply(regmatches(text, found), .capitaliseWords)
  unname(text)
}

.capitaliseWords <- function(words) {
  opening <- c(TRUE, endsWith(words, ":"))[seq_along(words)]
  minor <- tolower(words) %in% .MINOR_WORDS & !opening
  words[minor] <- tolower(words[minor])
  kept <- minor | nchar(words) == 1L | words %in% .NEUTRAL_WORDS | grepl("^.+[[:upper:]]|^'.*'$", words)
  words[!kept] <- sub("^([`'*]?)(.)", "\\1\\U\\2", words[!kept], perl = TRUE)
  words
}

file_path_as_absolute <- function(x) {
  if (length(x) != 1L) stop("'x' must be a single character string")
  if (!file.exists(x)) stop(sprintf("file '%s' does not exist", x))
  normalizePath(x)
}
