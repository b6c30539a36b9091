# Report a summary by group

library(knitr)
s <- aggregate(weight ~ group, PlantGrowth, mean)
s$sd <- tapply(PlantGrowth$weight, PlantGrowth$group, sd)
s$n <- as.vector(table(PlantGrowth$group))
kable(s)
kable(s, digits = 2, col.names = c("Group", "Mean", "SD", "N"))
kable(s, digits = c(0, 1, 3, 0), align = "lccr", caption = "Plant weights")
kable(s, format = "simple", digits = 2)
