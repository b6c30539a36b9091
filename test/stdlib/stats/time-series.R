quarterly <- ts(c(3, 1.5, 4, 1, 5, 9, 2), start = c(2000, 2), frequency = 4)
quarterly
ts(1:3, start = c(2000, 2), frequency = 12)
ts(1:5, frequency = 7)
print(ts(1:9, frequency = 7), calendar = TRUE)
both <- cbind(a = quarterly, b = stats::lag(quarterly, -1))
both
both - both
both * quarterly
head(both, 2)
tail(quarterly, 3)
na.omit(both)
window(quarterly, 2001) <- 0
diffinv(diff(quarterly))
embed(1:4, 2)
aggregate(window(cbind(mdeaths, fdeaths), 1978), FUN = mean)
filter(1:5, 0.5, "recursive", init = 2)
pacf(lh, 4, plot = FALSE)
ccf(mdeaths, fdeaths, 2, plot = FALSE)
acf(cbind(mdeaths, fdeaths), 1, plot = FALSE)
PP.test(Nile - 0.9 * cumsum(Nile - 900))
ARMAacf(c(0.5, 0.2), 0.4, 4)
tail(stl(log(UKgas), 7, outer = 2)$time.series, 3)
head(stl(nottem, "periodic")$time.series, 3)
predict(HoltWinters(UKgas, 0.2, 0.1, 0.5, "multiplicative"), 6, TRUE)
