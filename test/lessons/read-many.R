library(tidyverse)
# One file per group, then back again
dir.create("out")
ToothGrowth |>
  split(~ supp) |>
  iwalk(\(d, name) write_csv(d, str_glue("out/{name}.csv")))
files <- list.files("out", full.names = TRUE)
files
all <- read_csv(files, id = "file", show_col_types = FALSE)
all |> count(file, dose)
files |>
  set_names(basename) |>
  map(read_csv, col_types = "dcd") |>
  map_int(nrow)
read_lines(files[1], n_max = 3)
read_csv(files[1], col_select = c(length = len, dose), show_col_types = FALSE)
# values that do not parse
bad <- read_csv(I("x,y\n1,2020-01-05\ntwo,soon"), col_types = "dD")
bad
problems(bad) |> select(row, col, expected, actual)
# other layouts
read_fwf(I("AB 12\nCD  7"), fwf_widths(c(2, 3), c("code", "n")), col_types = "ci")
read_table(I("a b\n1   2.5\n3   4"))
type_convert(tibble(p = c("1", "2"), q = c("T", "F")))
parse_factor(c("lo", "hi"), levels = c("lo", "hi"))
