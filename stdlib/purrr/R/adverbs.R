.attempt <- function(code, fallback, quiet) {
  tryCatch(code, error = function(cause) {
    if (!quiet) message("Error: ", conditionMessage(cause))
    fallback(cause)
  })
}

safely <- function(.f, otherwise = NULL, quiet = TRUE) {
  .f <- as_mapper(.f)
  failure <- function(cause) list(result = otherwise, error = cause)
  function(...) .attempt(list(result = .f(...), error = NULL), failure, quiet)
}

possibly <- function(.f, otherwise = NULL, quiet = TRUE) {
  .f <- as_mapper(.f)
  force(otherwise)
  function(...) .attempt(.f(...), function(cause) otherwise, quiet)
}

quietly <- function(.f) {
  .f <- as_mapper(.f)
  function(...) {
    heard <- list(warnings = character(), messages = character())
    recorder <- function(kind, restart) {
      function(condition) {
        heard[[kind]] <<- c(heard[[kind]], conditionMessage(condition))
        invokeRestart(restart)
      }
    }
    output <- capture.output(result <- withCallingHandlers(
      .f(...),
      warning = recorder("warnings", "muffleWarning"),
      message = recorder("messages", "muffleMessage")
    ))
    c(list(result = result, output = paste(output, collapse = "\n")), heard)
  }
}

negate <- function(.p) {
  .p <- as_mapper(.p)
  function(...) !.p(...)
}

compose <- function(..., .dir = c("backward", "forward")) {
  steps <- lapply(unname(list2(...)), function(step) as_function(step))
  if (match.arg(.dir) == "backward") steps <- rev(steps)
  composed <- function(...) {
    value <- steps[[1]](...)
    for (step in steps[-1]) value <- step(value)
    value
  }
  structure(composed, class = c("purrr_function_compose", "function"))
}

print.purrr_function_compose <- function(x, ...) {
  cat("<composed>\n")
  iwalk(environment(x)$steps, function(step, position) {
    cat(if (position > 1) "\n", position, ". ", sep = "")
    print(step)
  })
  invisible(x)
}

# The arguments stay unevaluated, so each call evaluates them afresh. `... = ` marks where later ones go.
partial <- function(.f, ...) {
  name <- substitute(.f)
  if (!is.name(name)) name <- quote(.fn)
  given <- as.list(enexprs(..., .ignore_empty = "none"))
  marker <- match("...", names(given), length(given) + 1)
  given[marker] <- list(quote(...))
  names(given)[marker] <- ""
  names(given)[is.na(names(given))] <- ""
  scope <- list2env(setNames(list(as_function(.f)), as.character(name)), parent = parent.frame())
  partialised <- as.function(c(alist(... = ), as.call(c(name, given))), scope)
  structure(partialised, class = c("purrr_function_partial", "function"))
}

print.purrr_function_partial <- function(x, ...) {
  writeLines(c("<partialised>", "function (...) ", deparse(body(x))))
  invisible(x)
}

in_parallel <- function(.f, ...) {
  .f <- as_function(.f)
  if (!is.primitive(.f)) environment(.f) <- list2env(list(...), parent = globalenv())
  .f
}

.rate <- function(kind, pause, limit) {
  rate <- list2env(list(pause = pause, max_times = limit, attempts = 0))
  structure(rate, class = c(paste0("purrr_rate_", kind), "purrr_rate"))
}

rate_delay <- function(pause = 1, max_times = Inf) .rate("delay", function(attempts) pause, max_times)

rate_backoff <- function(pause_base = 1, pause_cap = 60, pause_min = 1, max_times = 3, jitter = TRUE) {
  pause <- function(attempts) {
    longest <- min(pause_cap, pause_base * 2^attempts)
    max(pause_min, if (jitter) runif(1, 0, longest) else longest)
  }
  .rate("backoff", pause, max_times)
}

is_rate <- function(x) inherits(x, "purrr_rate")

rate_reset <- function(rate) {
  rate$attempts <- 0
  invisible(rate)
}

rate_sleep <- function(rate, quiet = TRUE) {
  if (rate$attempts >= rate$max_times) {
    stop("Request failed after ", rate$max_times, " attempts.", call. = FALSE)
  }
  if (rate$attempts > 0) {
    pause <- rate$pause(rate$attempts)
    if (!quiet) message("Retrying in ", format(pause, digits = 2), " seconds.")
    Sys.sleep(pause)
  }
  rate$attempts <- rate$attempts + 1
  invisible()
}

slowly <- function(f, rate = rate_delay(), quiet = TRUE) {
  f <- as_mapper(f)
  function(...) {
    rate_sleep(rate, quiet)
    f(...)
  }
}

insistently <- function(f, rate = rate_backoff(), quiet = TRUE) {
  attempt <- safely(f, quiet = quiet)
  function(...) {
    rate_reset(rate)
    repeat {
      rate_sleep(rate, quiet)
      outcome <- attempt(...)
      if (is.null(outcome$error)) return(outcome$result)
    }
  }
}
