# A hash table is an environment of buckets. Keys that deparse alike share one, and are told apart by
# `identical`.

hashtab <- function(type = c("identical", "address"), size = NULL) {
  if (match.arg(type) == "address") stop("hash tables by address are not supported in Rivet")
  structure(list(new.env()), class = "hashtab")
}

.buckets <- function(h) if (is.hashtab(h)) .subset2(h, 1L) else stop("not a proper hash table object")
.bucketName <- function(key) paste0("#", deparse1(key))
.otherEntries <- function(h, key) {
  Filter(function(entry) !identical(entry$key, key), .buckets(h)[[.bucketName(key)]])
}
.hashEntries <- function(h) unlist(as.list(.buckets(h)), recursive = FALSE, use.names = FALSE)

is.hashtab <- function(x) inherits(x, "hashtab")
typhash <- function(h) "identical"
numhash <- function(h) length(.hashEntries(h))

gethash <- function(h, key, nomatch = NULL) {
  for (entry in .buckets(h)[[.bucketName(key)]]) if (identical(entry$key, key)) return(entry$value)
  nomatch
}

sethash <- function(h, key, value) {
  assign(.bucketName(key), c(.otherEntries(h, key), list(list(key = key, value = value))), .buckets(h))
  invisible(value)
}

remhash <- function(h, key) {
  kept <- .otherEntries(h, key)
  existed <- length(kept) < length(.buckets(h)[[.bucketName(key)]])
  assign(.bucketName(key), kept, .buckets(h))
  invisible(existed)
}

maphash <- function(h, FUN) {
  for (entry in .hashEntries(h)) FUN(entry$key, entry$value)
  invisible()
}

clrhash <- function(h) rm(list = ls(.buckets(h)), envir = .buckets(h))
length.hashtab <- function(x) numhash(x)
`[[.hashtab` <- function(h, key, nomatch = NULL, ...) gethash(h, key, nomatch)

`[[<-.hashtab` <- function(h, key, ..., value) {
  sethash(h, key, value)
  h
}

format.hashtab <- function(x, ...) sprintf("<hashtable identical: count=%d>", numhash(x))

print.hashtab <- function(x, ...) {
  writeLines(format(x))
  invisible(x)
}
