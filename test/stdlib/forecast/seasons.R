# Several seasonal periods, and comparisons of forecasts.
suppressMessages(library(forecast))
msts(1:8, c(2, 4))
demand <- msts(taylor[1:1100], c(48, 336))
class(window(demand, end = 2))
head(mstl(demand), 2)
head(fourier(demand, c(1, 2)), 2)
colnames(fourier(msts(1:30, c(2, 4)), c(1, 2)))
stlf(demand, h = 3, method = "naive")
seasadj(mstl(demand))[1:3]
dm.test(sin(1:30), 2 * cos(1:30), h = 2)
dm.test(sin(1:30), cos(1:30), "less", h = 3, power = 1, varestimator = "bartlett")
fitted(ets(Nile), h = 2)[3:5]
fitted(Arima(Nile, c(1, 0, 0)), h = 2)[1:5]
forecast(Nile, h = 1, robust = TRUE)
