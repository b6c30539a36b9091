# Options for the whole document
rmd <- c("```{r setup, include=FALSE}",
         "knitr::opts_chunk$set(comment = '#>', collapse = TRUE)", "set.seed(12)", "```", "",
         "```{r draw}", "x <- rnorm(5)", "round(x, 2)", "mean(x)", "```", "",
         "```{r plain, comment=NA, collapse=FALSE}", "t.test(x)", "```", "",
         "```{r console, prompt=TRUE}", "length(x)", "```")
cat(knitr::knit(text = rmd, quiet = TRUE), "\n")
knitr::opts_chunk$get("comment")
