# Bar charts
counts <- table(mtcars$gear)
counts
mids <- barplot(counts, col = "skyblue", ylim = c(0, 18), xlab = "Gears")
mids
text(mids, counts, counts, pos = 3)
barplot(sort(counts), horiz = TRUE, las = 1, space = .5)
two <- with(mtcars, table(vs, gear))
two
barplot(two, legend.text = c("V", "straight"), args.legend = list(x = "topright"))
m <- barplot(two, beside = TRUE, col = c("grey20", "grey80"))
m
colMeans(m)
barplot(prop.table(two, 2), density = c(10, 30), angle = c(45, 135))
# means with error bars
avg <- tapply(chickwts$weight, chickwts$feed, mean)
se <- tapply(chickwts$weight, chickwts$feed, function(x) sd(x) / sqrt(length(x)))
round(rbind(avg, se), 1)
x <- barplot(avg, ylim = c(0, 400), las = 2, cex.names = .8)
arrows(x, avg - se, x, avg + se, angle = 90, code = 3, length = .05)
abline(h = mean(avg), lty = 2)
x
barplot(demand ~ Time, data = BOD)
print(barplot(c(3, -2, 5), width = 1:3, names.arg = c("a", "b", "c")))
par("usr")
