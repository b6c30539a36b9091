# The complete themes. `shade(share)` is the colour that far from the ink to the paper.

.rootElements <- function(style) {
  size <- style$base_size
  list(
    line = element_line(style$ink, style$base_line_size, 1, "butt", linejoin = "round"),
    rect = element_rect(style$paper, style$ink, style$base_rect_size, 1, linejoin = "round"),
    text = element_text(style$base_family, "plain", style$ink, size, 0.5, 0.5, 0, 0.9, margin = margin()),
    title = element_text(family = style$header_family),
    spacing = unit(size / 2, "pt"),
    margins = margin_auto(size / 2),
    geom = element_geom(
      style$ink, style$paper, style$accent, style$base_line_size, style$base_rect_size, 1L, 1L,
      style$base_family, size, size / 11 * 1.5, 19
    )
  )
}

.axisElements <- function(size, shade) {
  list(
    axis.line = element_blank(),
    axis.text = element_text(size = rel(0.8), colour = shade(0.302)),
    axis.text.x = element_text(vjust = 1, margin = margin(t = size / 5)),
    axis.text.x.top = element_text(vjust = 0, margin = margin(b = size / 5)),
    axis.text.y = element_text(hjust = 1, margin = margin(r = size / 5)),
    axis.text.y.right = element_text(hjust = 0, margin = margin(l = size / 5)),
    axis.ticks = element_line(shade(0.2)),
    axis.ticks.length = rel(0.5),
    axis.minor.ticks.length = rel(0.75),
    axis.title.x = element_text(vjust = 1, margin = margin(t = size / 4)),
    axis.title.x.top = element_text(vjust = 0, margin = margin(b = size / 4)),
    axis.title.y = element_text(vjust = 1, angle = 90, margin = margin(r = size / 4)),
    axis.title.y.right = element_text(vjust = 1, angle = -90, margin = margin(l = size / 4))
  )
}

.legendElements <- function() {
  list(
    legend.background = element_rect(colour = NA),
    legend.spacing = rel(2),
    legend.key.size = unit(1.2, "lines"),
    legend.text = element_text(size = rel(0.8)),
    legend.title = element_text(hjust = 0),
    legend.position = "right",
    legend.justification = "center",
    legend.box.margin = margin(),
    legend.box.background = element_blank(),
    legend.box.spacing = rel(2)
  )
}

.pageElements <- function(size, shade) {
  list(
    panel.background = element_rect(shade(0.92), NA),
    panel.border = element_blank(),
    panel.grid = element_line(shade(1)),
    panel.grid.minor = element_line(linewidth = rel(0.5)),
    panel.ontop = FALSE,
    strip.background = element_rect(shade(0.85), NA),
    strip.placement = "inside",
    strip.text = element_text(colour = shade(0.1), size = rel(0.8), margin = margin_auto(0.4 * size)),
    strip.text.y = element_text(angle = -90),
    strip.text.y.left = element_text(angle = 90),
    plot.background = element_rect(colour = shade(1)),
    plot.title = element_text(size = rel(1.2), hjust = 0, vjust = 1, margin = margin(b = size / 2)),
    plot.title.position = "panel",
    plot.subtitle = element_text(hjust = 0, vjust = 1, margin = margin(b = size / 2)),
    plot.caption = element_text(size = rel(0.8), hjust = 1, vjust = 1, margin = margin(t = size / 2)),
    plot.caption.position = "panel",
    plot.tag = element_text(size = rel(1.2)),
    plot.tag.position = "topleft"
  )
}

# Makes a `theme_*()` function from the ways in which it differs from the grey theme.
.completeTheme <- function(...) {
  changes <- list(...)
  function(base_size = 11, base_family = "", header_family = NULL, base_line_size = base_size / 22,
           base_rect_size = base_size / 22, ink = "black", paper = "white", accent = "#3366FF") {
    shade <- function(share) if (share == 1) paper else col_mix(ink, paper, share)
    elements <- c(
      .rootElements(as.list(environment())), .axisElements(base_size, shade), .legendElements(),
      .pageElements(base_size, shade)
    )
    for (change in changes) elements <- .overlay(elements, change(base_size, shade))
    theme(!!!elements, complete = TRUE)
  }
}

.blanked <- function(...) {
  function(size, shade) sapply(c(...), function(name) element_blank(), simplify = FALSE)
}

.framed <- function(size, shade) {
  list(
    panel.background = element_rect(shade(1), NA),
    panel.border = element_rect(NA, shade(0.2)),
    panel.grid = element_line(shade(0.92)),
    strip.background = element_rect(shade(0.85), shade(0.2))
  )
}

.thinlyRuled <- function(ticks, grid, weight, strip, stripText) {
  function(size, shade) {
    list(
      axis.ticks = element_line(shade(ticks), rel(0.5)),
      panel.border = element_rect(NA, shade(ticks), rel(1)),
      panel.grid = element_line(shade(grid)),
      panel.grid.major = element_line(linewidth = rel(weight)),
      panel.grid.minor = element_line(linewidth = rel(weight / 2)),
      strip.background = element_rect(shade(strip), NA),
      strip.text = element_text(colour = shade(stripText), size = rel(0.8), margin = margin_auto(0.4 * size))
    )
  }
}

.inkedLabels <- function(size, shade) list(axis.text = element_text(size = rel(0.8)))
.unboxed <- .blanked(
  "axis.ticks", "legend.background", "legend.key", "panel.background", "panel.border", "strip.background"
)

theme_grey <- .completeTheme()
theme_gray <- theme_grey
theme_bw <- .completeTheme(.framed)
theme_test <- .completeTheme(.framed, .blanked("panel.grid.major", "panel.grid.minor"))
theme_linedraw <- .completeTheme(.framed, .thinlyRuled(0, 0, 0.1, 0, 1), .inkedLabels)
theme_light <- .completeTheme(.framed, .thinlyRuled(0.702, 0.871, 0.5, 0.702, 1))

theme_dark <- .completeTheme(.thinlyRuled(0.2, 0.42, 0.5, 0.15, 0.899), function(size, shade) {
  list(panel.background = element_rect(shade(0.499), NA), panel.border = element_blank())
})

theme_minimal <- .completeTheme(.framed, .unboxed, function(size, shade) {
  list(
    axis.text.x.bottom = element_text(margin = margin(t = 0.45 * size)),
    axis.text.x.top = element_text(margin = margin(b = 0.45 * size)),
    axis.text.y.left = element_text(margin = margin(r = 0.45 * size)),
    axis.text.y.right = element_text(margin = margin(l = 0.45 * size)),
    plot.background = element_rect(shade(1), NA)
  )
})

.gridless <- .blanked("panel.border", "panel.grid")

theme_classic <- .completeTheme(.framed, .inkedLabels, .gridless, function(size, shade) {
  list(
    axis.line = element_line(lineend = "square"),
    axis.ticks = element_line(),
    strip.background = element_rect(linewidth = rel(2))
  )
})

.bare <- .blanked("axis.text", "axis.title", "panel.grid", "plot.background")

theme_void <- .completeTheme(.unboxed, .bare, function(size, shade) {
  list(margins = margin(), axis.ticks.length = rel(0))
})
