# Justification as numbers. "inward" and "outward" depend on which half of the panel a label is in.
.justified <- function(just, share) {
  if (is.numeric(just)) return(just)
  just <- as.character(just)
  side <- 0.5 + sign(round(share - 0.5, 3)) / 2
  named <- c(left = 0, bottom = 0, center = 0.5, centre = 0.5, middle = 0.5, right = 1, top = 1)
  ifelse(just == "inward", side, ifelse(just == "outward", 1 - side, named[just]))
}

# The arguments of `.drawText` for the rows of a layer.
.textArguments <- function(data, panel, params) {
  at <- panel$place(data$x, data$y)
  labels <- if (is.list(data$label)) as.expression(data$label) else as.character(data$label)
  if (isTRUE(params[["parse"]])) {
    parsed <- function(text) if (nzchar(text)) str2lang(text) else ""
    labels <- as.expression(lapply(as.character(labels), parsed))
  }
  perUnit <- c(mm = .pt, pt = 1, cm = 10 * .pt, `in` = 72.27, pc = 12)[[params[["size.unit"]] %||% "mm"]]
  list(
    x = at$x, y = at$y, labels = labels, hjust = .justified(data$hjust, rescale(at$x, from = panel$box[1:2])),
    vjust = .justified(data$vjust, rescale(at$y, from = panel$box[3:4])), angle = data$angle,
    col = .faded(data$colour, data$alpha), size = data$size * perUnit, font = .fontFace(data$fontface),
    family = as.character(data$family), lineheight = 1.2 * data$lineheight[1]
  )
}

.measured <- function(text) do.call(.measureText, text[c("labels", "size", "font", "family", "lineheight")])

# Which boxes are clear of all the earlier ones that are kept.
.withoutOverlap <- function(left, bottom, width, height) {
  kept <- logical(length(left))
  for (index in seq_along(left)) {
    across <- left < left[index] + width[index] & left + width > left[index]
    up <- bottom < bottom[index] + height[index] & bottom + height > bottom[index]
    kept[index] <- !any(kept & across & up)
  }
  kept
}

.textDefaults <- alist(
  colour = ink, family = family, size = fontsize, angle = 0, hjust = 0.5, vjust = 0.5, alpha = NA,
  fontface = 1, lineheight = 1.2
)

.geomText <- .geom(
  required = c("x", "y", "label"), defaults = .textDefaults, key = draw_key_text,
  parameters = list(parse = FALSE, check_overlap = FALSE, size.unit = "mm"),
  draw = function(data, panel, params) {
    text <- .textArguments(data, panel, params)
    if (isTRUE(params[["check_overlap"]])) {
      size <- .measured(text)
      clear <- .withoutOverlap(
        text$x - text$hjust * size$width, text$y - text$vjust * size$height, size$width, size$height
      )
      text$x[!clear] <- NA
    }
    do.call(.drawText, text)
  }
)

.roundedRectangle <- function(width, height, radius) {
  radius <- min(radius, width / 2, height / 2)
  centres <- complex(
    real = c(1, -1, -1, 1) * (width / 2 - radius), imaginary = c(1, 1, -1, -1) * (height / 2 - radius)
  )
  rep(centres, each = 5) + complex(modulus = radius, argument = pi / 2 * (rep(0:3, each = 5) + 0:4 / 4))
}

.paintLabel <- function(data, panel, params) {
  text <- .textArguments(.restyled(.set(data, alpha = NA), params, "text"), panel, params)
  size <- .measured(text)
  descent <- .descent * text$size
  padding <- rep_len(.inPoints(params$label.padding), 4) * text$size / 12
  width <- size$width + padding[2] + padding[4]
  height <- size$height + descent + padding[1] + padding[3]
  turn <- complex(argument = text$angle * pi / 180)
  offset <- complex(real = (0.5 - text$hjust) * width, imaginary = (0.5 - text$vjust) * height)
  middle <- complex(real = text$x, imaginary = text$y) + turn * offset
  outline <- middle + turn * .roundedRectangle(width, height, .inPoints(params$label.r))
  border <- .restyled(.set(data, linewidth = params$label.size %||% data$linewidth), params, "border")
  if (!isTRUE(border$linewidth > 0)) border <- .set(border, colour = NA, linewidth = 0)
  .paintShapes(border, .pagePanel, params, cbind(Re(outline)), cbind(Im(outline)))
  middle <- middle + turn * descent * 0.5i
  do.call(.drawText, .extend(text, x = Re(middle), y = Im(middle), hjust = 0.5, vjust = 0.5))
}

.labelParameters <- c(
  list(
    parse = FALSE, size.unit = "mm", label.padding = unit(0.25, "lines"), label.r = unit(0.15, "lines"),
    label.size = NULL
  ),
  .partParameters(c("border", "text"), "colour")
)

.geomLabel <- .extend(
  .geomText, parameters = .labelParameters, key = draw_key_label,
  defaults = c(
    .textDefaults[1], alist(fill = paper), .textDefaults[-1],
    alist(linewidth = borderwidth / 2, linetype = bordertype)
  ),
  draw = function(data, panel, params) {
    for (row in seq_len(nrow(data))) .paintLabel(.rows(data, row), panel, params)
  }
)

geom_text <- .geomLayer("text", position = "nudge")
geom_label <- .geomLayer("label", position = "nudge")
