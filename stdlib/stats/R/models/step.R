# Stepwise choice of a model's terms by AIC (Hastie and Pregibon 1992).

step <- function(object, scope, scale = 0, direction = c("both", "backward", "forward"), trace = 1,
                 keep = NULL, steps = 1000, k = 2, ...) {
  direction <- if (missing(scope) && missing(direction)) "backward" else match.arg(direction)
  object$call$formula <- object$formula <- terms(object)
  bounds <- .searchBounds(object, if (missing(scope)) list(upper = ~.) else scope)
  record <- function(fit, change) {
    criterion <- extractAIC(fit, scale, k = k, ...)
    kept <- if (!is.null(keep)) keep(fit, criterion[2L])
    df <- nobs(fit, use.fallback = TRUE) - criterion[1L]
    list(
      change = change, deviance = deviance(fit) %||% extractAIC(fit, k = 0)[2L], df = df, AIC = criterion[2L],
      kept = kept
    )
  }
  path <- list(record(object, ""))
  if (is.na(path[[1L]]$AIC)) stop("AIC is not defined for this model, so 'step' cannot proceed")
  if (path[[1L]]$AIC == -Inf) stop("AIC is -infinity for this model, so 'step' cannot proceed")
  if (trace) .announceStep("Start:", path[[1L]]$AIC, object)
  while (length(path) <= steps) {
    change <- .bestChange(object, bounds, direction, trace, scale = scale, k = k, ...)
    if (is.null(change)) break
    object <- .refitWithChange(object, change, parent.frame())
    latest <- record(object, change)
    if (trace) .announceStep("\nStep:", latest$AIC, object)
    if (latest$AIC >= path[[length(path)]]$AIC + 1e-7) break
    path <- c(path, list(latest))
  }
  object$anova <- .pathTable(path, object, scale)
  if (!is.null(keep)) object$keep <- do.call(cbind, lapply(path, function(stage) as.list(stage$kept)))
  object
}

.searchBounds <- function(fit, scope) {
  if (!is.list(scope)) scope <- list(upper = scope)
  lapply(Filter(Negate(is.null), scope), function(bound) attr(terms(update.formula(fit, bound)), "factors"))
}

.announceStep <- function(title, criterion, fit) {
  cat(
    title, "  AIC=", format(round(criterion, 2L)), "\n", paste(deparse(formula(fit)), collapse = "\n"),
    "\n\n", sep = ""
  )
}

# Such as "- age", or NULL when the model is best left alone.
.bestChange <- function(fit, bounds, direction, trace, ...) {
  candidates <- factor.scope(attr(terms(fit), "factors"), bounds)
  signed <- function(table, sign) `row.names<-`(table, c("<none>", paste(sign, row.names(table)[-1L])))
  table <- NULL
  if (direction != "forward" && length(candidates$drop)) {
    table <- signed(drop1(fit, candidates$drop, trace = trace, ...), "-")
    redundant <- row.names(table)[table$Df %in% 0]
    if (length(redundant)) return(redundant[length(redundant)])
  }
  if (direction != "backward" && length(candidates$add)) {
    additions <- signed(add1(fit, candidates$add, trace = trace, ...), "+")
    table <- if (is.null(table)) additions else rbind(table, additions[-1L, , drop = FALSE])
  }
  if (is.null(table)) return(NULL)
  table <- table[!table$Df %in% 0, , drop = FALSE]
  table <- table[order(table[[intersect(c("Cp", "AIC"), names(table))[1L]]]), , drop = FALSE]
  if (trace) print(`attr<-`(table, "heading", NULL))
  if (row.names(table)[1L] != "<none>") row.names(table)[1L]
}

.pathTable <- function(path, fit, scale) {
  df <- .fieldOfEach(path, "df")
  deviances <- .fieldOfEach(path, "deviance")
  changes <- I(vapply(path, `[[`, "", "change"))
  table <- data.frame(
    changes, c(NA, diff(df)), c(NA, abs(diff(deviances))), df, deviances, .fieldOfEach(path, "AIC")
  )
  criterion <- if (scale > 0 && !inherits(fit, "glm")) "Cp" else "AIC"
  names(table) <- c("Step", "Df", "Deviance", "Resid. Df", "Resid. Dev", criterion)
  table
}
