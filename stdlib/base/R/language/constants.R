pi <- 3.141592653589793
T <- TRUE
F <- FALSE

letters <- c(
  "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m",
  "n", "o", "p", "q", "r", "s", "t", "u", "v", "w", "x", "y", "z"
)
LETTERS <- toupper(letters)
month.name <- c(
  "January", "February", "March", "April", "May", "June",
  "July", "August", "September", "October", "November", "December"
)
month.abb <- substr(month.name, 1L, 3L)

.GlobalEnv <- globalenv()
.BaseNamespaceEnv <- asNamespace("base")

.Machine <- list(
  double.eps = 2^-52, double.neg.eps = 2^-53, double.xmin = 2^-1022, double.xmax = (2 - 2^-52) * 2^1023,
  double.base = 2L, double.digits = 53L, double.rounding = 5L, double.guard = 0L,
  double.ulp.digits = -52L, double.neg.ulp.digits = -53L, double.exponent = 11L,
  double.min.exp = -1022L, double.max.exp = 1024L, integer.max = 2147483647L,
  sizeof.long = 8L, sizeof.longlong = 8L, sizeof.longdouble = 16L, sizeof.pointer = 8L, sizeof.time_t = 8L,
  longdouble.eps = 2^-63, longdouble.neg.eps = 2^-64, longdouble.digits = 64L, longdouble.rounding = 5L,
  longdouble.guard = 0L, longdouble.ulp.digits = -63L, longdouble.neg.ulp.digits = -64L,
  longdouble.exponent = 15L, longdouble.min.exp = -16382L, longdouble.max.exp = 16384L
)

.Platform <- list(
  OS.type = "unix", file.sep = "/", dynlib.ext = ".so", GUI = "unknown", endian = "little",
  pkgType = "source", path.sep = ":", r_arch = ""
)

R.version <- structure(
  list(
    platform = "javascript-rivet", arch = "javascript", os = "rivet", system = "javascript, rivet",
    status = "", major = "4", minor = "5.3", year = "2026", month = "03", day = "11", `svn rev` = "",
    language = "R", version.string = "R version 4.5.3 (2026-03-11)", nickname = "Rivet"
  ),
  class = "simple.list"
)
version <- R.version
R.version.string <- R.version$version.string
R.Version <- function() unclass(R.version)
