# Merge orders with customers, then split, summarise and bind small frames.
args <- commandArgs(trailingOnly = TRUE)
size <- if (length(args) > 0) as.numeric(args[1]) else 1

set.seed(211)
k <- round(600 * size)
n <- 100 * k
customers <- data.frame(id = sprintf("C%05d", 1:k), tier = sample(c("gold", "plain"), k, replace = TRUE))
orders <- data.frame(id = sample(customers$id, n, replace = TRUE), item = sample(20, n, replace = TRUE))
orders$count <- rpois(n, 3)
prices <- data.frame(item = 1:20, price = round(runif(20, 1, 50), 2))

joined <- merge(orders, customers, by = "id", all.x = TRUE)
summaries <- lapply(split(joined, joined$id), function(own) {
  large <- subset(own, count > 2, select = c(item, count))
  priced <- transform(merge(large, prices), cost = count * price)
  data.frame(id = own$id[1], tier = own$tier[1], items = nrow(unique(large)), spent = sum(priced$cost))
})
totals <- do.call(rbind, summaries)
print(head(totals[order(-totals$spent), ], 3))
print(aggregate(cbind(items, spent) ~ tier, totals, mean))
