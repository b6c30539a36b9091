library(ggplot2)
pdf(NULL)

# A factor on an axis sets its order, whichever aesthetic is written first.
scores <- data.frame(name = c("a", "b", "c"), value = c(2, 3, 1))
lollipops <- ggplot(scores, aes(reorder(name, value), value)) + geom_segment(aes(xend = name, yend = 0))
get_guide_data(lollipops, "x")$.label

times <- ggplot(data.frame(time = hms::hms(c(0, 20000)), y = 1:2), aes(time, y)) + geom_point()
get_guide_data(times, "x")$.label

layer_data(ggplot(mtcars, aes(wt, mpg)) + geom_bin_2d(bins = 3, drop = FALSE))$count
layer_data(ggplot(mtcars, aes(y = mpg)) + geom_boxplot(quantile.type = 6))$lower

plot <- ggplot(mpg, aes(displ, hwy, colour = drv)) + geom_point()
summary(plot + geom_smooth(method = "lm") + facet_wrap(~year) + scale_x_log10())
ggplot_build(plot)$layout$panel_scales_x[[1]]$range$range
geom_histogram(bins = 10)
labs(x = "Engine")
theme(text = element_text(size = 2), legend.position = "none")

parts <- ggplotGrob(plot)$grobs
legend <- parts[[which(sapply(parts, function(part) part$name) == "guide-box")]]
table <- gridExtra::tableGrob(scores, theme = gridExtra::ttheme_minimal(base_size = 8))
class(gridExtra::grid.arrange(plot + scale_y_log10(guide = "axis_logticks"), legend, table, respect = TRUE))
