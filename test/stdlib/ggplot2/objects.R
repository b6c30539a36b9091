library(ggplot2)
pdf(NULL)
plot <- ggplot(mpg, aes(displ, hwy, colour = drv)) + geom_point(alpha = 0.2)
class(plot)
plot$mapping
plot$layers
summary(plot)
aes(1, "a", col = x + 1)
str(get_labs(plot + labs(title = "Cars", x = NULL))[c("title", "x", "y", "colour")])
get_guide_data(plot, "x")
get_guide_data(plot, "colour")
layer_scales(plot)$x
layer_scales(plot)$y$range$range
ggplot_build(plot + facet_grid(year ~ drv))$layout$layout
get_strip_labels(plot + facet_wrap(~year))
head(layer_data(plot), 2)
head(layer_data(ggplot(mpg, aes(drv, fill = drv)) + geom_bar()), 2)
head(layer_data(ggplot(mpg, aes(hwy)) + geom_histogram(bins = 5)), 2)
head(layer_data(ggplot(mpg, aes(drv, hwy)) + geom_boxplot()), 2)
head(layer_data(ggplot(mpg, aes(drv, hwy)) + stat_summary(fun = mean, geom = "point")), 2)
head(layer_data(ggplot(cars, aes(speed, dist)) + geom_smooth(method = "lm")), 2)
head(layer_data(ggplot(cars, aes(speed)) + geom_density()), 2)
head(layer_data(ggplot(cars, aes(speed, dist, label = dist)) + geom_text()), 2)
head(layer_data(ggplot(data.frame(k = c("a", "b"), v = 2:1), aes(k, v)) + geom_col()), 2)
head(layer_data(ggplot(economics, aes(date, pop)) + geom_line()), 2)

# Jittering takes the same draws and leaves the generator in the same state.
set.seed(3)
jittered <- ggplot(cars, aes(speed, dist)) + geom_jitter()
runif(1)
jittered
runif(1)
head(layer_data(jittered)$x)
head(layer_data(ggplot(cars, aes(speed, dist)) + geom_point(position = "jitter"))$x)
head(layer_data(ggplot(mpg, aes(drv, hwy, fill = factor(year))) + geom_point(position = "jitterdodge"))$x)
runif(1)

scatter <- function(data, across, up) ggplot(data, aes({{ across }}, .data[[up]])) + geom_point()
unlist(get_labs(scatter(cars, speed, "dist"))[c("x", "y")])

StatHull <- ggproto("StatHull", Stat, required_aes = c("x", "y"), compute_group = function(data, scales) {
  data[chull(data$x, data$y), ]
})
layer_data(ggplot(cars, aes(speed, dist)) + geom_polygon(stat = StatHull))$x

table(cut_width(cars$speed, 5))
table(cut_number(cars$dist, 3))
table(cut_interval(cars$dist, 3))
mean_se(cars$dist)
margin(1, 2)

fails <- function(code) inherits(try(print(code), silent = TRUE), "try-error")
fails(ggplot(cars, aes(sped, dist)) + geom_point())
fails(ggplot(cars, aes(speed)) + geom_point())
fails(ggplot(cars, aes(speed, dist)) + geom_bar())
fails(ggplot(cars, aes(speed, dist, shape = dist)) + geom_point())
fails(ggplot(mpg, aes(drv, hwy)) + geom_point() + scale_x_continuous())
fails(ggplot(mpg, aes(drv, fill = drv)) + geom_bar() + scale_fill_manual(values = "red"))
fails(ggplot(cars, aes(speed, dist)) + geom_point() + facet_wrap(~absent))
fails(ggplot(cars) + geom_point)

# Base graphics start a page of their own afterwards.
plot
plot(cars)
par("usr")
