# Hooks, and chunks that take their code from elsewhere.
library(knitr)
weave <- function(...) cat(knit(text = c(...), quiet = TRUE), "\n")
chunk <- function(options, ...) c(sprintf("```{r %s}", options), ..., "```")

weave(
  chunk("a, eval=FALSE", "1 + 1"), chunk("b", "if (TRUE) {", "  <<a>>", "}"), chunk("c, ref.label='a'"),
  chunk("d, code='3 + 3'"), chunk("e, eval=2", "4", "5")
)
weave(
  chunk(
    "setup, include=FALSE",
    "usual <- knit_hooks$get('output')",
    "knit_hooks$set(output = function(x, options) usual(toupper(x), options))",
    "knit_hooks$set(inline = function(x) round(x, 1))",
    "knit_hooks$set(framed = function(before, options) if (before) 'Start' else options$label)"
  ),
  "About `r pi`.", chunk("loud, framed=TRUE", "letters[1:2]"), "The end."
)

document <- c("Hi", "", chunk("a", "x <- 1"), "", "Text", chunk("b", "y"), chunk("c", "z"), "End")
for (level in 0:2) print(purl(text = document, quiet = TRUE, documentation = level))
kable(head(cars, 1), "html", caption = "a < b")
kable(head(cars, 1), "latex", caption = "Cars", label = "cars")
