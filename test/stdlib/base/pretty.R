set.seed(1)
for (case in 1:40) cat(pretty(rnorm(2) * 10^sample(-5:8, 1), n = sample(2:12, 1)), "\n")
for (point in c(0, 1, 1234, -0.02)) print(pretty(point))
for (days in c(10, 40, 90, 400, 4000)) print(pretty(as.Date("2000-03-01") + c(0, days)))
