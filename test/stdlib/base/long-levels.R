for (w in c(1,2,3,4,5,7)) for (n in c(30,117)) print(factor(formatC(1:n, width=w, flag="0"))[1])
for (n in 22:28) print(factor(1:n)[1]); ordered(1:50)[1]; factor(state.name)[1]; print(factor(1:50)[1], max.levels=5)
for (w in 1:9) print(factor(formatC(1:40, width=w, flag="0"))[1], width=61+w); print(factor(paste0(c("a","bb"),1:40))[1], width=52); for (w in 40:46) print(factor(1:40)[1], width=w); diff(as.Date("2020-01-01") + c(0, 14), units = "weeks"); x <- 1; cbind(x + 123456789, deparse.level = 2)
