# Progress bars, Roman numerals, other bases, versions and sizes.
for (s in 1:3) dput(capture.output({
    p = txtProgressBar(0, 3, style = s, width = 6)
    for (i in 1:3) setTxtProgressBar(p, i)
    close(p)
}))
dput(nchar(capture.output({
    p = txtProgressBar(style = 3)
    close(p)
})))
dput(as.roman(c(4, 0, 3999, 4000, 5000)))
dput(as.roman(c("xiv", "12", "z")))
as.roman(3) * 2L
format(as.roman(1:3))
as.roman(3) > 1
rep(as.roman(1), 2)
max(as.roman(1:3))
as.roman(NA)
as.hexmode(c(1, 255))
dput(as.character(as.hexmode(c(1, 255))))
format(as.octmode(8), width = 4)
as.hexmode("ff")
tryCatch(as.hexmode(1.5), error = conditionMessage)
as.hexmode(integer())
!as.hexmode(1)
dput(package_version("1.2-3"))
numeric_version(c("1.2", NA), strict = FALSE)
tryCatch(numeric_version("a"), error = conditionMessage)
tryCatch(package_version("1"), error = conditionMessage)
dput(R_system_version("4.5.3"))
numeric_version(character())
package_version("1.2.3")$minor
package_version("1.2.3")[[1, 2]]
package_version("1.2.3")[1, 1:2]
numeric_version("1.0") == numeric_version("1")
dput(format(numeric_version(c(a = "1.2", b = "10.2.3"))))
compareVersion("1.0", "1")
s <- structure(123456789, class = "object_size")
for (u in c("b", "auto", "Kb", "MB", "MiB", "B")) cat(format(s, units = u), "|")
format(s, units = "auto", standard = "SI")
format(s, units = "auto", standard = "IEC")
print(s, units = "auto")
