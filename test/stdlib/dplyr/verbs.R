library(dplyr, warn.conflicts = FALSE)
cars <- as_tibble(mtcars, rownames = "model")
cars %>% filter(mpg > 25, cyl == 4) %>% arrange(desc(hp)) %>% select(model, mpg:hp, weight = wt)
mtcars %>% filter(mpg > 32) %>% mutate(ratio = hp / wt, .keep = "used")
cars %>% group_by(cyl, am) %>% summarise(n = n(), mean = mean(mpg), twice = mean * 2)
cars %>% summarise(across(c(mpg, hp), list(low = min, high = ~ max(.x))), .by = gear)
cars %>% group_by(cyl) %>% mutate(gap = mpg - lag(mpg), .after = 1) %>% slice_head(n = 2)
cars %>% count(cyl, heavy = wt > 3, sort = TRUE)
cars %>% group_by(cyl) %>% slice_max(mpg, n = 1) %>% pull(model, cyl)
cars %>% distinct(gear, carb) %>% rename_with(toupper) %>% relocate(CARB)
cars %>% reframe(q = quantile(mpg, c(0.25, 0.75)), .by = am)
cars %>% rowwise() %>% transmute(total = sum(c_across(vs:carb))) %>% head(3)
cars %>% nest_by(cyl) %>% mutate(fit = list(lm(mpg ~ wt, data))) %>% summarise(slope = coef(fit)[[2]])
iris %>% filter(Sepal.Length > 7) %>% count(Species, .drop = FALSE)
average <- function(data, column) summarise(data, "mean_{{ column }}" := mean({{ column }}))
average(cars, disp)

set.seed(1)
cars %>% group_by(am) %>% slice_sample(n = 2) %>% pull(model)
sample_n(cars, 3)$model
sample_frac(cars, 0.1)$model

x <- c(5, 1, NA, 3, 3)
case_when(x > 4 ~ "high", x > 2 ~ "middle", .default = "low")
if_else(x > 2, "a", "b", "?")
list(ntile(x, 3), cume_dist(x), min_rank(x), coalesce(x, 0), na_if(x, 3), lead(x, default = 0))
recode(c("a", "b", NA), a = "A")

full_join(band_members, band_instruments, by = "name")
left_join(band_members, band_instruments2, join_by(name == artist), keep = TRUE)
anti_join(band_members, band_instruments, by = "name")
left_join(tibble(a = c(1, 5, 9)), tibble(b = c(2, 4, 8)), join_by(closest(a >= b)))
bind_rows(one = tibble(a = 1L), two = tibble(a = 2.5, b = "x"), .id = "from")

iris %>% group_by(Species) %>% summarise_at(vars(starts_with("Sepal")), list(mean = mean, sd = sd))
iris %>% mutate_if(is.numeric, ~ . * 2) %>% top_n(2, Sepal.Width)
cars %>% group_by(cyl) %>% do(head(., 1))

# A misspelt column names itself and the verb.
failure <- tryCatch(mutate(cars, z = mgp + 1), error = identity)
grepl("mgp", conditionMessage(failure))
conditionCall(failure)[[1]]

summarise_at(starwars, "height", mean, na.rm = TRUE)
cars %>% transmute(across(c(mpg, hp), ~ .x / mpg, .names = "{.col}_ratio")) %>% head(2)
cars %>% group_by(am) %>% summarise(across(wt:qsec, function(x) paste(cur_column(), n())))
cars %>% filter(if_all(c(vs, am), ~ .x == 1)) %>% mutate(total = rowSums(across(gear:carb)), .keep = "none")

keyed <- tibble(a = c(1, NA, 2, 2), b = c("x", "y", NA, "z"))
left_join(keyed, mutate(keyed[-1, ], n = 1:3), by = c("a", "b"))
left_join(keyed, mutate(keyed[-1, ], n = 1:3), by = c("a", "b"), na_matches = "never")
