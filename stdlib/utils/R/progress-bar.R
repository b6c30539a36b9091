txtProgressBar <- function(min = 0, max = 1, initial = 0, char = "=", width = NA, title, label, style = 1,
                           file = "") {
  if (max <= min) stop("must have 'max' > 'min'")
  if (!style %in% 1:3) style <- 1
  cell <- nchar(char, "width")
  if (cell == 0L) stop("'char' must have a non-zero width")
  if (is.na(width)) width <- trunc((getOption("width") - if (style == 3) 10L else 0L) / cell)
  current <- initial
  shown <- c(cells = 0, percent = -1)
  closed <- FALSE
  update <- function(value) {
    if (!is.finite(value) || value < min || value > max) return(invisible())
    current <<- value
    wanted <- round(c(cells = width, percent = 100) * (value - min) / (max - min))
    cat(.progressText(shown, wanted, char, width, style), file = file)
    shown <<- wanted
  }
  finish <- function() {
    if (!closed) cat("\n", file = file)
    closed <<- TRUE
  }
  update(initial)
  structure(list(getVal = function() current, up = update, kill = finish), class = "txtProgressBar")
}

# What to write to change the bar that is `shown` into the one `wanted`.
.progressText <- function(shown, wanted, char, width, style) {
  blank <- function(cells) strrep(" ", cells * nchar(char, "width"))
  cells <- wanted[["cells"]]
  bar <- strrep(char, cells)
  if (style == 3) {
    if (all(shown == wanted)) return("")
    eraser <- paste0("\r  |", blank(width), "      ")
    return(sprintf("%s\r  |%s%s| %3d%%", eraser, bar, blank(width - cells), wanted[["percent"]]))
  }
  if (cells < shown[["cells"]]) return(paste0("\r", blank(shown[["cells"]]), "\r", bar))
  if (style == 2) paste0("\r", bar) else strrep(char, cells - shown[["cells"]])
}

getTxtProgressBar <- function(pb) {
  if (!inherits(pb, "txtProgressBar")) stop("'pb' is not from class \"txtProgressBar\"")
  pb$getVal()
}

setTxtProgressBar <- function(pb, value, title = NULL, label = NULL) {
  previous <- getTxtProgressBar(pb)
  pb$up(value)
  invisible(previous)
}

close.txtProgressBar <- function(con, ...) {
  con$kill()
  invisible()
}
