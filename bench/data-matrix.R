# Standardise a matrix of measurements, test each row, and reshape it.
args <- commandArgs(trailingOnly = TRUE)
size <- if (length(args) > 0) as.numeric(args[1]) else 1

set.seed(212)
genes <- round(20000 * size)
counts <- matrix(rpois(genes * 24, rexp(genes, 0.02)), genes, 24)
dimnames(counts) <- list(paste0("gene", 1:genes), paste0("s", 1:24))
counts <- counts[rowSums(counts > 5) >= 12, ]
logged <- log2(sweep(counts, 2, colSums(counts), "/") * 1e6 + 1)
z <- t(scale(t(logged)))

difference <- rowMeans(logged[, 1:12]) - rowMeans(logged[, 13:24])
statistic <- difference / (apply(logged, 1, sd) / sqrt(6))
adjusted <- p.adjust(2 * pt(-abs(statistic), 22), "BH")
long <- stack(as.data.frame(z))

print(round(head(sort(adjusted), 3), 4))
cat(sprintf("%.5f", c(median(apply(z, 1, max)), cor(logged, method = "spearman")[1, 2])), "\n")
print(table(cut(long$values, c(-Inf, -2, 0, 2, Inf))))
cat(sprintf("%.5f", max(density(long$values)$y)), "\n")
