library(magrittr)
library(rlang, warn.conflicts = FALSE)
1:3 %>% sum %>% sqrt()
rootOfSum <- . %>% sum %>% sqrt
rootOfSum
rootOfSum(1:4)
x <- 1:3
x %<>% rev %>% cumsum
x
mtcars %$% cor(mpg, wt)
1 %T>% print %>% { . + 1 }
5 %>% invisible()

shiftedMean <- function(data, column) eval_tidy(quo(mean({{ column }}) + .data$cyl[1]), data)
shiftedMean(mtcars, mpg)
a <- 2
eval_tidy(quo(a + .env$a), list(a = 10))
expr(1 - !!a - 3 * f(!!!list(1, b = 2)))
stem <- "z"
str(list2("{stem}_1" := 1, !!!list(2), ))
quo(a + b)
as_function(~ .x + 1)(2)
tidyselect::eval_select(quote(c(z = mpg, starts_with("d"), hp:wt, -drat)), mtcars)
