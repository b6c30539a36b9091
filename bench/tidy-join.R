# dplyr's joins on a million rows.
library(dplyr, warn.conflicts = FALSE)
args <- commandArgs(trailingOnly = TRUE)
size <- if (length(args) > 0) as.numeric(args[1]) else 1

set.seed(2)
n <- 1e6 * size
codes <- sprintf("c%05d", 1:20000)
orders <- tibble(id = sample(100000L, n, TRUE), code = sample(codes, n, TRUE), amount = runif(n))
people <- tibble(id = sample(120000L, 90000L), age = sample(18:90, 90000L, TRUE))
products <- tibble(code = codes, price = runif(20000))
left_join(orders, people, by = "id")
inner_join(orders, products, by = "code")
full_join(orders, people, by = "id")
anti_join(orders, people, by = "id")
semi_join(orders, orders[1:100000, ], by = c("id", "code"))
