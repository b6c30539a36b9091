compareVersion <- function(a, b) {
  if (is.na(a)) return(-1)
  if (is.na(b)) return(1)
  if (numeric_version(a) != numeric_version(b)) return(if (numeric_version(a) > numeric_version(b)) 1 else -1)
  sign(diff(lengths(strsplit(c(b, a), "[.-]"))))
}
