# Grouped summaries, mutations, filters and ordering with dplyr on a million rows.
library(dplyr, warn.conflicts = FALSE)
args <- commandArgs(trailingOnly = TRUE)
size <- if (length(args) > 0) as.numeric(args[1]) else 1

set.seed(1)
n <- 1e6 * size
sales <- tibble(
  shop = sample(sprintf("shop%03d", 1:200), n, TRUE),
  customer = sample(50000L, n, TRUE),
  amount = runif(n),
  items = sample(9L, n, TRUE)
)
sales %>% group_by(shop, items) %>% summarise(n = n(), mean = mean(amount), .groups = "drop")
sales %>% group_by(customer) %>% summarise(total = sum(amount), most = max(items), first = first(shop))
sales %>% group_by(customer) %>% summarise(across(c(amount, items), mean))
sales %>% mutate(share = amount / sum(amount), .by = customer) %>% filter(share > 0.3) %>% arrange(desc(share))
sales %>% count(shop, size = case_when(items > 6 ~ "large", items > 3 ~ "medium", .default = "small"))
sales %>% group_by(customer) %>% slice_max(amount, n = 1) %>% ungroup()
