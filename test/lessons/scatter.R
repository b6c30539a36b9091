# Building a scatterplot step by step
summary(iris[3:5])
plot(iris$Petal.Length, iris$Petal.Width)
cols <- c("tomato", "steelblue", "darkgreen")
plot(Petal.Width ~ Petal.Length, data = iris,
     col = cols[Species], pch = c(15, 16, 17)[Species],
     xlab = "Length (cm)", ylab = "Width (cm)",
     main = "Iris petals", sub = "Anderson's data", las = 1)
grid()
par("usr")
axTicks(1)
for (s in levels(iris$Species)) {
  d <- subset(iris, Species == s)
  hull <- chull(d[3:4])
  cat(s, "has", length(hull), "points on its hull\n")
  polygon(d[hull, 3:4], border = "grey50", lty = 3)
}
mid <- aggregate(iris[3:4], iris[5], mean)
mid
points(mid[-1], pch = 4, cex = 3, lwd = 2)
text(mid[-1], labels = mid$Species, pos = 3, font = 3)
abline(lm(Petal.Width ~ Petal.Length, iris), lty = "dashed")
rug(iris$Petal.Length)
legend("topleft", levels(iris$Species), col = cols, pch = 15:17, bty = "n")
box(lwd = 2)
