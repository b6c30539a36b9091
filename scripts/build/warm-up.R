# Runs the example tutorials, so that V8's code cache holds ready compiled what scripts commonly use.
scripts <- normalizePath(list.files("examples", "^base-.*[.]R$", full.names = TRUE))
invisible(file.copy("examples/data", tempdir(), recursive = TRUE))
svg(tempfile())
local(for (script in scripts) {
  setwd(tempdir())
  suppressWarnings(suppressMessages(source(script, print.eval = TRUE)))
})
graphics.off()
