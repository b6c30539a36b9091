# When one class is rare
suppressMessages(library(caret))
d <- ISLR2::Default
table(d$default)
set.seed(16)
i <- createDataPartition(d$default, p = .5)[[1]]
tr <- d[i, ]
te <- d[-i, ]
pp <- preProcess(tr, method = "range")
pp
tr <- predict(pp, tr)
te <- predict(pp, te)
summary(tr)

down <- downSample(tr[-1], tr$default, yname = "default")
up <- upSample(tr[-1], tr$default, yname = "default")
sets <- list(original = tr, down = down, up = up)
sapply(sets, function(s) table(s$default))

score <- function(s) {
  m <- glm(default ~ ., binomial, s)
  g <- factor(predict(m, te) > 0, labels = c("No", "Yes"))
  confusionMatrix(g, te$default, positive = "Yes", mode = "prec_recall")
}
cms <- lapply(sets, score)
cms$down
knitr::kable(sapply(cms, `[[`, "byClass"), digits = 3)
sapply(cms, function(x) x$overall[1:2])
as.table(cms$original)
nearZeroVar(tr, saveMetrics = TRUE)
