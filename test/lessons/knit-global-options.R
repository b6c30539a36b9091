# Options for all chunks

library(knitr)
rmd <- c("```{r setup, include=FALSE}", "opts_chunk$set(collapse = TRUE, comment = '#>')", "```", "",
         "```{r}", "x <- 1:10", "mean(x)", "quantile(x)", "```", "",
         "```{r, collapse=FALSE, comment=NA}", "var(x)", "```", "",
         "```{r}", "#| echo: false", "range(x)", "```")
cat(knit(text = rmd, quiet = TRUE), "\n")
opts_chunk$get("comment")
opts_chunk$get("echo")
