# For each plot, the strings that are drawn and a digest of every column of each layer's data.
library(ggplot2)

# PostScript writes a string in parentheses or in hexadecimal.
drawnStrings <- function(plot) {
  file <- tempfile(fileext = ".ps")
  postscript(file, useKerning = FALSE)
  print(plot)
  dev.off()
  code <- readLines(file)
  code <- code[-seq_len(grep("^%%Page:", code)[1])]
  plain <- gsub("\\\\(.)", "\\1", sub("^[^(]*\\((.*)\\).*", "\\1", grep("\\) .* t$", code, value = TRUE)))
  digits <- sub(".*<(.*)> Tj.*", "\\1", grep("> Tj", code, value = TRUE))
  decoded <- vapply(digits, function(text) {
    intToUtf8(strtoi(substring(text, seq(1, nchar(text), 2), seq(2, nchar(text), 2)), 16))
  }, "")
  sort(unname(c(plain, decoded)), method = "radix")
}

# Numbers are weighted by their row, so that order counts.
digest <- function(column) {
  if (is.list(column)) column <- unlist(column)
  if (!is.numeric(column)) return(paste(head(unique(as.character(column)), 8), collapse = ","))
  known <- is.finite(column)
  format(signif(round(sum(as.numeric(column)[known] * sqrt(which(known))), 8), 5))
}

check <- function(title, plot) {
  cat("--", title, "\n")
  set.seed(1)
  for (data in ggplot_build(plot)$data) {
    cat(
      nrow(data), "rows", paste0(names(data), "=", vapply(data, digest, ""))[order(names(data))], fill = 100
    )
  }
  cat(drawnStrings(plot), sep = "|", fill = 100)
}

engines <- ggplot(mpg, aes(displ, hwy))
classes <- ggplot(mpg, aes(class, hwy))
gems <- diamonds[seq(1, nrow(diamonds), 40), ]

check("points", engines + geom_point(aes(colour = class, size = cyl), alpha = 0.6))
check("gradient", engines + geom_point(aes(colour = cty, shape = drv)) + theme_bw())
check(
  "loess",
  engines + geom_point() + geom_smooth() +
    labs(title = "Title", subtitle = "Below", caption = "Source", tag = "A")
)
check(
  "lines by group",
  engines + aes(colour = drv) + geom_point() + geom_smooth(method = "lm") + theme(legend.position = "bottom")
)
check(
  "spline",
  ggplot(gems, aes(carat, price)) + geom_point(shape = ".") +
    geom_smooth(method = "gam", formula = y ~ s(x, bs = "cr"))
)
check(
  "logarithms",
  ggplot(gems, aes(carat, price, colour = cut)) + geom_point() + scale_x_log10() +
    scale_y_log10(labels = scales::dollar)
)
check("stacked", ggplot(mpg, aes(class, fill = drv)) + geom_bar() + theme_minimal())
check(
  "dodged",
  ggplot(mpg, aes(y = class, fill = drv)) + geom_bar(position = "dodge") + scale_fill_brewer(palette = "Set2")
)
check(
  "filled",
  ggplot(gems, aes(color, fill = cut)) + geom_bar(position = "fill") +
    scale_y_continuous(labels = scales::percent)
)
check(
  "histogram",
  ggplot(faithful, aes(waiting)) + geom_histogram(aes(y = after_stat(density)), colour = "white") +
    geom_density() + geom_rug()
)
check("frequencies", ggplot(gems, aes(price, colour = cut)) + geom_freqpoly(binwidth = 2000) + theme_dark())
check(
  "densities", ggplot(iris, aes(Sepal.Length, fill = Species)) + geom_density(alpha = 0.4) + theme_classic()
)
check(
  "boxes", classes + geom_boxplot(aes(fill = drv)) + theme(axis.text.x = element_text(angle = 45, hjust = 1))
)
check("flipped", ggplot(mpg, aes(reorder(class, hwy), hwy)) + geom_boxplot(varwidth = TRUE) + coord_flip())
check("violins", ggplot(iris, aes(Species, Sepal.Width)) + geom_violin() + geom_jitter(width = 0.1))
check(
  "summaries",
  classes + stat_summary() + stat_summary(fun = median, geom = "point", colour = "red") + theme_light()
)
check("wrapped", engines + geom_point() + facet_wrap(~class))
check(
  "free",
  ggplot(economics_long, aes(date, value)) + geom_line() +
    facet_wrap(vars(variable), scales = "free_y", ncol = 2)
)
check(
  "grid",
  engines + geom_point() + facet_grid(drv ~ year, labeller = label_both, margins = "drv") + theme_linedraw()
)
check(
  "dates",
  ggplot(economics, aes(date, unemploy)) + geom_area(fill = "lightblue") +
    scale_x_date(date_breaks = "10 years", date_labels = "%b %Y")
)
check("areas", ggplot(Orange, aes(age, circumference, fill = Tree)) + geom_area())
check("pie", ggplot(mpg, aes("", fill = drv)) + geom_bar(width = 1) + coord_polar("y"))
check("rose", ggplot(gems, aes(cut, fill = cut)) + geom_bar(show.legend = FALSE) + coord_polar())
check(
  "raster",
  ggplot(faithfuld, aes(waiting, eruptions, fill = density)) + geom_raster() + scale_fill_viridis_c()
)
check(
  "tiles",
  ggplot(as.data.frame(as.table(cor(mtcars[1:4]))), aes(Var1, Var2, fill = Freq)) + geom_tile() +
    geom_text(aes(label = round(Freq, 2))) + scale_fill_gradient2() + coord_fixed()
)
check(
  "cells",
  ggplot(gems, aes(carat, price)) + geom_bin2d(bins = 12) + scale_fill_distiller(palette = "Spectral")
)
check(
  "labels",
  ggplot(mtcars[1:6, ], aes(wt, mpg, label = rownames(mtcars)[1:6])) + geom_point() +
    geom_label(nudge_y = 0.3) + xlim(2, 4)
)
check(
  "references",
  engines + geom_count() + geom_hline(yintercept = 30, linetype = 2) +
    geom_abline(intercept = 35, slope = -3) +
      annotate("rect", xmin = 5, xmax = 7, ymin = 22, ymax = 28, alpha = 0.2) +
        annotate("segment", x = 4, y = 40, xend = 2, yend = 44, arrow = arrow())
)
check(
  "error bars",
  ggplot(aggregate(len ~ supp + dose, ToothGrowth, mean), aes(factor(dose), len, fill = supp)) +
    geom_col(position = "dodge") +
      geom_errorbar(aes(ymin = len - 2, ymax = len + 2), width = 0.2, position = position_dodge(0.9)) +
        scale_fill_manual("Kind", values = c(OJ = "orange", VC = "grey50"))
)
check("quantiles", ggplot(mtcars, aes(sample = mpg)) + stat_qq() + stat_qq_line())
check(
  "steps", ggplot(iris, aes(Petal.Length, linetype = Species)) + stat_ecdf() + theme(legend.position = "top")
)
check("curve", ggplot() + xlim(-3, 3) + stat_function(fun = dnorm, args = list(sd = 0.8)))
check(
  "ellipses",
  ggplot(iris, aes(Sepal.Length, Sepal.Width, colour = Species)) + geom_point() + stat_ellipse() +
    scale_y_reverse() + scale_x_continuous(sec.axis = sec_axis(~ . * 10, name = "mm"))
)
check("dots", ggplot(mtcars, aes(mpg)) + geom_dotplot(binwidth = 1.5))
check(
  "binned", engines + geom_point(aes(colour = cty)) + scale_colour_steps() + coord_cartesian(xlim = c(2, 5))
)
check(
  "stacked labels",
  ggplot(mpg, aes(drv, fill = factor(year))) + geom_bar() +
    geom_text(aes(label = after_stat(count)), stat = "count", position = position_stack(0.5))
)
