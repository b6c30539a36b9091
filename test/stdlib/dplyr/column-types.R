suppressMessages(library(tidyverse))

# Periods keep all their fields.
spans <- bind_rows(tibble(span = days(2), id = 1), tibble(span = hours(3), id = 2))
spans %>% arrange(span)
spans %>% mutate(twice = span * 2, .by = id)
n_distinct(days(1:3))

# Summaries and counts stay tables.
split(cars$speed, cars$dist > 40) %>% map_df(summary)
bind_rows(table(c("a", "b")), table(c("a", "a")))

# A table from readr forgets how it was read when columns are chosen.
read <- read_csv("a,b\n1,2", show_col_types = FALSE)
verbs <- list(filter(read, a == 1), mutate(read, c = 1), select(read, a), drop_na(read), na.omit(read))
map_lgl(verbs, inherits, "spec_tbl_df")

tibble(
  price = num(c(1.234, 100), digits = 2), size = num(c(1e3, 2.5e7), notation = "eng"),
  share = num(c(0.1, 0.25), label = "%", scale = 100), count = num(c(1e3, 2.5e7), notation = "si")
)
num(c(1.234, NA, 100), digits = 2)
mean(num(1:2 / 3, sigfig = 2) * 2)

tibble(x = list(1:2, 3:5)) %>% unnest_longer(x, indices_to = "position")
tibble(x = c("a b c", "d")) %>%
  separate_wider_delim(x, " ", names = c("p", "q"), too_few = "debug", too_many = "debug")
tibble(x = c("ab", "c")) %>% separate_rows(x, sep = "")

explain <- function(code) writeLines(tryCatch(code, error = conditionMessage))
explain(if_else(TRUE, 1, "a"))
explain(iris %>% group_by(Species) %>% mutate(z = log(as.character(Species))))
