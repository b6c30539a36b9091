# Exercises what most scripts use, so that V8's code cache holds it ready compiled.
square <- function(x, ...) if (x > 0) x^2 else -x
total <- 0
for (i in 1:3) total <- total + square(i)
