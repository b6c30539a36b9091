# Naming and mixing colours
length(colors())
head(colors(), 12)
grep("orchid", colours(), value = TRUE)
col2rgb(c("salmon", "navy", "#33AA55"))
rgb(255, 128, 0, maxColorValue = 255)
hsv(.6, .8, .9)
hcl(c(0, 120, 240), 60, 70)
gray(0:4 / 4)
rgb2hsv(col2rgb("gold"))
adjustcolor("forestgreen", alpha.f = .3)
palette()
palette.colors(4)
pals <- list(rainbow = rainbow(6), heat = heat.colors(6), terrain = terrain.colors(6),
             topo = topo.colors(6), viridis = hcl.colors(6), grey = gray.colors(6),
             own = colorRampPalette(c("blue", "white", "red"))(6))
pals
plot.new()
plot.window(c(-2, 6), c(0, 7))
for (i in seq_along(pals)) {
  rect(0:5, i - 1, 1:6, i - .2, col = pals[[i]])
  text(-1, i - .6, names(pals)[i])
}
colorRamp(c("black", "orange"))(c(0, .5, 1))
palette(c("purple", "orange"))
palette()
palette("default")
