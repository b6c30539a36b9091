library(knitr)
chunk <- function(header, ...) c(paste0("```{r", header, "}"), ..., "```", "")
document <- c(
  "---", "title: Notes", "---", "", "Inline `r pi`, `r 1:3`, `r 123456`, `r 1e-5` and `r 'text'`.", "",
  chunk(
    " first, fig.cap='A plot'", "# comment", "x <- 1", "", "x; x + 1", "message('hi')", "warning('w')",
    "f <- function() warning('z'); f()", "plot(1)", "abline(h = 1)", "2", "stop('e')", "kable(cars[1, ])"
  ),
  chunk(" echo=FALSE, results='asis'", "cat('**a**\\n')"),
  chunk(", results='hold'", "1", "2"),
  chunk(", include=FALSE", "1"),
  chunk(", echo=-1, comment=NA", "y <- 2", "y"),
  chunk(", collapse=TRUE, prompt=TRUE", "c(1,", "  2)", "y"),
  chunk("", "#| eval: false", "1"),
  "The end."
)
setwd(tempdir())
cat(knit(text = document, quiet = TRUE), "\n")
file.exists("figure/first-1.png")
cat(purl(text = document, quiet = TRUE))
opts_chunk$set(echo = FALSE)
opts_chunk$get(c("echo", "comment"))
