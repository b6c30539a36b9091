library(magrittr)
nested <- list(a = list(b = 1:3), twice = function(x) 2 * x)
nested %>% .$a %>% .$b
nested %>% "$"(a) %>% .[["b"]] %>% .[-1]
2 %>% (nested$twice)
total <- function(x) x %>% sum() %>% return()
total(1:3)
onward <- function(x) {
  x %>% return(.)
  "the pipe has ended, but not the function"
}
onward(1)
