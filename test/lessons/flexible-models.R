# Lab: beyond the straight line (car, MASS, splines, forecast)
library(ISLR2)
library(car)
library(MASS)
library(splines)

## A. Diagnosing a linear model
fit = lm(Outstate ~ Private + Expend + Room.Board + Grad.Rate, data = College)
brief(fit)
vif(fit)
Anova(fit)
ncvTest(fit)
outlierTest(fit)
linearHypothesis(fit, "Room.Board = 4*Expend")
leveneTest(Outstate ~ Private, data = College)
qqPlot(fit, simulate = FALSE)
avPlots(fit)
bc = boxcox(fit, lambda = seq(0, 1.5, .05), plotit = FALSE)
bc$x[which.max(bc$y)]
summary(powerTransform(College$Expend))

# a robust fit, and a search
rob = rlm(formula(fit), data = College)
compareCoefs(fit, rob)
sel = stepAIC(fit, ~ . + PhD + Books + Personal, k = log(nrow(College)), trace = 0)
formula(sel)

## B. Curves in one predictor
College$spend = College$Expend / 1000
grid = data.frame(spend = seq(4, 40, by = 6))
p1 = lm(Outstate ~ spend, College)
p2 = lm(Outstate ~ poly(spend, 2), College)
p3 = lm(Outstate ~ poly(spend, 3), College)
anova(p1, p2, p3)
cub = lm(Outstate ~ bs(spend, knots = c(8, 15)), College)
coef(summary(cub))
attr(ns(College$spend, df = 4), "knots")
nat = lm(Outstate ~ ns(spend, df = 4), College)
ss = with(College, smooth.spline(spend, Outstate, df = 5))
round(ss$df, 2)
lo = loess(Outstate ~ spend, College, span = .6)
lo
curves = cbind(poly = predict(p3, grid), bs = predict(cub, grid), ns = predict(nat, grid),
               smooth = predict(ss, grid$spend)$y, loess = predict(lo, grid))
round(curves)
plot(Outstate ~ spend, College, col = "grey")
matlines(grid$spend, curves, lwd = 2)

## C. Overdispersed counts
day = aggregate(bikers ~ day + season, Bikeshare, sum)
nb = glm.nb(bikers ~ factor(season), day)
round(c(coef(nb), theta = nb$theta), 3)

## D. Forecasting
suppressMessages(library(forecast))
tr = window(USAccDeaths, end = c(1977, 12))
te = window(USAccDeaths, start = 1978)
ndiffs(tr); nsdiffs(tr)
sn = snaive(tr, h = 12)
accuracy(sn, te)
reg = tslm(tr ~ trend + fourier(tr, K = 3))
CV(reg)
ar = Arima(tr, order = c(0, 1, 1), seasonal = c(0, 1, 1))
ar
fc = forecast(ar, h = 12)
round(as.data.frame(fc))
checkresiduals(ar, plot = FALSE)
auto.arima(Nile)
round(accuracy(forecast(ets(tr, model = "ANA"), h = 12), te)[, c("RMSE", "MAPE")], 1)
plot(fc); lines(te, col = "red")
