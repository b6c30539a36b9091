# One section for each group

library(knitr)
rmd <- c("```{r, echo=FALSE, results='asis'}", "for (s in levels(iris$Species)) {",
         "  cat('\\n\\n##', s, '\\n')", "  print(kable(head(iris[iris$Species == s, 1:2], 2)))", "}", "```", "",
         "```{r}", "kable(head(women, 3), caption = 'Women')", "```", "",
         "```{r, results='hold'}", "min(women$height)", "max(women$height)", "```")
md <- knit(text = rmd, quiet = TRUE)
cat(md, "\n")
length(md)
