system <- function(command, intern = FALSE, ignore.stdout = FALSE, ignore.stderr = FALSE, wait = TRUE,
                   input = NULL, show.output.on.console = TRUE, minimized = FALSE, invisible = TRUE,
                   timeout = 0, receive.console.signals = wait) {
  if (!is.character(command) || !nzchar(command[1L])) stop("non-empty character argument expected")
  detached <- !wait && !intern
  line <- paste(c(
    command[1L],
    if (ignore.stdout || detached) paste(">", nullfile()),
    if (ignore.stderr || detached) paste("2>", nullfile()),
    if (detached) "&"
  ), collapse = " ")
  result <- .runCommand(line, input, timeout, intern)
  not_found <- result$status == 127L
  if (!intern) {
    if (not_found) warning("error in running command")
    return(base::invisible(result$status))
  }
  if (not_found) stop("error in running command")
  if (result$status == 0L) return(result$lines)
  warning(sprintf("running command '%s' had status %d", line, result$status))
  structure(result$lines, status = result$status)
}

system2 <- function(command, args = character(), stdout = "", stderr = "", stdin = "", input = NULL,
                    env = character(), wait = TRUE, minimized = FALSE, invisible = TRUE, timeout = 0,
                    receive.console.signals = wait) {
  redirect <- function(operator, target) {
    if (is.null(target) || isFALSE(target)) target <- nullfile()
    if (is.character(target) && nzchar(target)) paste(operator, shQuote(target))
  }
  shares_file <- is.character(stderr) && nzchar(stderr) && identical(stdout, stderr)
  words <- c(
    env, shQuote(command), args, redirect(">", stdout),
    if (isTRUE(stderr) || shares_file) "2>&1" else redirect("2>", stderr),
    if (is.null(input)) redirect("<", stdin)
  )
  system(paste(words, collapse = " "), intern = isTRUE(stdout) || isTRUE(stderr), wait = wait, input = input,
         timeout = timeout)
}

Sys.which <- function(names) {
  folders <- strsplit(Sys.getenv("PATH"), .Platform$path.sep, fixed = TRUE)[[1L]]
  locate <- function(name) {
    candidates <- if (grepl("/", name, fixed = TRUE)) name else file.path(folders, name)
    c(candidates[file.access(candidates, 1L) == 0L & !dir.exists(candidates)], "")[1L]
  }
  vapply(names, locate, "")
}
