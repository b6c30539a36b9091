# Under Rscript, the console is the script itself.
heights <- scan()
1.5 2
3

heights
pair <- scan(n = 2, what = "")
it's here
pair
read.table(stdin(), header = TRUE)
a b
1 2

readLines(n = 1)
neither ) code
readline("Name? ")
