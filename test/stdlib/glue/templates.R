library(glue)
name <- c("Ada", NA)
glue("{name} has {nchar(name)} letters, {{braced}}")
glue("{a} and {b}", a = 1, b = a + 1)
glue("
  first
    second \\
  joined
")
glue_data(head(mtcars, 2), "<<mpg>> mpg", .open = "<<", .close = ">>")
glue_collapse(1:4, ", ", last = " and ")
glue("{paste('}', 1)}")
