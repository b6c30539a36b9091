# tidyr's pivots, and splitting text, on a million rows.
library(tidyr)
args <- commandArgs(trailingOnly = TRUE)
size <- if (length(args) > 0) as.numeric(args[1]) else 1

set.seed(3)
n <- 1e5 * size
wide <- tibble(id = seq_len(n), as_tibble(matrix(runif(n * 10), n, dimnames = list(NULL, paste0("q_", 1:10)))))
long <- pivot_longer(wide, -id)
long
pivot_wider(long)
spread(gather(wide, name, value, -id), name, value)
separate(long[seq_len(2 * n), ], name, c("kind", "number"))
unnest(nest(long[seq_len(n), ], data = -id), data)
