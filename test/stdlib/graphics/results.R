pdf(NULL)
stem(faithful$eruptions)
stem(log10(islands))
stem(c(-12, -3, -1, 0, 4, 9, 15, 22))
stem(precip, scale = 2)
str(hist(precip, plot = FALSE))
boxplot(count ~ spray, InsectSprays)[c("stats", "out", "group")]
print(barplot(VADeaths, beside = TRUE))
par(mfrow = c(2, 2), oma = c(1, 2, 3, 4), pty = "s")
plot(1:10)
str(par("fig", "plt", "pin", "mai", "omd", "cex", "mfg", "usr", "xaxp"))
str(legend("top", c("one", "two"), lty = 1:2, pch = 1, title = "Key"))
strwidth(c("AVERAGE - x", "two\nlines"), "inches")
par(mfrow = c(1, 1))
split.screen(c(1, 2))
close.screen(all.screens = TRUE)
dev.off()

# Densities of points
densCols(cars)
densCols(faithful, nbin = 40, bandwidth = c(0.3, 3))[1:12]
smoothScatter(faithful, nrpoints = 5, ret.selection = TRUE)
par("usr")
