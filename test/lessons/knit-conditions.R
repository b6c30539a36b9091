# Warnings, messages and errors in a report

library(knitr)
rmd <- c("```{r}", "x <- as.numeric(c('1', 'a'))", "message('Data read')", "```", "",
         "```{r, warning=FALSE, message=FALSE}", "sqrt(-1)", "message('hidden')", "```", "",
         "```{r, error=TRUE}", "log('a')", "check <- function(n) stop('too few cases')",
         "check(1)", "1 + 1", "```")
md <- knit(text = rmd, quiet = TRUE)
cat(md, "\n")
grepl("too few", md)
