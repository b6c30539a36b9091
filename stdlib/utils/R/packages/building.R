# Turning a source package into an installed one.

.buildPackage <- function(source, target) {
  description <- .sourceDescription(source)
  for (part in c("R", "data", "Meta")) dir.create(file.path(target, part), recursive = TRUE)
  file.copy(list.files(file.path(source, "inst"), full.names = TRUE), target, recursive = TRUE)
  kept <- list.files(source, "^(DESCRIPTION|NAMESPACE|LICEN[CS]E|NEWS|NEWS.md)$", full.names = TRUE)
  file.copy(c(kept, Filter(dir.exists, file.path(source, c("R", "tools")))), target, recursive = TRUE)
  code <- .collatedFiles(source, description)
  for (path in file.path(target, "R", code)) {
    if (identical(description$Encoding, "latin1")) writeLines(iconv(readLines(path), "latin1", "UTF-8"), path)
    parse(path, keep.source = FALSE)
  }
  namespace <- file.path(source, "NAMESPACE")
  directives <- if (file.exists(namespace)) .directives(parse(namespace)) else list(exportPattern = "^[^.]")
  depends <- names(.requirements(description$Depends))
  imports <- unlist(directives[names(directives) == "import"])
  facts <- list(
    description = description, depends = depends, code = code, directives = directives,
    imports = unique(as.character(c(depends, imports[!grepl("except", names(imports))]))),
    data = .saveDataSets(file.path(source, "data"), file.path(target, "data"))
  )
  saveRDS(facts, file.path(target, "Meta", "rivet.rds"))
}

.collatedFiles <- function(source, description) {
  files <- sort(list.files(file.path(source, "R"), "[.][RrSsq]$"), method = "radix")
  order <- description[["Collate.unix"]] %||% description[["Collate"]]
  if (is.null(order)) files else intersect(scan(text = order, what = "", quiet = TRUE), files)
}

# The words of each directive of a NAMESPACE file, named by its kind.
.directives <- function(calls) {
  read <- function(call) {
    kind <- as.character(call[[1L]])
    parts <- as.list(call)[-1L]
    if (kind == "{") return(.directives(parts))
    if (kind == "if") return(.directives(if (eval(parts[[1L]], globalenv())) parts[2L] else parts[-(1:2)]))
    words <- vapply(parts, function(part) if (is.call(part)) deparse1(part) else as.character(part), "")
    structure(list(words), names = kind)
  }
  do.call(c, lapply(calls, read))
}

# Saves each file of data/ as .rda, and gives the names that each holds.
.saveDataSets <- function(source, target) {
  topics <- list()
  pattern <- "[.](rda|rdata|r|csv|tab|txt)([.](gz|bz2|xz))?$"
  for (path in list.files(source, pattern, full.names = TRUE, ignore.case = TRUE)) {
    topic <- sub(pattern, "", basename(path), ignore.case = TRUE)
    objects <- new.env(parent = globalenv())
    switch(tolower(sub(paste0("^.*", pattern), "\\1", path, ignore.case = TRUE)),
      rda = ,
      rdata = load(path, objects),
      r = sys.source(path, objects, chdir = TRUE),
      csv = assign(topic, read.table(path, header = TRUE, sep = ";", as.is = FALSE), objects),
      assign(topic, read.table(path, header = TRUE, as.is = FALSE), objects)
    )
    topics[[topic]] <- ls(objects)
    save(list = ls(objects), envir = objects, file = file.path(target, paste0(topic, ".rda")))
  }
  topics
}
