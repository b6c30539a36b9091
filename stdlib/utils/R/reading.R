type.convert.list <- function(x, ...) {
  for (index in seq_along(x)) x[[index]] <- type.convert(x[[index]], ...)
  x
}

type.convert.data.frame <- type.convert.list

read.fwf <- function(file, widths, header = FALSE, sep = "\t", skip = 0, row.names, col.names, n = -1,
                     buffersize = 2000, fileEncoding = "", ...) {
  if (!is.list(widths)) widths <- list(widths)
  lines_per_record <- length(widths)
  lines <- readLines(file, if (n > 0) skip + header + n * lines_per_record else -1, warn = FALSE,
                     encoding = fileEncoding)
  heading <- if (header) lines[skip + 1]
  lines <- lines[seq_along(lines) > skip + header]
  if (length(lines) %% lines_per_record != 0) {
    warning("last record incomplete, ", length(lines) %% lines_per_record, " lines discarded")
  }
  starts <- lines_per_record * (seq_len(length(lines) %/% lines_per_record) - 1)
  cut_line <- function(line) {
    sizes <- widths[[line]]
    ends <- cumsum(abs(sizes))
    lapply(which(sizes >= 0), function(field) {
      text <- substring(lines[starts + line], ends[field] - sizes[field] + 1, ends[field])
      replace(text, !nzchar(text), NA)
    })
  }
  fields <- do.call(c, lapply(seq_len(lines_per_record), cut_line))
  records <- do.call(paste, c(fields, sep = sep))
  read.table(text = c(heading, records), header = header, sep = sep, row.names = row.names,
             col.names = col.names, quote = "", ...)
}

file_test <- function(op, x, y) {
  switch(op,
    "-f" = file.exists(x) & !dir.exists(x),
    "-d" = dir.exists(x),
    "-h" = ,
    "-L" = !Sys.readlink(x) %in% c("", NA),
    "-nt" = (file.mtime(x) > file.mtime(y)) %in% TRUE,
    "-ot" = (file.mtime(x) < file.mtime(y)) %in% TRUE,
    "-x" = file.access(x, 1L) == 0L,
    "-w" = file.access(x, 2L) == 0L,
    "-r" = file.access(x, 4L) == 0L,
    stop(sprintf("test '%s' is not available", op))
  )
}
