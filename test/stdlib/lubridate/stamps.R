library(lubridate, warn.conflicts = FALSE)
time <- ymd_hms("2020-04-05 13:02:03")
examples <- c("March 1, 1999", "Made Sunday, Jan 17, 1999 3:34", "12/31/99", "2013-01-01T06:00:00Z")
for (example in examples) print(stamp(example, quiet = TRUE)(time))

winter <- interval(ymd(20200101), ymd(20200301))
spring <- interval(ymd(20200201), ymd(20200401))
c(intersect(winter, spring), union(winter, spring), setdiff(winter, spring))
