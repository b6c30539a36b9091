# `finish` makes the reader's result from the list of what the callback gave for each chunk.
.callbackKind <- function(finish, canStop = FALSE) {
  list(new = function(callback) {
    structure(list(receive = callback, finish = finish, canStop = canStop), class = "ChunkCallback")
  })
}

SideEffectChunkCallback <- .callbackKind(function(results) invisible(), canStop = TRUE)

DataFrameCallback <- .callbackKind(function(results) do.call(rbind, results))

ListCallback <- .callbackKind(identity)

AccumulateCallback <- list(new = function(callback, acc = NULL) {
  .callbackKind(function(results) acc)$new(function(chunk, position) acc <<- callback(chunk, position, acc))
})

.inChunks <- function(read) {
  function(file, callback, chunk_size = 10000, ...) {
    if (is.function(callback)) callback <- SideEffectChunkCallback$new(callback)
    whole <- read(file, ...)
    results <- list()
    for (rows in split(seq_len(NROW(whole)), (seq_len(NROW(whole)) - 1) %/% chunk_size)) {
      result <- callback$receive(if (is.data.frame(whole)) whole[rows, ] else whole[rows], rows[1])
      if (callback$canStop && isFALSE(result)) break
      results[length(results) + 1] <- list(result)
    }
    callback$finish(results)
  }
}

read_lines_chunked <- .inChunks(read_lines)
read_csv_chunked <- .inChunks(read_csv)
read_csv2_chunked <- .inChunks(read_csv2)
read_tsv_chunked <- .inChunks(read_tsv)
read_delim_chunked <- .inChunks(read_delim)
