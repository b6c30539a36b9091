# The coordinates, ticks and strings of each plot. GNU R's own svg() writes no strings, so it records with svglite.
device <- if (nzchar(system.file(package = "svglite"))) svglite::svglite else svg
describe <- function(code) {
  file <- tempfile(fileext = ".svg")
  device(file, width = 12, height = 12)
  set.seed(1)
  eval(code)
  cat(deparse(code)[1], "\n ", signif(par("usr"), 6))
  for (side in 1:2) cat(" |", axis(side, labels = FALSE))
  cat("\n")
  dev.off()
  texts <- grep("</text>", readLines(file), value = TRUE)
  strings <- trimws(sub(".*>([^<]*)</text>.*", "\\1", texts))
  cat(" ", sort(strings[nzchar(strings)], method = "radix"), "\n")
}
fit <- lm(mpg ~ wt, mtcars)
for (code in expression(
  plot(1:26, pch = 0:25, main = "Symbols", sub = "all"),
  plot(cars, asp = 1),
  plot(mpg ~ wt, mtcars, subset = cyl > 4, col = cyl),
  plot(10^(0:5), log = "y"),
  plot(pressure[-1, ], log = "xy"),
  plot(c(1, NA, Inf, 4), type = "b", xlim = c(5, 0)),
  plot(5, 5, xaxs = "i"),
  plot(sin, -pi, pi),
  curve(x^2 - 1, -2, 2),
  plot(table(mtcars$carb)),
  plot(iris$Species),
  plot(Sepal.Length ~ Species, iris),
  plot(as.Date("2020-01-01") + 1:400, 1:400),
  plot(as.POSIXct("2020-01-01", tz = "UTC") + 600 * 0:30, 0:30),
  hist(islands, labels = TRUE),
  hist(rnorm(200), breaks = "FD", freq = FALSE),
  barplot(VADeaths, legend.text = TRUE),
  barplot(VADeaths, beside = TRUE, horiz = TRUE),
  barplot(c(a = -2, b = 3)),
  barplot(GNP ~ Year, longley),
  boxplot(len ~ supp * dose, ToothGrowth),
  boxplot(rivers, horizontal = TRUE, log = "x"),
  pie(c(a = 1, b = 2, c = 3)),
  dotchart(VADeaths),
  stripchart(len ~ dose, ToothGrowth),
  matplot(cbind(1:3, c(2, 8, 4)), type = "b"),
  pairs(trees),
  image(volcano),
  contour(volcano, drawlabels = FALSE),
  spineplot(factor(am) ~ wt, mtcars),
  sunflowerplot(iris[, 3:4]),
  symbols(1:3, 1:3, circles = 1:3),
  qqnorm(precip),
  qqplot(precip, rivers),
  plot(density(precip)),
  plot(ecdf(precip)),
  plot(fit, 1),
  plot(fit, 2),
  plot(fit, 4),
  plot(fit, 5),
  termplot(fit),
  plot(TukeyHSD(aov(breaks ~ tension, warpbreaks))),
  with(ToothGrowth, interaction.plot(dose, supp, len))
)) describe(code)
