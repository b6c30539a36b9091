# Benchmark forecasts and their accuracy
library(fpp2)
y <- window(qcement, start = c(1995, 1))
train <- window(y, end = c(2010, 4))
test <- window(y, start = c(2011, 1))
tail(train, 8)
h <- length(test)
fc <- list(mean = meanf(train, h = h), naive = naive(train, h = h),
           seasonal = snaive(train, h = h), drift = rwf(train, h = h, drift = TRUE))
fc$seasonal
accuracy(fc$drift, y)
tab <- t(sapply(fc, function(f) accuracy(f, test)["Test set", c("RMSE", "MAE", "MAPE", "MASE")]))
knitr::kable(tab, digits = 3)
checkresiduals(fc$seasonal)
# Rolling origin
e <- tsCV(y, snaive, h = 4)
sqrt(colMeans(e^2, na.rm = TRUE))
e1 <- tsCV(y, rwf, drift = TRUE, h = 1)
sqrt(mean(e1^2, na.rm = TRUE))
# Trend by a centred moving average
window(ma(y, order = 4), start = 2011)
autoplot(y) +
  autolayer(fc$seasonal, series = "Seasonal naive", PI = FALSE) +
  autolayer(fc$drift, series = "Drift", PI = FALSE) +
  ylab("Million tonnes")
