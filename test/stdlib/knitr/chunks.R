# How a chunk's results are laid out, and the ways to give its options.
library(knitr)
setwd(tempdir())
weave <- function(...) cat(knit(text = c("Before", ..., "After"), quiet = TRUE), "\n")
chunk <- function(header, ...) c(sprintf("```{%s}", header), ..., "```")
table <- "kable(data.frame(a = 1))"

weave(chunk("r", table, "1"), chunk("r, collapse=TRUE", "1", table), chunk("r, echo=FALSE", "1", "2", table))
weave(paste0("  ", c(chunk("r", "1"), chunk("r, include=FALSE", "1"))))
weave(chunk(
  "r, echo=FALSE", "1 + 'a'", "if (NA) 1", "cars[, 'z']", "1:6 + 1:4", "for (i in 1:2) message('again')",
  "try(log('a'))", "sQuote('a')"
))
weave(chunk("r, eval=-3, prompt=TRUE", "# note", "1; 2", "c(3,", "4)"), chunk("r", "a b"))
weave(chunk("r, eval=FALSE", "not ) R"), chunk("r, R.options=list(digits=3)", "pi"), "`r c(pi, Inf)`")
weave(chunk("r, class.source='a b', class.output='c'", "1"))
weave(chunk("r", "#| echo=FALSE,", "#| comment=''", "1"))
weave(
  chunk(
    "r, include=FALSE", "opts_template$set(bare = list(echo = FALSE, comment = '%'))",
    "opts_hooks$set(key = function(options) replace(options, 'eval', options$key))"
  ),
  chunk("r, opts.label='bare', comment='@'", "1"), chunk("r, key=FALSE", "2")
)
weave(chunk("asis", "*a*"), chunk("asis, echo=FALSE", "b"), chunk("verbatim", "`r 1`"), chunk("css", "p {}"))

# Plots keep their place among a loop's output, and a caption can use what the chunk computes.
weave(chunk("r a, echo=FALSE, results='asis'", "for (i in 1:2) {", "cat('#', i, '\\n')", "plot(i)", "}"))
weave(chunk("r b, fig.cap=paste('n =', n), fig.show='hold', out.width='40%'", "plot(n <- 2)", "plot(3)"))
weave(chunk("r c, echo=FALSE, fig.keep='last'", "plot(1)", "plot(2)"))
