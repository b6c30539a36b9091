# A population pyramid
ages = paste(seq(0, 70, 10), seq(9, 79, 10), sep = "-")
men = c(52, 55, 61, 66, 63, 57, 44, 27)
women = c(49, 53, 60, 65, 64, 59, 49, 36)
data.frame(ages, men, women, ratio = round(men / women, 2))
y = barplot(-men, horiz = TRUE, xlim = c(-80, 80), col = "steelblue",
            names.arg = ages, las = 1, xaxt = "n", space = 0)
barplot(women, horiz = TRUE, add = TRUE, col = "pink", axes = FALSE, space = 0)
y
at = pretty(c(-80, 80))
at
axis(1, at, abs(at))
mtext(c("Men", "Women"), at = c(-40, 40))
par("usr")
# a waterfall chart
change = c(start = 100, sales = 45, wages = -60, rent = -20, grant = 15)
end = cumsum(change)
begin = c(0, head(end, -1))
rbind(begin, end)
x = barplot(abs(change), offset = pmin(begin, end), ylim = c(0, 160),
            col = ifelse(change > 0, "seagreen", "firebrick"))
text(x, pmax(begin, end) + 5, sprintf("%+d", change))
segments(x[-5], end[-5], x[-1], lty = 3)
x
par("yaxp")
