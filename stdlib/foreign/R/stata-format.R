# The layout of Stata's .dta files up to Stata 12, from StataCorp's published descriptions of them.

# Field widths in bytes, by the number that starts the file.
.stataLayout <- function(release) {
  version <- c("105" = 5L, "108" = 6L, "110" = 7L, "111" = -7L, "113" = 8L, "114" = 12L, "115" = 12L)
  version <- unname(version[as.character(release)])
  if (is.na(version)) stop("not a Stata version 5-12 .dta file", call. = FALSE)
  list(
    version = version,
    name = if (release < 110L) 9L else 33L,
    label = if (release < 108L) 32L else 81L,
    format = if (release < 114L) 12L else 49L,
    expansion = if (release < 110L) 2L else 4L,
    # The codes of byte, int, long, float and double, and what is added to the width of a string.
    types = if (release < 111L) utf8ToInt("bilfd") else 251:255,
    stringBase = if (release < 111L) 127L else 0L,
    # The least value that stands for a missing one.
    missing = c(if (release < 113L) c(127, 32767, 2147483647) else c(101, 32741, 2147483621), 2^127, 2^1023)
  )
}

.numberWidths <- c(1L, 2L, 4L, 4L, 8L)

# Days from Stata's origin, 1960, to R's.
.originDays <- 3653
