# Moving repeated measurements between one row for each subject and one row for each time.

reshape <- function(data, varying = NULL, v.names = NULL, timevar = "time", idvar = "id", ids = 1L:NROW(data),
                    times = seq_along(varying[[1L]]), drop = NULL, direction, new.row.names = NULL, sep = ".",
                    split = if (sep == "") list(regexp = "[A-Za-z][0-9]", include = TRUE)
                            else list(regexp = sep, include = FALSE, fixed = TRUE)) {
  if (!is.character(sep) || length(sep) != 1L) stop("'sep' must be a character string")
  undo <- list(long = attr(data, "reshapeWide"), wide = attr(data, "reshapeLong"))
  if (missing(direction)) {
    if (all(lengths(undo) == 0L)) stop("argument \"direction\" is missing, with no default")
    direction <- if (is.null(undo$long)) "wide" else "long"
  }
  direction <- match.arg(direction, c("wide", "long"))
  plan <- undo[[direction]]
  if (is.null(plan) || !missing(timevar) || !missing(idvar) || !missing(v.names) || !missing(varying)) {
    if (direction == "long" && is.null(varying)) stop("no 'reshapeWide' attribute, must specify 'varying'")
    varying <- .varyingNames(varying, names(data), v.names, if (direction == "long") split)
    plan <- list(varying = varying, v.names = v.names %||% attr(varying, "v.names"), idvar = idvar,
                 timevar = timevar)
    plan$times <- if (missing(times)) attr(varying, "times") %||% times else times
  } else if (is.matrix(plan$varying)) {
    plan$varying <- split(plan$varying, row(plan$varying))
  }
  force(ids)
  if (!is.null(drop)) data <- data[if (is.character(drop)) !names(data) %in% drop else -seq_along(data)[drop]]
  result <- if (direction == "long") .reshapeLong(data, plan, ids) else .reshapeWide(data, plan, sep)
  if (!is.null(new.row.names)) row.names(result) <- new.row.names
  result
}

# For each measured variable, the names of its columns in the wide form.
.varyingNames <- function(varying, headings, v.names, splitting) {
  named <- function(columns) if (is.character(columns)) columns else headings[columns]
  if (is.null(varying)) return(NULL)
  if (is.matrix(varying)) varying <- split(c(varying), row(varying))
  if (is.list(varying)) return(lapply(varying, named))
  varying <- named(varying)
  if (is.null(v.names) && !is.null(splitting)) return(.guessVarying(varying, splitting))
  count <- max(1L, length(v.names))
  if (length(varying) %% count != 0L) stop("length of 'v.names' does not evenly divide length of 'varying'")
  split(varying, rep_len(v.names %||% 1L, length(varying)))
}

.guessVarying <- function(columns, splitting) {
  found <- regexpr(splitting$regexp, columns, fixed = isTRUE(splitting$fixed))
  if (any(found < 0L)) stop("failed to guess time-varying variables from their names", call. = FALSE)
  stems <- substr(columns, 1L, found - !splitting$include)
  suffixes <- substring(columns, found + if (splitting$include) 1L else attr(found, "match.length"))
  times <- unique(suffixes)
  numbers <- suppressWarnings(as.numeric(times))
  structure(split(columns, factor(stems, unique(stems))), v.names = unique(stems),
            times = if (anyNA(numbers)) times else numbers)
}

.reshapeLong <- function(data, plan, ids) {
  varying <- plan$varying
  if (length(unique(lengths(varying))) > 1L) stop("'varying' arguments must be the same length")
  if (length(plan$times) != length(varying[[1L]])) stop("'lengths(varying)' must all match 'length(times)'")
  measured <- plan$v.names %||% vapply(varying, `[`, "", 1L)
  hasIds <- all(plan$idvar %in% names(data))
  if (hasIds) ids <- do.call(paste, c(unname(data[plan$idvar]), sep = "."))
  constant <- data[!names(data) %in% unlist(varying)]
  blocks <- lapply(seq_along(plan$times), function(occasion) {
    block <- constant
    block[[plan$timevar]] <- plan$times[occasion]
    block[measured] <- lapply(varying, function(columns) data[, columns[occasion]])
    if (!hasIds) block[[plan$idvar]] <- ids
    block
  })
  long <- do.call(rbind, c(blocks, make.row.names = FALSE))
  row.names(long) <- paste(ids, rep(plan$times, each = nrow(data)), sep = ".")
  structure(long, reshapeLong = plan[c("varying", "v.names", "idvar", "timevar")])
}

.reshapeWide <- function(data, plan, sep) {
  occasions <- data[, plan$timevar]
  times <- unique(occasions)
  if (anyNA(times)) warning("there are records with missing times, which will be dropped.")
  times <- times[!is.na(times)]
  subjects <- .frameRowIds(data[, plan$idvar, drop = FALSE], nrow(data))
  measured <- plan$v.names %||% setdiff(names(data), c(plan$timevar, plan$idvar))
  headings <- do.call(rbind, as.list(plan$varying)) %||% outer(measured, times, paste, sep = sep)
  constant <- setdiff(names(data), c(plan$timevar, measured))
  wide <- data[!duplicated(subjects), constant, drop = FALSE]
  varies <- function(name) max(.frameRowIds(list(subjects, data[[name]]), nrow(data)), 0L) > nrow(wide)
  changing <- paste(Filter(varies, constant), collapse = ",")
  if (nzchar(changing)) warning("some constant variables (", changing, ") are really varying")
  for (occasion in seq_along(times)) {
    rows <- which(occasions == times[occasion])
    if (anyDuplicated(subjects[rows])) {
      warning("multiple rows match for ", plan$timevar, "=", times[occasion], ": first taken")
    }
    wide[headings[, occasion]] <- .takeFrameRows(data[measured],
                                                 rows[match(seq_len(nrow(wide)), subjects[rows])])
  }
  structure(wide, reshapeWide = list(v.names = plan$v.names, timevar = plan$timevar, idvar = plan$idvar,
                                     times = times, varying = headings))
}
