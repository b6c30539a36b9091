# Parse dates, total sales by month and weekday, and smooth them.
args <- commandArgs(trailingOnly = TRUE)
size <- if (length(args) > 0) as.numeric(args[1]) else 1

set.seed(210)
n <- round(1e5 * size)
text <- format(as.Date("2015-01-01") + sample(0:3000, n, replace = TRUE), "%d/%m/%Y")
sales <- data.frame(day = as.Date(text, "%d/%m/%Y"), amount = round(rexp(n, 0.02), 2))
sales <- sales[order(sales$day), ]
sales$month <- format(sales$day, "%Y-%m")
sales$weekday <- weekdays(sales$day)
sales$running <- ave(sales$amount, sales$month, FUN = cumsum)
sales$invoice <- paste(substr(sales$month, 3, 4), seq_len(n) %/% 10, sep = "/")

monthly <- aggregate(amount ~ month, sales, sum)
monthly$smooth <- as.numeric(stats::filter(monthly$amount, rep(1 / 3, 3)))
print(head(monthly, 3))
print(round(tapply(sales$amount, sales$weekday, mean), 2))
cat(max(diff(sales$day)), max(sales$running), length(unique(sales$invoice)), sum(nchar(sales$invoice)), "\n")
