# S4 classes that extend S3 classes, and S4 methods in listings.
Trial <- setClass("Trial", contains = "data.frame", slots = c(site = "character"))
trial <- Trial(head(cars, 3), site = "Leeds")
trial
dim(trial)
trial[2, ]
class(trial["dist"])
Trial()
S3Part(trial, strictS3 = TRUE)

Grade <- setClass("Grade", contains = "factor", slots = c(term = "integer"))
grades <- Grade(factor(c("b", "a", "b")), term = 1L)
grades
table(grades)
grades[1]

Fit <- setClass("Fit", contains = "lm", slots = c(note = "character"))
fit <- Fit(lm(dist ~ speed, cars), note = "stopping")
coef(fit)
S3Class(fit)

setGeneric("place", function(x) standardGeneric("place"))
setMethod("place", "Trial", function(x) x@site)
setMethod("place", "Fit", function(x) x@note)
methods("place")
names(findMethods("place"))
tryCatch(setMethod("place", "Grade", function(x, y) 1), error = conditionMessage)
