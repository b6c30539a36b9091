suppressMessages(library(fpp2))
pdf(NULL)
ahead <- snaive(beer, h = 6)
names(plot(ahead))
round(par("usr"), 1)
invisible(checkresiduals(ahead))
Acf(beer)$lag[1:3]
plot(ets(Nile))
seasonplot(beer, year.labels = TRUE)
plots <- list(
  autoplot(ahead), autoplot(beer) + autolayer(ahead, series = "Naive") + autolayer(ma(beer, 3)),
  autoplot(arrivals, facets = TRUE), autoplot(decompose(beer)), ggAcf(beer), ggseasonplot(beer),
  ggsubseriesplot(beer), gglagplot(ausbeer)
)
for (plot in plots) suppressWarnings(print(plot))
plots[[1]]$labels$title
