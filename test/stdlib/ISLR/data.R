data(package = "ISLR")$results[, "Item"]
identical(ISLR::Wage, ISLR2::Wage)
data(Smarket, package = "ISLR")
head(Smarket, 2)
names(ISLR::Credit)
dim(MASS::Boston)
str(boot::city)
