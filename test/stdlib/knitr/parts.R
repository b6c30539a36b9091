# Documents put together from children, templates and scripts, and taken apart again.
library(knitr)
setwd(tempdir())
weave <- function(...) cat(knit(text = c(...), quiet = TRUE), "\n")
chunk <- function(header, ...) c(sprintf("```{%s}", header), ..., "```")

writeLines(c("---", "title: Part", "---", "Child", chunk("r", "plot(1)")), "part.Rmd")
weave("Parent", chunk("r, child='part.Rmd', echo=FALSE"), "`r knit_child(text = 'Inline', quiet = TRUE)`")
weave(knit_expand(text = chunk("r n-{{n}}", "{{n}} + {{n * 2}}"), n = 2))
weave(
  chunk("r, include=FALSE", "read_chunk(lines = c('## ---- sum ----', '1 + 1', ''))"), chunk("r sum"),
  chunk("r one, shown=TRUE", "1"), chunk("r, ref.label=all_labels(shown), eval=FALSE"),
  chunk("r, echo=FALSE", "knit_exit()"), "Never"
)
tryCatch(weave(chunk("r a", "1"), chunk("r a", "2")), error = conditionMessage)

document <- c(
  "---", "params:", "  size: 3", "---", chunk("r a, error=TRUE", "x"), "Text", chunk("r, purl=FALSE", "y"),
  chunk("bash", "ls"), chunk("r, eval=FALSE", "<<a>>"), chunk("r, child='part.Rmd'")
)
for (level in 0:2) writeLines(purl(text = document, quiet = TRUE, documentation = level))
