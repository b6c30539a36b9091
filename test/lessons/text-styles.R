# Fonts, rotation and justification
plot(1:10, type = "n", xlab = "", ylab = "")
faces = c("plain", "bold", "italic", "bold italic")
for (f in 1:4) {
  text(2, 10 - f, faces[f], font = f)
  cat("font", f, "is", faces[f], "\n")
}
fam = c("sans", "serif", "mono")
for (i in seq_along(fam)) text(5, 10 - i, fam[i], family = fam[i])
for (a in c(0, .5, 1)) text(8, 7 + 2 * a, paste("adj", a), adj = a)
for (deg in seq(0, 315, 45)) text(3, 3, "   spin", srt = deg, adj = 0)
text(7, 3, c("below", "left", "above", "right"), pos = 1:4, offset = 1)
for (l in 0:3) mtext(paste("line", l), 1, line = l, adj = 1)
par(c("font", "font.main", "cex.main", "adj"))
# a box around a label
w = strwidth("Note")
round(w, 2)
rect(9 - w, 4.6, 9 + w, 5.4)
text(9, 5, "Note")
# slanted category names
n = sort(table(state.division))
n
x = barplot(n, xaxt = "n")
text(x, -.2, names(n), srt = 40, adj = 1, xpd = TRUE, cex = .7)
x
