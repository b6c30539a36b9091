# One table in several formats
library(knitr)
d <- data.frame(group = c("A & B", "C_1", "D < 5%"), n = c(12L, 8L, 30L), mean = c(4.256, 10.1, -0.37))
kable(d, format = "pipe")
kable(d, format = "simple", digits = 1)
kable(d, format = "rst")
kable(d, format = "html", caption = "Scores")
kable(d, format = "latex", booktabs = TRUE, caption = "Scores")
