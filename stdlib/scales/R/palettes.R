.directed <- function(colours, direction) if (direction == -1) rev(colours) else colours

pal_hue <- function(h = c(0, 360) + 15, c = 100, l = 65, h.start = 0, direction = 1) {
  function(n) {
    if (n == 0) stop("Must request at least one colour from a hue palette.")
    last <- if (diff(h) %% 360 < 1) h[2] - 360 / n else h[2]
    .directed(hcl((seq(h[1], last, length.out = n) + h.start) %% 360, c, l), direction)
  }
}

pal_brewer <- function(type = "seq", palette = 1, direction = 1) {
  known <- RColorBrewer::brewer.pal.info
  if (is.numeric(palette)) {
    palette <- rownames(known)[known$category == match.arg(type, c("div", "qual", "seq"))][palette]
  } else if (!palette %in% rownames(known)) {
    warning('Unknown palette: "', palette, '"', call. = FALSE)
    palette <- "Greens"
  }
  function(n) .directed(RColorBrewer::brewer.pal(max(n, 3), palette)[seq_len(n)], direction)
}

pal_viridis <- function(alpha = 1, begin = 0, end = 1, direction = 1, option = "D") {
  function(n) viridisLite::viridis(n, alpha, begin, end, direction, option)
}

pal_gradient_n <- function(colours, values = NULL, space = "Lab") {
  if (!identical(space, "Lab")) warning("Colours are always mixed in the Lab space.", call. = FALSE)
  ramp <- colour_ramp(colours)
  if (is.null(values)) return(ramp)
  function(x) ramp(approx(values, seq(0, 1, length.out = length(values)), x)$y)
}

pal_seq_gradient <- function(low = "#2B6788", high = "#90503F", space = "Lab") {
  pal_gradient_n(c(low, high), space = space)
}

pal_div_gradient <- function(low = "#2B6788", mid = "#CBCBCB", high = "#90503F", space = "Lab") {
  pal_gradient_n(c(low, mid, high), space = space)
}

pal_manual <- function(values) {
  force(values)
  function(n) {
    if (n > length(values)) {
      warning(
        "This palette can handle a maximum of ", length(values), " values. You have supplied ", n, ".",
        call. = FALSE
      )
    }
    unname(values[seq_len(n)])
  }
}

pal_shape <- function(solid = TRUE) pal_manual(c(if (solid) c(16, 17, 15) else c(1, 2, 0), 3, 7, 8))

pal_linetype <- function() {
  pal_manual(c(
    "solid", "22", "42", "44", "13", "1343", "73", "2262", "12223242", "F282", "F4448444", "224282F2", "F1"
  ))
}

pal_grey <- function(start = 0.2, end = 0.8) function(n) grey.colors(n, start, end)
pal_rescale <- function(range = c(0.1, 1)) function(x) rescale(x, range, c(0, 1))
pal_area <- function(range = c(1, 6)) function(x) rescale(sqrt(x), range, c(0, 1))
abs_area <- function(max) function(x) rescale(sqrt(abs(x)), c(0, max), c(0, 1))
pal_identity <- function() identity

# Older names.
hue_pal <- pal_hue
brewer_pal <- pal_brewer
viridis_pal <- pal_viridis
gradient_n_pal <- pal_gradient_n
seq_gradient_pal <- pal_seq_gradient
div_gradient_pal <- pal_div_gradient
manual_pal <- pal_manual
shape_pal <- pal_shape
linetype_pal <- pal_linetype
grey_pal <- pal_grey
rescale_pal <- pal_rescale
area_pal <- pal_area
identity_pal <- pal_identity
