guides <- function(...) {
  given <- list2(...)
  if (length(given) == 1 && is.null(names(given)) && !inherits(given[[1]], "Guide")) given <- given[[1]]
  structure(.standardised(given), class = c("Guides", "gg"))
}

# Styles that guides once took as arguments, and the theme elements that they now set.
.guideStyles <- c(
  title.position = "legend.title.position", title.theme = "legend.title", label.theme = "legend.text",
  label.position = "legend.text.position", keywidth = "legend.key.width", keyheight = "legend.key.height",
  barwidth = "legend.key.width", barheight = "legend.key.height", byrow = "legend.byrow"
)

.guideTheme <- function(given, styles) {
  picked <- function(prefix, parts) {
    .withoutNulls(lapply(setNames(nm = parts), function(part) styles[[paste0(prefix, part)]]))
  }
  named <- styles[names(styles) %in% names(.guideStyles)]
  inLines <- vapply(named, function(style) is.numeric(style) && !is.unit(style), NA)
  named[inLines] <- lapply(named[inLines], unit, styles[["default.unit"]] %||% "lines")
  result <- theme(!!!setNames(named, .guideStyles[names(named)]))
  for (old in c("title", "label")) {
    just <- picked(paste0(old, "."), c("hjust", "vjust"))
    if (length(just) > 0) {
      result <- result + theme(!!.guideStyles[[paste0(old, ".theme")]] := do.call(element_text, just))
    }
  }
  frame <- picked("frame.", c("colour", "linewidth", "linetype"))
  if (length(frame) > 0) result$legend.frame <- do.call(element_rect, frame)
  ticks <- picked("ticks.", c("colour", "linewidth"))
  if (length(ticks) > 0) result$legend.ticks <- do.call(element_line, ticks)
  if (isFALSE(styles[["ticks"]])) result$legend.ticks <- element_blank()
  if (isFALSE(styles[["label"]])) result$legend.text <- element_blank()
  result + given
}

.guide <- function(kind, parts, styles = list()) {
  parts$theme <- .guideTheme(parts$theme, .standardised(styles))
  structure(c(parts, kind = kind), class = c("Guide", "gg"))
}

guide_legend <- function(title = waiver(), theme = NULL, position = NULL, direction = NULL,
                         override.aes = list(), nrow = NULL, ncol = NULL, reverse = FALSE, order = 0, ...) {
  .guide("legend", as.list(environment()), list(...))
}

guide_colourbar <- function(title = waiver(), theme = NULL, nbin = NULL, alpha = NA, draw.ulim = TRUE,
                            draw.llim = TRUE, position = NULL, direction = NULL, reverse = FALSE, order = 0,
                            ...) {
  .guide("colourbar", as.list(environment()), list(...))
}

guide_coloursteps <- function(title = waiver(), theme = NULL, alpha = NA, even.steps = TRUE,
                              show.limits = NULL, position = NULL, direction = NULL, reverse = FALSE,
                              order = 0, ...) {
  .guide("coloursteps", as.list(environment()), list(...))
}

guide_bins <- function(title = waiver(), theme = NULL, position = NULL, direction = NULL,
                       override.aes = list(), reverse = FALSE, order = 0, show.limits = NULL, ...) {
  .guide("bins", as.list(environment()), list(...))
}

guide_axis <- function(title = waiver(), theme = NULL, check.overlap = FALSE, angle = waiver(), n.dodge = 1,
                       minor.ticks = FALSE, cap = "none", order = 0, position = waiver()) {
  .guide("axis", as.list(environment()))
}

guide_axis_logticks <- function(long = 2.25, mid = 1.5, short = 0.75, ...) {
  .extend(guide_axis(...), logLengths = c(short, mid, long))
}

guide_none <- function(title = waiver(), position = waiver()) .guide("none", as.list(environment()))
guide_colorbar <- guide_colourbar
guide_colorsteps <- guide_coloursteps

# The guide of a scale, or NULL for an axis that has the usual one.
.guideOf <- function(scale, chosen, aesthetic = scale$aesthetics[1]) {
  guide <- .unlessWaived(chosen[[aesthetic]] %||% scale$guide, NULL)
  if (isFALSE(guide)) guide <- "none"
  if (is.character(guide)) guide <- get0(paste0("guide_", guide)) %||% .fail("Unknown guide: ", guide)
  if (is.function(guide)) guide() else guide
}

.legendKey <- function(scale, aesthetic) {
  breaks <- .breaksOf(scale)
  if (length(breaks) == 0) return(NULL)
  labels <- .labelsOf(scale, breaks) %||% ""
  labels <- if (is.character(labels)) paste(labels) else as.list(labels)
  key <- .frame(.map(scale, breaks), .value = as.vector(breaks), .label = labels)
  names(key)[1] <- aesthetic
  if (scale$kind == "discrete") return(key)
  .rows(key, !is.na(oob_censor_any(as.vector(breaks), sort(.limitsOf(scale)))))
}

# The aesthetics of a legend that a layer shows, or NULL if the layer has no part in it.
.shownBy <- function(layer, aesthetics) {
  mapped <- intersect(aesthetics, names(c(layer$stages$start, layer$stages$stat)))
  mapped <- intersect(mapped, .aestheticsOf(layer$geom))
  wish <- .standardised(layer$show.legend)
  if (any(nzchar(names(wish)))) wish <- c(na.omit(wish[aesthetics]), NA)[1]
  if (isTRUE(wish[[1]])) return(setdiff(aesthetics, names(layer$aes_params)))
  if (is.na(wish[[1]]) && length(mapped) > 0) mapped
}

# The legends of a built plot. Those with the same title and labels are merged.
.legendsOf <- function(built) {
  legends <- list()
  for (aesthetic in setdiff(names(built$scales), c("x", "y"))) {
    scale <- built$scales[[aesthetic]]
    guide <- .guideOf(scale, built$plot$guides, aesthetic)
    if (is.null(guide) || guide$kind == "none" || is.null(scale$trained)) next
    key <- .legendKey(scale, aesthetic)
    if (.isEmpty(key)) next
    title <- .titleOf(scale, guide, built$plot$labels)
    identity <- paste(guide$kind, deparse1(title), deparse1(key$.label))
    if (.has(legends, identity)) {
      legends[[identity]]$key[[aesthetic]] <- key[[1]]
      legends[[identity]]$guide$override.aes <- c(legends[[identity]]$guide$override.aes, guide$override.aes)
    } else {
      legends[[identity]] <- list(title = title, guide = guide, scale = scale, key = key)
    }
  }
  shown <- Filter(function(legend) {
    !all(vapply(built$plot$layers, function(layer) is.null(.shownBy(layer, names(legend$key))), NA))
  }, unname(legends))
  shown[order(vapply(shown, function(legend) if (legend$guide$order == 0) 99 else legend$guide$order, 0))]
}
