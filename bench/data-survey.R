# Recode a survey with cut and ifelse, score it by rows, and tabulate.
args <- commandArgs(trailingOnly = TRUE)
size <- if (length(args) > 0) as.numeric(args[1]) else 1

set.seed(209)
n <- round(3e5 * size)
survey <- data.frame(age = round(runif(n, 18, 90)), income = rlnorm(n, 10, 0.6))
survey$region <- sample(c("north", "south", "east", "west"), n, replace = TRUE)
items <- paste0("q", 1:6)
for (item in items) survey[[item]] <- sample(c(1:5, NA), n, replace = TRUE)

survey$band <- cut(survey$age, c(17, 30, 45, 65, Inf), labels = c("young", "adult", "middle", "senior"))
survey$quartile <- cut(survey$income, quantile(survey$income), include.lowest = TRUE)
survey$score <- rowMeans(survey[, items], na.rm = TRUE)
survey$skipped <- rowSums(is.na(survey[items]))
survey$mood <- ifelse(survey$score > 3, "content", "unhappy")
complete <- na.omit(survey)

print(round(prop.table(table(survey$band, survey$mood), 1), 3))
print(xtabs(skipped ~ region + quartile, survey))
print(sapply(split(complete$income, complete$band), median))
print(summary(complete[c("income", "score", "band")]))
