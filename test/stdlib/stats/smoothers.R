smooth.spline(mtcars$wt, mtcars$mpg, spar = 0.8)
print(smooth.spline(cars$speed, cars$dist), digits = 4)
print(smooth.spline(Nile, df = 6), digits = 4)
predict(smooth.spline(Nile, spar = 0.6), c(1860, 1900.5))
runmed(lh[1:15], 5)
for (kind in c("3RS3R", "3RSS", "3RSR", "3R", "3")) print(smooth(discoveries[1:25], kind))
ksmooth(cars$speed, cars$dist, "normal", 3, n.points = 4)
supsmu(cars$speed, cars$dist)$y
isoreg(cars$dist[1:12])
medpolish(VADeaths)
line(cars)
loglin(UCBAdmissions, list(1:2, 2:3, c(1, 3)), param = TRUE)[1:4]

# A case with no weight still counts in the reported GCV.
round(smooth.spline(1:20, sin(1:20 / 3), c(0, rep(1, 19)), spar = 0.6)$cv.crit, 6)
