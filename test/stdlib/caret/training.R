suppressMessages(library(caret))
set.seed(1)
control <- trainControl("cv", 5, savePredictions = "final", classProbs = TRUE)
near <- train(Species ~ Sepal.Length + Sepal.Width, iris, method = "knn", preProcess = c("center", "scale"),
  trControl = control, tuneLength = 4
)
near
near$results
near$resample
head(near$pred, 3)
near$finalModel
confusionMatrix(near)
head(predict(near, iris, type = "prob"), 2)
getTrainPerf(near)
runif(1)
line <- train(mpg ~ wt + hp + factor(cyl), mtcars, method = "lm", trControl = trainControl(number = 7))
line
line$results
line$finalModel
varImp(line)
head(predict(line, mtcars), 2)
control <- trainControl("repeatedcv", 3, repeats = 2, classProbs = TRUE, summaryFunction = twoClassSummary)
logistic <- train(Species ~ Sepal.Length, droplevels(iris[51:150, ]), method = "glm", metric = "ROC", trControl = control)
logistic
logistic$finalModel
predict(logistic, iris[c(51, 150), ], type = "prob")
train(iris[40:110, 1:4], iris$Species[40:110], method = "lda", trControl = trainControl("LOOCV"))
train(mpg ~ ., mtcars, method = "knn", tuneLength = 2, trControl = trainControl("LGOCV", 2, verboseIter = TRUE))
train(mpg ~ ., mtcars, method = "knn", tuneGrid = data.frame(k = 3), trControl = trainControl("none"))
train(mpg ~ ., mtcars, method = "knn", trControl = trainControl("cv", 3, selectionFunction = "oneSE"))
summary(resamples(list(first = line, second = line)))
