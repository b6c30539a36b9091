# Dendrograms: trees held as nested lists.

as.dendrogram <- function(object, ...) UseMethod("as.dendrogram")
as.dendrogram.dendrogram <- function(object, ...) object
is.leaf <- function(object) isTRUE(attr(object, "leaf"))

.members <- function(node) attr(node, "x.member") %||% attr(node, "members") %||% 1L
.midpoint <- function(node) attr(node, "midpoint") %||% 0
.asTree <- function(node) `class<-`(node, "dendrogram")
.children <- function(node) if (is.leaf(node)) list() else lapply(seq_along(node), function(k) node[[k]])

# How far a node lies from its first leaf: halfway between its outer children.
.centreOf <- function(children) {
  last <- length(children)
  (sum(vapply(children[-last], .members, 0)) + .midpoint(children[[1L]]) + .midpoint(children[[last]])) / 2
}

.branch <- function(children, height) {
  members <- sum(unlist(lapply(children, .members)))
  structure(children, members = members, midpoint = .centreOf(children), height = height)
}

.withChildren <- function(node, children) {
  attributes(children) <- attributes(node)
  `attr<-`(children, "midpoint", .centreOf(unclass(children)))
}

# Every leaf, and every merge but the last, joins exactly one merge.
.checkMerges <- function(tree) {
  steps <- length(tree$height)
  if (!identical(as.numeric(sort(tree$merge)), as.numeric(c(-(steps + 1L):-1L, seq_len(steps - 1L))))) {
    .stopInCaller("'merge' matrix has invalid contents")
  }
}

as.dendrogram.hclust <- function(object, hang = -1, check = TRUE, ...) {
  if (check) .checkMerges(object)
  labels <- object$labels %||% seq_along(object$order)
  drop <- if (hang < 0) Inf else hang * object$height[length(object$height)]
  nodes <- vector("list", length(object$height))
  for (step in seq_along(nodes)) {
    height <- object$height[step]
    child <- function(index) {
      if (index > 0) return(nodes[[index]])
      about <- list(members = 1L, height = max(0, height - drop), label = labels[-index], leaf = TRUE)
      # GNU R puts the label first when two leaves meet.
      `attributes<-`(as.integer(-index), if (all(object$merge[step, ] < 0)) about[c(3L, 1:2, 4L)] else about)
    }
    nodes[[step]] <- .branch(lapply(object$merge[step, ], child), height)
  }
  .asTree(nodes[[length(nodes)]])
}

as.hclust.dendrogram <- function(x, ...) {
  merges <- list()
  visit <- function(node) {
    if (is.leaf(node)) return(-as.integer(node))
    if (length(node) != 2L) stop("only binary dendrograms can become an 'hclust'", call. = FALSE)
    merge <- c(vapply(.children(node), visit, 0), attr(node, "height"))
    merges[[length(merges) + 1L]] <<- merge
    length(merges)
  }
  visit(x)
  merges <- do.call(rbind, merges)
  sorted <- order(merges[, 3L])
  merge <- merges[sorted, 1:2, drop = FALSE]
  merge[merge > 0] <- order(sorted)[merge[merge > 0]]
  leaves <- order.dendrogram(x)
  merge[merge < 0] <- -match(-merge[merge < 0], sort(leaves))
  structure(class = "hclust", list(
    merge = `storage.mode<-`(merge, "integer"), height = merges[sorted, 3L],
    order = match(leaves, sort(leaves)),
    labels = labels(x)[order(leaves)], call = match.call(), method = NA_character_,
    dist.method = NA_character_
  ))
}

`[[.dendrogram` <- function(x, ..., drop = TRUE) {
  node <- NextMethod("[[")
  if (!is.null(node)) .asTree(node)
}

nobs.dendrogram <- function(object, ...) attr(object, "members")

order.dendrogram <- function(x) {
  if (!inherits(x, "dendrogram")) stop("'order.dendrogram' requires a dendrogram")
  if (is.list(x)) unlist(x) else as.vector(x)
}

labels.dendrogram <- function(object, ...) {
  if (is.leaf(object)) attr(object, "label") else unlist(lapply(.children(object), labels.dendrogram))
}

print.dendrogram <- function(x, digits = getOption("digits"), ...) {
  what <- if (is.leaf(x)) {
    paste0("leaf '", format(attr(x, "label"), digits = digits), "'")
  } else {
    paste("with", length(x), "branches and", attr(x, "members"), "members total")
  }
  cat("'dendrogram' ", what, ", at height ", format(attr(x, "height"), digits = digits), " \n", sep = "")
  invisible(x)
}

# GNU R prints lines whole, whatever `wid` is.
str.dendrogram <- function(object, max.level = NA, digits.d = 3L, give.attr = FALSE, wid = getOption("width"),
                           nest.lev = 0L, indent.str = "", last.str = getOption("str.dendrogram.last", "`"),
                           stem = "--", ...) {
  number <- function(x) format(x, digits = digits.d)
  show <- function(node, level, indent) {
    about <- attributes(node)
    extra <- about[setdiff(names(about), c("class", "height", "members", "label", "leaf"))]
    extra <- if ((give.attr || is.leaf(node)) && length(extra)) {
      paste(names(extra), lapply(extra, number), sep = " = ", collapse = ", ")
    }
    cat(if (level > 0L) sub(" $", last.str, indent) else indent, stem, sep = "")
    if (is.leaf(node)) {
      cat("leaf", if (is.character(about$label)) dQuote(about$label, FALSE) else number(c(node)), "")
      notes <- c(
        if (about$height != 0) c("h=", number(about$height)),
        if (about$members != 1) c("memb=", about$members)
      )
      if (length(notes)) cat(paste0("(", paste(notes, collapse = " ")), extra %||% "", ")")
      return(cat("\n"))
    }
    deepest <- !is.na(max.level) && level >= max.level
    cat(
      "[dendrogram w/ ", length(node), " branches and ", about$members, " members at h = ",
      number(about$height), sep = ""
    )
    cat(if (length(extra)) c(", ", extra), "]", if (deepest) " ..", "\n", sep = "")
    if (!deepest) {
      for (k in seq_along(node)) {
        show(node[[k]], level + 1L, paste(indent, if (k < length(node)) " |" else "  "))
      }
    }
  }
  show(object, nest.lev, indent.str)
  invisible()
}

rev.dendrogram <- function(x) {
  if (is.leaf(x)) x else .withChildren(x, rev(lapply(.children(x), rev.dendrogram)))
}

reorder.dendrogram <- function(x, wts, agglo.FUN = sum, ...) {
  combine <- match.fun(agglo.FUN)
  visit <- function(node) {
    if (is.leaf(node)) return(`attr<-`(node, "value", wts[node[1L]]))
    children <- lapply(.children(node), visit)
    values <- unlist(lapply(children, attr, "value"))
    `attr<-`(.withChildren(node, children[order(values)]), "value", combine(sort(values)))
  }
  visit(x)
}

dendrapply <- function(X, FUN, ...) {
  FUN <- match.fun(FUN)
  if (!inherits(X, "dendrogram")) stop("'X' is not a dendrogram")
  visit <- function(node) {
    result <- FUN(node, ...)
    if (is.leaf(node)) return(result)
    if (!is.list(result)) result <- as.list(result)
    result[seq_along(node)] <- lapply(.children(node), visit)
    result
  }
  visit(X)
}

cut.dendrogram <- function(x, h, ...) {
  lower <- list()
  prune <- function(node) {
    if (is.leaf(node) || attr(node, "height") <= h) {
      lower[[length(lower) + 1L]] <<- node
      return(structure(
        length(lower),
        members = 1L, height = attr(node, "height"), midpoint = attr(node, "midpoint"),
        x.member = .members(node),
        label = paste("Branch", length(lower)), leaf = TRUE
      ))
    }
    children <- lapply(.children(node), prune)
    members <- sum(unlist(lapply(children, attr, "members")))
    structure(.withChildren(node, children), x.member = .members(node), members = members)
  }
  list(upper = .asTree(prune(x)), lower = lower)
}

merge.dendrogram <- function(x, y, ..., height, adjust = c("auto", "add.max", "none")) {
  trees <- list(x, y, ...)
  adjust <- match.arg(adjust)
  tallest <- max(vapply(trees, attr, 0, "height"))
  if (missing(height)) height <- 1.1 * tallest
  if (height < tallest) stop("'height' must be at least ", tallest, ", the maximal height of its components")
  startsAtOne <- function(tree) min(unlist(tree)) == 1L
  if (adjust == "add.max" || adjust == "auto" && all(vapply(trees, startsAtOne, NA))) {
    for (k in seq_along(trees)[-1L]) {
      shift <- max(unlist(trees[[k - 1L]]))
      trees[[k]] <- dendrapply(trees[[k]], function(node) if (is.leaf(node)) node + shift else node)
    }
  }
  .asTree(.branch(trees, height))
}
