library(readr)
options(readr.show_col_types = FALSE)
text <- I('id,when,at,price,code,note\n1,2024-01-31,10:30,"1,200",007,5" nail\n2,NA,23:05,3,010,"a ""b"""\n')
orders <- read_csv(text)
orders
spec(orders)
read_csv(text, col_types = cols_only(id = "i", note = "f"))
read_csv(text, col_select = c(key = id, price), n_max = 1)
ragged <- suppressWarnings(read_csv(I("a,b\n1\nx,2\n"), col_types = "dd"))
problems(ragged)[1:4]
read_delim(I("a|b\n1,5|x\n"), locale = locale(decimal_mark = ","))
read_fwf(I("ab 12\ncd  3\n"), fwf_widths(c(2, 3), c("key", "count")))
parse_number(c("$1,234.50", "20%"))
parse_date("3 janvier 2024", "%d %B %Y", locale = locale("fr"))
parse_datetime("2024-03-01T10:00:00+02:00")
parse_time("1:05 pm")
cat(format_csv(orders))

# Whatever is written reads back the same.
set.seed(1)
marks <- c("a", ",", '"', "\n", "é")
sample <- data.frame(
  number = rnorm(200) * 10^sample(-20:20, 200, TRUE),
  text = replicate(200, paste0("<", paste(sample(marks, 4, TRUE), collapse = ""), ">"))
)
path <- tempfile(fileext = ".csv.gz")
write_csv(sample, path)
all.equal(as.data.frame(read_csv(path)), sample)

cars <- readr_example("mtcars.csv")
read_csv_chunked(cars, DataFrameCallback$new(function(chunk, position) chunk[1, 1:3]), chunk_size = 12)
dim(read_csv(readr_example("mtcars.csv.zip")))
