# Functions saved by GNU R may name one of its compiled routines. A package supplies the routine
# `C_name` as a private function `.C_name`.
.Call <- function(.NAME, ..., PACKAGE) {
  name <- deparse1(substitute(.NAME))
  routine <- if (startsWith(name, "C_")) get0(paste0(".", name), parent.frame(), mode = "function")
  if (is.null(routine)) stop(sprintf("compiled code (%s) cannot run in Rivet", name))
  routine(...)
}
