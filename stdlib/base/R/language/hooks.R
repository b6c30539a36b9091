.hooks <- new.env()

getHook <- function(hookName) .hooks[[hookName]] %||% list()

setHook <- function(hookName, value, action = c("append", "prepend", "replace")) {
  hooks <- getHook(hookName)
  hooks <- switch(match.arg(action), append = c(hooks, value), prepend = c(value, hooks),
                  replace = c(list(), value))
  assign(hookName, hooks, .hooks)
  invisible()
}

packageEvent <- function(pkgname, event = c("onLoad", "attach", "detach", "onUnload")) {
  paste("UserHook", pkgname, match.arg(event), sep = "::")
}

.runPackageHooks <- function(package, event) {
  for (hook in getHook(packageEvent(package, event))) hook(package, "")
}
