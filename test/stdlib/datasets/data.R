sum(mtcars$mpg)
levels(datasets::iris$Species)
iris$Species <- NULL
c(ncol(iris), ncol(datasets::iris))
print(data(state, "women"))
ls()
tryCatch(data(absent), warning = conditionMessage)
sizes <- vapply(ls("package:datasets"), function(name) length(unlist(get(name, "package:datasets"))), 0L)
c(length(sizes), sum(sizes))
