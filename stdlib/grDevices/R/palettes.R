# Sets of colours.

palette <- function(value) {
  if (missing(value)) return(.swapPalette())
  if (!is.character(value)) stop("invalid argument type")
  if (length(value) == 1L) {
    name <- .matchPalette(if (value == "default") "R4" else value, palette.pals())
    if (is.na(name)) stop("unknown palette (need >= 2 colors)")
    value <- palette.colors(NULL, name)
  }
  invisible(.swapPalette(value))
}

.matchPalette <- function(name, known) {
  plain <- function(text) tolower(gsub("[-, _.]", "", text))
  known[pmatch(plain(name), plain(known))]
}

palette.pals <- function() names(.fixedPalettes)

palette.colors <- function(n = NULL, palette = "Okabe-Ito", alpha = NULL, recycle = FALSE, names = FALSE) {
  name <- .matchPalette(palette, palette.pals())
  if (is.na(name)) stop("'palette' does not correspond to any given palette")
  all <- .fixedPalettes[[name]]
  n <- n %||% length(all)
  if (n > length(all) && !recycle) {
    warning(sprintf("'n' set to %s, the maximum available for %s palette", length(all), sQuote(name)))
    n <- length(all)
  }
  chosen <- all[rep_len(seq_along(all), n)]
  if (!is.null(alpha)) chosen[] <- paste0(chosen, substring(gray(0, alpha), 8L))
  if (names) chosen else unname(chosen)
}

.inOrder <- function(colours, reversed) if (reversed) rev(colours) else colours

.steps <- function(from, to, count) seq.int(from, to, length.out = max(count, 0))

rainbow <- function(n, s = 1, v = 1, start = 0, end = max(1, n - 1) / n, alpha = NULL, rev = FALSE) {
  if (n < 1) return(character())
  if (start == end || any(c(start, end) < 0 | c(start, end) > 1)) {
    stop("'start' and 'end' must be distinct and in [0, 1].")
  }
  .inOrder(hsv(.steps(start, end + (start > end), trunc(n)) %% 1, s, v, alpha), rev)
}

heat.colors <- function(n, alpha = NULL, rev = FALSE) {
  pale <- n %/% 4
  fading <- if (pale > 0) hsv(1 / 6, .steps(1 - 1 / (2 * pale), 1 / (2 * pale), pale), 1, alpha)
  .inOrder(c(rainbow(n - pale, start = 0, end = 1 / 6, alpha = alpha), fading), rev)
}

terrain.colors <- function(n, alpha = NULL, rev = FALSE) {
  low <- n %/% 2
  high <- function(from, to) .steps(from, to, n - low + 1)[-1L]
  lowlands <- hsv(.steps(4 / 12, 2 / 12, low), 1, .steps(0.65, 0.9, low), alpha)
  .inOrder(c(lowlands, hsv(high(2 / 12, 0), high(1, 0), high(0.9, 0.95), alpha)), rev)
}

topo.colors <- function(n, alpha = NULL, rev = FALSE) {
  third <- n %/% 3
  water <- hsv(.steps(43 / 60, 31 / 60, n - 2 * third), alpha = alpha)
  land <- hsv(.steps(23 / 60, 11 / 60, third), alpha = alpha)
  .inOrder(c(water, land, hsv(.steps(10 / 60, 6 / 60, third), .steps(1, 0.3, third), 1, alpha)), rev)
}

cm.colors <- function(n, alpha = NULL, rev = FALSE) {
  even <- n %% 2 == 0
  half <- n %/% 2
  cyan <- hsv(6 / 12, .steps(0.5, if (even) 0.5 / half else 0, half + !even), 1, alpha)
  .inOrder(c(cyan, hsv(10 / 12, .steps(0, 0.5, half + 1)[-1L], 1, alpha)), rev)
}

gray.colors <- function(n, start = 0.3, end = 0.9, gamma = 2.2, alpha = NULL, rev = FALSE) {
  .inOrder(gray(.steps(start^gamma, end^gamma, n)^(1 / gamma), alpha), rev)
}

grey.colors <- gray.colors

blues9 <- c("#F7FBFF", "#DEEBF7", "#C6DBEF", "#9ECAE1", "#6BAED6", "#4292C6", "#2171B5", "#08519C", "#08306B")

hcl.pals <- function(type = NULL) {
  if (!is.null(type)) type <- match.arg(tolower(type), names(.hclPalettes))
  unlist(lapply(.hclPalettes[type %||% TRUE], names), use.names = FALSE)
}

# A path from the pale end (0) to the dark end (1): Zeileis and others (2020), "colorspace: a toolbox for
# manipulating and assessing colors and palettes". With a peak, chroma rises to it and falls again.
.hclPath <- function(at, hue, chroma, luminance, power, peak, ...) {
  if (is.na(hue[2L])) hue[2L] <- hue[1L]
  if (is.na(chroma[2L])) chroma[2L] <- 0
  if (is.na(power[2L])) power[2L] <- power[1L]
  between <- function(ends, share) ends[2L] - (ends[2L] - ends[1L]) * share
  share <- at^power[1L]
  turn <- 1 / (1 + abs(peak - chroma[1L]) / abs(peak - chroma[2L]))
  colourfulness <- if (is.na(turn) || turn <= 0 || turn >= 1) {
    between(chroma, share)
  } else {
    ifelse(share <= turn, between(c(peak, chroma[2L]), share / turn),
           between(c(chroma[1L], peak), abs((share - turn) / (1 - turn))))
  }
  hcl(between(hue, at), colourfulness, between(luminance, at^power[2L]), ...)
}

.twoArmedPalette <- function(at, p, ...) {
  fill <- function(name, otherwise) if (is.na(p[name])) otherwise else p[[name]]
  arm <- function(at, end, power, peak) {
    .hclPath(at, c(p[[paste0("h", end)]], p["h2"]), c(p[[paste0("c", end)]], p["c2"]),
             c(fill(paste0("l", end), p[["l1"]]), p[["l2"]]), power, peak, ...)
  }
  first <- c(p[["p1"]], fill("p2", p[["p1"]]))
  second <- c(fill("p3", first[1L]), fill("p4", first[2L]))
  c(arm(at[at >= 0], 1L, first, p["cmax1"]), arm(-at[at < 0], 3L, second, p["cmax2"]))
}

hcl.colors <- function(n, palette = "viridis", alpha = NULL, rev = FALSE, fixup = TRUE) {
  if (n < 1) return(character())
  n <- as.integer(n)
  name <- .matchPalette(palette, hcl.pals())
  if (is.na(name)) stop("'palette' does not correspond to any given palette")
  type <- Find(function(type) name %in% hcl.pals(type), names(.hclPalettes))
  p <- .hclPalettes[[type]][[name]]
  across <- if (n == 1L) 0 else .steps(1, -1, n)
  path <- function(at, hue, chroma) {
    .hclPath(at, hue, chroma, p[c("l1", "l2")], p[c("p1", "p2")], p["cmax1"], fixup = fixup)
  }
  made <- switch(type,
    qualitative = {
      last <- if (is.na(p["h2"])) p[["h1"]] + 360 * (n - 1) / n else p[["h2"]]
      hcl(.steps(p[["h1"]], last, n), p[["c1"]], p[["l1"]], fixup = fixup)
    },
    sequential = path(.steps(1, 0, n), p[c("h1", "h2")], p[c("c1", "c2")]),
    diverging = c(path(across[across > 0], p["h1"], p["c1"]), path(-across[across <= 0], p["h2"], p["c1"])),
    divergingx = .twoArmedPalette(across, p, fixup = fixup)
  )
  .inOrder(if (is.null(alpha)) made else paste0(made, substring(gray(0, alpha), 8L)), rev)
}
