# Box plots.

boxplot <- function(x, ...) UseMethod("boxplot")

boxplot.default <- function(x, ..., range = 1.5, width = NULL, varwidth = FALSE, notch = FALSE,
                            outline = TRUE, names = NULL, plot = TRUE, border = par("fg"), col = "lightgray",
                            log = "", pars = list(boxwex = 0.8, staplewex = 0.5, outwex = 0.5), ann = !add,
                            horizontal = FALSE, add = FALSE, at = NULL) {
  given <- list(x, ...)
  isNamed <- nzchar(base::names(given) %||% character(length(given)))
  groups <- if (is.list(x)) x else given[!isNamed]
  if (!length(groups)) stop("invalid first argument")
  names <- names %||% base::names(groups) %||% as.character(seq_along(groups))
  summaries <- lapply(unname(groups), function(values) boxplot.stats(unclass(values), range))
  gather <- function(part) unlist(lapply(summaries, `[[`, part))
  outliers <- lengths(lapply(summaries, `[[`, "out"))
  boxes <- list(stats = matrix(gather("stats"), 5L), n = as.double(gather("n")),
                conf = matrix(gather("conf"), 2L),
                out = c(numeric(), gather("out")), group = as.double(rep(seq_along(groups), outliers)),
                names = names)
  if (!plot) return(boxes)
  pars[base::names(given)[isNamed]] <- given[isNamed]
  pars$boxfill <- pars$boxfill %||% col
  bxp(boxes, notch = notch, width = width, varwidth = varwidth, outline = outline, log = log, border = border,
      pars = pars, horizontal = horizontal, ann = ann, add = add, at = at)
  invisible(boxes)
}

boxplot.matrix <- function(x, use.cols = TRUE, ...) {
  groups <- split(c(x), c(if (use.cols) col(x) else row(x)))
  names(groups) <- dimnames(x)[[1L + use.cols]] %||% names(groups)
  boxplot(groups, ...)
}

boxplot.formula <- function(formula, data = NULL, ..., subset, na.action = NULL,
                            xlab = labels[1L + horizontal], ylab = labels[2L - horizontal], add = FALSE,
                            ann = !add, horizontal = FALSE, drop = FALSE, sep = ".", lex.order = FALSE) {
  if (length(formula) != 3L) stop("'formula' missing or incorrect")
  frame <- .frameOfCall(match.call(), parent.frame(), formula, na.action = NULL)
  labels <- c(paste(names(frame)[-1L], collapse = " : "), names(frame)[1L])
  groups <- if (ncol(frame) == 1L) {
    frame
  } else {
    split(frame[[1L]], frame[-1L], drop = drop, sep = sep, lex.order = lex.order)
  }
  boxplot(groups, xlab = xlab, ylab = ylab, add = add, ann = ann, horizontal = horizontal, ...)
}

# `look(part, property, usual)` gives the setting, such as "medlwd", for this box.
.drawBox <- function(at, half, stats, notch, waist, outliers, look, place) {
  line <- function(part, from, start, to, end, lty = look("", "lty", 1), lwd = look("", "lwd", 1), ...) {
    do.call(segments, c(place(from, start), place(to, end), list(
      col = look(part, "col"), lty = look(part, "lty", lty), lwd = look(part, "lwd", lwd), ...
    )))
  }
  mark <- function(part, values, pch) {
    do.call(points, c(place(rep(at, length(values)), values), list(
      pch = look(part, "pch", pch), col = look(part, "col"), cex = look(part, "cex", look("", "cex", 1)),
      bg = look(part, "bg", look("", "bg", NA))
    )))
  }
  reach <- if (length(notch)) half * c(1, 1, waist, 1, 1) else c(half, half)
  levels <- c(stats[2L], if (length(notch)) c(notch[1L], stats[3L], notch[2L]), stats[4L])
  outline <- place(at + c(reach, -reach), c(levels, rev(levels)))
  do.call(polygon, c(outline, list(col = look("box", "fill", NA), border = look("box", "col"),
                                   lty = look("box", "lty", look("", "lty", 1)),
                                   lwd = look("box", "lwd", look("", "lwd", 1)))))
  line("med", at - min(reach), stats[3L], at + min(reach), stats[3L], lwd = 3 * look("", "lwd", 1), lend = 1)
  mark("med", stats[3L], NA)
  line("whisk", at, stats[c(1L, 5L)], at, stats[c(2L, 4L)], lty = look("", "lty", "dashed"))
  staple <- half * look("staple", "wex", 0.5)
  line("staple", at - staple, stats[c(1L, 5L)], at + staple, stats[c(1L, 5L)])
  if (!length(outliers)) return()
  line("out", at - half * look("out", "wex", 0.5), outliers, at + half * look("out", "wex", 0.5), outliers,
       lty = 0)
  mark("out", outliers, look("", "pch", 1))
}

bxp <- function(z, notch = FALSE, width = NULL, varwidth = FALSE, outline = TRUE, notch.frac = 0.5, log = "",
                border = par("fg"), pars = NULL, frame.plot = axes, horizontal = FALSE, ann = TRUE,
                add = FALSE, at = NULL, show.names = NULL, ...) {
  pars <- c(list(...), as.list(pars))
  only <- function(...) pars[intersect(c(...), names(pars))]
  count <- ncol(z$stats)
  at <- at %||% seq_len(count)
  if (length(at) != count) stop(sprintf("'at' must have same length as 'z$n', i.e. %d", count))
  place <- function(across, value) if (horizontal) list(value, across) else list(across, value)
  if (!add) {
    values <- pars[["ylim"]] %||% .finiteRange(c(z$stats, if (outline) z$out, if (notch) z$conf))
    do.call(.newPlot, c(place(pars[["xlim"]] %||% (range(at) + c(-0.5, 0.5)), values), log,
                        only("xaxs", "yaxs")))
  }
  shares <- if (!is.null(width)) {
    width / max(width)
  } else if (varwidth) {
    sqrt(z$n / max(z$n))
  } else if (count > 1L) {
    1
  } else {
    0.5
  }
  halves <- rep_len(shares * (pars[["boxwex"]] %||% 0.8) / 2, count)
  for (index in which(!is.na(colSums(z$stats)))) {
    look <- function(part, property, usual = border) {
      rep_len(pars[[paste0(part, property)]] %||% usual, index)[index]
    }
    .drawBox(at[index], halves[index], z$stats[, index], if (notch) z$conf[, index], notch.frac,
             if (outline) z$out[z$group == index], look, place)
  }
  axes <- pars[["axes"]] %||% TRUE
  if (axes) {
    style <- only("xaxt", "yaxt", "xaxp", "yaxp", "las", "cex.axis", "col.axis", "font.axis", "mgp", "tck",
                  "tcl")
    if (show.names %||% pars[["show.names"]] %||% (count > 1L)) {
      do.call(axis, c(list(1 + horizontal, at, z$names %||% TRUE), style), quote = TRUE)
    }
    do.call(axis, c(2 - horizontal, style))
  }
  if (ann) do.call(title, only("main", "sub", "xlab", "ylab",
                               grep("[.](main|sub|lab)$", .Pars, value = TRUE)), quote = TRUE)
  if (pars[["frame.plot"]] %||% pars[["frame"]] %||% frame.plot) box()
  invisible(at)
}
