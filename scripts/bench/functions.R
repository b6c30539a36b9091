# Times the 150 functions that tutorials most often call on a vector or data frame: many times on 10 elements,
# and once on a million. Prints "name seconds-per-small-call seconds-for-the-large-call".
calls <- expression(
  c(x, y), mean(x), length(x), sum(x), capture.output(print(short)), list(x, y), seq(1, n, by = 1), rep(x, 2),
  sd(x), data.frame(x, y, g), head(d), matrix(x, ncol = 2), sample(x), rnorm(n), paste(s, k), summary(x),
  sqrt(u), min(x), max(x), factor(s), cbind(x, y), lm(y ~ x, d), nrow(d), median(x), names(d), is.na(x),
  rbind(d, d), dim(m), round(x, 2), k %in% 1:3, runif(n), table(g), cat(short, file = nullfile()), cor(x, y),
  log(u), abs(x), exp(x), capture.output(str(d)), ifelse(x > 0, x, y), as.numeric(k), apply(m, 2, sum), t(m),
  sort(x), range(x), `names<-`(x, s), sapply(x, function(v) v + 1), ncol(d), unique(k), var(x), as.character(k),
  quantile(x), m %*% c(1, 2), which(x > 0), `colnames<-`(m, c("a", "b")), floor(x), predict(fit, d), colnames(d),
  as.factor(k), order(x), lapply(x, abs), levels(g), paste0(s, k), `rownames<-`(m, s[1:(n / 2)]),
  as.data.frame(m), subset(d, x > 0), k %% 3, as.matrix(d[1:2]), class(x), sin(x), unlist(l), coef(fit),
  as.integer(x), typeof(x), dnorm(x), cumsum(x), numeric(n), cut(x, 3), all(u > 0), which.max(x), t.test(x, y),
  substr(s, 1, 2), rownames(d), rowSums(m), tail(d), attributes(d), with(d, x + y), cos(x),
  glm(b ~ x, binomial, d), write.csv(d, nullfile()), pnorm(x), nchar(s), tapply(x, g, mean), which.min(x),
  colSums(m), vector("list", n), anova(fit), qnorm(u), k %/% 2L, as.Date(k, origin = "1970-01-01"),
  array(x, c(n / 2, 2)), gsub("a", "b", s), I(x), scale(m), is.null(x), diff(x), rbinom(n, 10, 0.3), any(x > 9),
  na.omit(d), seq_along(x), rev(x), cov(m), outer(x, 1:2), replicate(n, 1), colMeans(m), as.vector(m),
  ceiling(x), setdiff(k, 1:3), is.numeric(x), grep("a", s), density(x), strsplit(s, "a"), identical(x, y),
  all.equal(x, y), merge(d, key), stopifnot(u > 0), character(n), prod(u), IQR(x), split(x, g), confint(fit),
  residuals(fit), do.call(sum, list(x)), fitted(fit), aggregate(x ~ g, d, mean), `levels<-`(g, c("p", "q", "r")),
  model.matrix(~ x + g, d), kmeans(m, m[1:2, ], 50, algorithm = "Lloyd"), seq_len(n), log10(u), prcomp(m),
  rpois(n, 3), rchisq(n, 3), expand.grid(x, 1:2), sub("a", "b", s), prop.table(u), format(x), rexp(n),
  rowMeans(m), pmax(x, y), rank(x)
)

inputs <- function(n) {
  set.seed(1)
  x <- rnorm(n)
  y <- x + rnorm(n)
  u <- runif(n)
  k <- sample(max(5, n / 100), n, replace = TRUE)
  s <- paste0("name", k)
  g <- factor(rep_len(c("a", "b", "c"), n))
  d <- data.frame(x, y, g, b = rep_len(0:1, n))
  m <- matrix(x, ncol = 2)
  l <- as.list(x)
  short <- head(x, 5000)
  key <- data.frame(g = c("a", "b", "c"), weight = 1:3)
  fit <- lm(y ~ x, d)
  environment()
}

seconds <- function(code, data, times) {
  loop <- eval(bquote(function() for (turn in seq_len(.(times))) .(code)), data)
  started <- Sys.time()
  suppressWarnings(loop())
  as.numeric(Sys.time()) - as.numeric(started)
}

# Doubles the count until two runs in a row are long enough to time: one alone may have been made long by a
# collection of the large inputs.
perCall <- function(code, data) {
  times <- 64
  repeat {
    taken <- seconds(code, data, times)
    if (taken >= 0.1) taken <- min(taken, seconds(code, data, times))
    if (taken >= 0.1) return(taken / times)
    times <- 2 * times
  }
}

small <- inputs(10)
large <- inputs(1e6)
pattern <- c(commandArgs(TRUE), ".")[1]
for (code in calls) {
  name <- as.character(if (code[[1]] == quote(capture.output)) code[[2]][[1]] else code[[1]])
  if (grepl(pattern, name)) cat(name, perCall(code, small), seconds(code, large, 1), "\n")
}
