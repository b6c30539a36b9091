why <- function(code) cat(tryCatch({ code; "no error" }, error = conditionMessage), "\n")
Person <- setRefClass("Person", fields = list(name = "character", age = "numeric", tags = "list"),
  methods = list(
    initialize = function(..., age = 18) { callSuper(..., age = age) },
    greet = function() { "Say hello."; cat("I am", name, "\n") },
    birthday = function() { age <<- age + 1; invisible(.self) }
  ))
p <- Person$new(name = "Ada"); p$birthday()$birthday(); p
Person$className; Person$fields()
class(p); is(p, "Person"); isVirtualClass("Person")
why(p$age <- "old")
why(p$nope)
why(p$nope <- 1)
why(Person(nope = 1))
Person$methods(shout = function() toupper(name))
Student <- setRefClass("Student", contains = "Person", fields = c(school = "character"),
  methods = list(greet = function() { callSuper(); cat("at", .self$school, "\n") }))
s <- Student(name = "Bo", school = "North"); s$greet(); s$shout(); s$field("age"); s$field("age", 3); s$age
twin <- s$copy(); twin$name <- "Cy"; c(s$name, twin$name); is(s, "Person")
Node <- setRefClass("Node", fields = c("value", "following"))
n <- Node$new(value = 1); class(n$following); n$following <- n; n$following$value
Fixed <- setRefClass("Fixed", fields = list(id = "numeric")); Fixed$lock("id"); Fixed$accessors("id")
f <- Fixed$new(id = 1); f$getId(); inherits(try(f$id <- 2, silent = TRUE), "try-error")
new("Person", name = "Di")$age

Account <- setRefClass("Account", fields = list(total = "numeric"),
                       methods = list(withdraw = function() 1, deposit = function() 2,
                                      show = function() cat("An account\n")))
Savings <- setRefClass("Savings", contains = "Account", fields = list(rate = "numeric"),
                       methods = list(withdraw = function() callSuper(), accrue = function() 3))
Account
Savings
Savings$methods()
plain <- Savings(total = 5, rate = 0.1)$export("Account")
c(class(plain), plain$total)
richer <- Savings(rate = 0.2)
richer$import(plain)
c(richer$total, richer$rate)
