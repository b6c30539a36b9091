library(readxl)
for (extension in c("xlsx", "xls")) {
  example <- function(name) readxl_example(paste0(name, ".", extension))
  print(excel_sheets(example("datasets")))
  print(read_excel(example("datasets"), "chickwts", n_max = 2, na = "179"))
  print(read_excel(example("deaths"), range = "other!A5:F8"))
  print(read_excel(example("geometry")))
}
deaths <- readxl_example("deaths.xlsx")
read_excel(deaths, skip = 4, n_max = 2, col_types = c("text", "skip", "text", "numeric", "date", "skip"))
read_excel(deaths, range = cell_rows(6:7), col_names = FALSE)
read_excel(deaths, range = "R6C1:R7C2", col_names = c("name", "job"))
read_excel(readxl_example("geometry.xlsx"), range = "A2:C4")
read_excel(readxl_example("geometry.xlsx"), range = cell_cols("C:D"))
mixed <- readxl_example("type-me.xlsx")
read_excel(mixed, 2)
suppressWarnings(read_excel(mixed, 1, col_types = c("logical", "skip")))[[1]]
suppressWarnings(read_excel(mixed, 3, col_types = c("date", "skip")))[[1]]
str(read_excel(readxl_example("clippy.xlsx"), col_types = c("text", "list"))$value)
tryCatch(read_excel(deaths, "none"), error = conditionMessage)
