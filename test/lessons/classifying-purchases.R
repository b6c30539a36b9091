# Intro to machine learning: which orange juice will the customer buy?
library(ISLR2)
library(caret)
library(class)
library(e1071)

vars <- c("LoyalCH", "PriceDiff", "ListPriceDiff", "SalePriceMM", "DiscCH", "WeekofPurchase")
juiceData <- OJ[, c("Purchase", vars)]
dim(juiceData)
str(juiceData)
prop.table(table(juiceData$Purchase))

# ---- Split and preprocess ----
set.seed(1070)
inTrain <- createDataPartition(juiceData$Purchase, p = 0.7, list = FALSE)
trainSet <- juiceData[inTrain, ]
testSet <- juiceData[-inTrain, ]
nearZeroVar(trainSet[vars], saveMetrics = TRUE)
findCorrelation(cor(trainSet[vars]), cutoff = 0.8, names = TRUE)
featurePlot(trainSet[vars[1:4]], trainSet$Purchase, plot = "box",
            scales = list(y = list(relation = "free")))

prep <- preProcess(trainSet[vars], method = c("center", "scale"))
prep
trainX <- predict(prep, trainSet[vars])
testX <- predict(prep, testSet[vars])
round(head(trainX, 3), 2)

# ---- Nearest neighbours by hand ----
kValues <- c(1, 5, 11, 21, 41)
looError <- numeric(length(kValues))
for (i in seq_along(kValues)) {
  looError[i] <- mean(knn.cv(trainX, trainSet$Purchase, k = kValues[i]) != trainSet$Purchase)
}
data.frame(kValues, looError)
knnPred <- knn(trainX, testX, trainSet$Purchase, k = kValues[which.min(looError)])
confusionMatrix(knnPred, testSet$Purchase)

# ---- Let caret do the bookkeeping ----
ctrl <- trainControl(method = "cv", index = createFolds(trainSet$Purchase, 5, returnTrain = TRUE))
knnFit <- train(Purchase ~ ., data = trainSet, method = "knn", trControl = ctrl,
                preProcess = c("center", "scale"), tuneGrid = data.frame(k = kValues))
knnFit
plot(knnFit)
glmFit <- train(Purchase ~ ., data = trainSet, method = "glm", trControl = ctrl)
summary(glmFit)
varImp(glmFit)
summary(resamples(list(kNN = knnFit, logit = glmFit)))

# ---- Naive Bayes and a support vector machine ----
nbFit <- naiveBayes(Purchase ~ LoyalCH + PriceDiff, data = trainSet)
nbFit
head(predict(nbFit, testSet, type = "raw"))
svmTune <- tune(svm, Purchase ~ LoyalCH + PriceDiff, data = trainSet,
                ranges = list(cost = c(0.1, 1, 10)), tunecontrol = tune.control(cross = 5))
summary(svmTune)
svmFit <- svm(Purchase ~ LoyalCH + PriceDiff, data = trainSet, cost = svmTune$best.parameters$cost)
summary(svmFit)
plot(svmFit, trainSet[1:3], LoyalCH ~ PriceDiff)

# ---- Final scoreboard ----
allFits <- list(kNN = knnFit, logit = glmFit, bayes = nbFit, svm = svmFit)
round(sapply(allFits, function(m) postResample(predict(m, testSet), testSet$Purchase)), 3)
