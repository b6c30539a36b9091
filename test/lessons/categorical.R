# Pictures of tables
he <- margin.table(HairEyeColor, c(1, 2))
he
mosaicplot(he, color = TRUE, main = "Hair and eyes")
mosaicplot(he, shade = TRUE, las = 1)
round(chisq.test(he)$residuals, 2)
assocplot(he)
mosaicplot(~ Class + Survived, data = Titanic, color = c("grey", "green"))
adm <- UCBAdmissions[, , "A"]
adm
fourfoldplot(adm)
am <- factor(mtcars$am, labels = c("auto", "manual"))
plot(am)
sp <- spineplot(am ~ mtcars$wt, breaks = 1:6)
sp
cdplot(am ~ mtcars$wt)
plot(factor(mtcars$cyl), am)
plot(table(discoveries), lwd = 4)
table(discoveries)
with(warpbreaks, {
  interaction.plot(tension, wool, breaks, type = "b", pch = 1:2)
  tapply(breaks, list(wool, tension), mean)
})
plot.design(breaks ~ ., data = warpbreaks)
prop.table(he, 1)
