# Pie charts, and what to use instead
spend = c(Rent = 820, Food = 340, Travel = 150, Fun = 120, Other = 70)
pct = round(100 * spend / sum(spend), 1)
pct
labs = paste0(names(spend), " (", pct, "%)")
labs
pie(spend)
pie(spend, labels = labs, col = rainbow(5), clockwise = TRUE, main = "Budget")
pie(table(state.region), init.angle = 45, radius = 1, border = "white")
dotchart(sort(spend), pch = 19, xlab = "Euros")
par("usr")
d = mtcars[order(mtcars$mpg), ]
g = factor(d$cyl)
gm = tapply(d$mpg, g, mean)
gm
dotchart(d$mpg, labels = rownames(d), groups = g, gdata = gm,
         color = as.integer(g), cex = .6)
dotchart(WorldPhones[c(1, 7), 1:3])
# a Pareto chart
cum = cumsum(spend)
cum
x = barplot(spend, ylim = c(0, max(cum)))
lines(x, cum, type = "b")
axis(4, at = cum, labels = round(100 * cum / max(cum)))
x
