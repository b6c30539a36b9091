.asFunctionIfFormula <- function(x) if (inherits(x, "formula")) as_function(x) else x

.scale <- function(kind, parts) {
  parts <- lapply(parts, .asFunctionIfFormula)
  parts$aesthetics <- standardise_aes_names(parts$aesthetics)
  isAxis <- parts$aesthetics[1] %in% c("x", "y")
  if (is.vector(parts$breaks) && is.vector(parts$labels) && length(parts$breaks) != length(parts$labels)) {
    .fail("`breaks` and `labels` must have the same length.")
  }
  if (kind != "discrete") {
    parts$transform <- as.transform(parts[["trans"]] %||% parts$transform)
    if (!is.null(parts$limits) && !is.function(parts$limits)) {
      if (length(parts$limits) != 2) .fail("`limits` must be a vector of length 2.")
      limits <- if (all(is.na(parts$limits))) NULL else parts$transform$transform(parts$limits)
      if (!anyNA(limits) && !is.null(limits)) limits <- sort(limits)
      parts["limits"] <- list(if (!is.null(limits)) as.numeric(limits))
    }
  }
  title <- paste0("Scale", toupper(substr(kind, 1, 1)), substring(kind, 2))
  classes <- c(if (isAxis) paste0(title, "Position"), title, "Scale", "gg")
  structure(c(parts, list(kind = kind, isAxis = isAxis)), class = classes)
}

continuous_scale <- function(aesthetics, scale_name = NULL, palette, name = waiver(), breaks = waiver(),
                             minor_breaks = waiver(), n.breaks = NULL, labels = waiver(), limits = NULL,
                             rescaler = rescale, oob = censor, expand = waiver(), na.value = NA,
                             transform = "identity", trans = NULL, guide = "legend", position = "left") {
  .scale("continuous", as.list(environment()))
}

discrete_scale <- function(aesthetics, scale_name = NULL, palette, name = waiver(), breaks = waiver(),
                           minor_breaks = waiver(), labels = waiver(), limits = NULL, expand = waiver(),
                           na.translate = TRUE, na.value = NA, drop = TRUE, guide = "legend",
                           position = "left") {
  .scale("discrete", as.list(environment()))
}

binned_scale <- function(aesthetics, scale_name = NULL, palette, name = waiver(), breaks = waiver(),
                         labels = waiver(), limits = NULL, rescaler = rescale, oob = squish,
                         expand = waiver(), na.value = NA, n.breaks = NULL, nice.breaks = TRUE, right = TRUE,
                         transform = "identity", trans = NULL, show.limits = FALSE, guide = "bins",
                         position = "left") {
  if (!nice.breaks && is_waiver(breaks)) {
    breaks <- function(limits, n = 5) seq(limits[1], limits[2], length.out = n + 2)[seq_len(n) + 1]
  }
  .scale("binned", as.list(environment()))
}

print.Scale <- function(x, ...) {
  cat("<", class(x)[1], ">\n", sep = "")
  if (x$kind == "discrete") return(invisible(x))
  span <- function(range) paste0(formatC(range %||% numeric(), digits = 3), collapse = " -- ")
  cat(" Range:  ", span(x$trained), "\n Limits: ", span(.limitsOf(x)), "\n", sep = "")
  invisible(x)
}

expansion <- function(mult = 0, add = 0) {
  if (!is.numeric(c(mult, add)) || !all(c(length(mult), length(add)) %in% 1:2)) {
    .fail("`mult` and `add` must be numeric vectors with 1 or 2 elements.")
  }
  c(rbind(rep_len(mult, 2), rep_len(add, 2)))
}

expand_scale <- expansion

.limitedScale <- function(aesthetic, limits) {
  make <- function(type, ...) get(paste0("scale_", aesthetic, "_", type))(limits = limits, ...)
  if (is.character(limits) || is.factor(limits)) return(make("discrete"))
  if (length(limits) != 2) .fail("`", aesthetic, "lim()` must be given two values.")
  if (is.object(limits)) return(make(scale_type(limits)[1]))
  make("continuous", transform = if (isTRUE(limits[1] > limits[2])) "reverse" else "identity")
}

xlim <- function(...) .limitedScale("x", c(...))
ylim <- function(...) .limitedScale("y", c(...))

lims <- function(...) {
  limits <- .standardised(list2(...))
  if (!all(nzchar(names(limits)))) .fail("All arguments must be named.")
  Map(.limitedScale, names(limits), limits)
}
