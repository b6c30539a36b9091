viridis <- function(n, alpha = 1, begin = 0, end = 1, direction = 1, option = "D") {
  if (min(begin, end) < 0 || max(begin, end) > 1) stop("begin and end must be in [0,1]")
  if (abs(direction) != 1) stop("direction must be 1 or -1")
  if (n == 0) return(character())
  digits <- .maps[[if (option %in% LETTERS[1:8]) match(option, LETTERS) else option]]
  if (is.null(digits)) {
    warning("Option '", option, "' does not exist. Defaulting to 'viridis'.")
    digits <- .maps$viridis
  }
  colours <- paste0("#", substring(paste(digits, collapse = ""), 6 * 1:256 - 5, 6 * 1:256))
  places <- if (direction == 1) seq(begin, end, length.out = n) else seq(end, begin, length.out = n)
  channels <- colorRamp(colours, space = "Lab", interpolate = "spline")(places) / 255
  rgb(channels[, 1], channels[, 2], channels[, 3], alpha = alpha)
}

.namedMap <- function(option) {
  function(n, alpha = 1, begin = 0, end = 1, direction = 1) viridis(n, alpha, begin, end, direction, option)
}

magma <- .namedMap("magma")
inferno <- .namedMap("inferno")
plasma <- .namedMap("plasma")
cividis <- .namedMap("cividis")
rocket <- .namedMap("rocket")
mako <- .namedMap("mako")
turbo <- .namedMap("turbo")
