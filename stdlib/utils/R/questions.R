# Asking the person at the console.

menu <- function(choices, graphics = FALSE, title = NULL) {
  if (!interactive()) stop("menu() cannot be used non-interactively")
  if (length(title) > 0L && nzchar(title[1L])) cat(title[1L], "\n")
  cat("", paste0(format(seq_along(choices)), ": ", choices), "", sep = "\n")
  repeat {
    answer <- readline("Selection: ")
    choice <- match(answer, 0:length(choices), nomatch = match(answer, choices) + 1L) - 1L
    if (!is.na(choice)) return(choice)
    cat("Enter an item from the menu, or 0 to exit\n")
  }
}

flush.console <- function() flush(getConnection(1L))

askYesNo <- function(msg, default = TRUE, prompts = c("Yes", "No", "Cancel"), ...) {
  if (length(prompts) == 1L) prompts <- strsplit(prompts, "/", fixed = TRUE)[[1L]]
  answers <- c(TRUE, FALSE, NA)
  shown <- ifelse(answers %in% default, prompts, tolower(prompts))
  reply <- readline(paste0(msg, " (", paste(shown, collapse = "/"), ") "))
  if (!nzchar(reply)) return(default)
  choice <- pmatch(tolower(reply), tolower(prompts))
  if (is.na(choice)) stop("Unrecognized response ", dQuote(reply))
  answers[choice]
}
