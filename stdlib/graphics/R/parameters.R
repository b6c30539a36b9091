# par(). A device's `plotting` is one list: the graphical parameters by their own names, and then
#   grid, figure    the layout, and which of its figures is current
#   outerIn, marginsIn, figureIn, plotIn    the parameter that each region was last given by
#   line            the height of a line of margin, in points
#   innerBox, figureBox, plotBox, clipBox    regions as c(left, right, bottom, top), in points
#   started         whether plot.new() has been called
#   deviceFamily    the font that `family = ""` stands for

.defaultParameters <- list(
  xlog = FALSE, ylog = FALSE, adj = 0.5, ann = TRUE, ask = FALSE, bg = "transparent", bty = "o", cex = 1,
  cex.axis = 1, cex.lab = 1, cex.main = 1.2, cex.sub = 1, cin = c(0, 0), col = "black", col.axis = "black",
  col.lab = "black", col.main = "black", col.sub = "black", cra = c(0, 0), crt = 0, csi = 0, cxy = c(0, 0),
  din = c(0, 0), err = 0L, family = "", fg = "black", fig = c(0, 1, 0, 1), fin = c(0, 0), font = 1L,
  font.axis = 1L, font.lab = 1L, font.main = 2L, font.sub = 1L, lab = c(5L, 5L, 7L), las = 0L, lend = "round",
  lheight = 1, ljoin = "round", lmitre = 10, lty = "solid", lwd = 1, mai = c(0, 0, 0, 0),
  mar = c(5.1, 4.1, 4.1, 2.1), mex = 1, mfcol = c(1L, 1L), mfg = c(1L, 1L, 1L, 1L), mfrow = c(1L, 1L),
  mgp = c(3, 1, 0), mkh = 0.001, new = FALSE, oma = c(0, 0, 0, 0), omd = c(0, 1, 0, 1), omi = c(0, 0, 0, 0),
  page = TRUE, pch = 1L, pin = c(0, 0), plt = c(0, 1, 0, 1), ps = 12L, pty = "m", smo = 1, srt = 0,
  tck = NA_real_, tcl = -0.5, usr = c(0, 1, 0, 1), xaxp = c(0, 1, 5), xaxs = "r", xaxt = "s", xpd = FALSE,
  yaxp = c(0, 1, 5), yaxs = "r", yaxt = "s", ylbias = 0.2
)

.Pars <- names(.defaultParameters)

.parameterChoices <- list(
  lty = c("blank", "solid", "dashed", "dotted", "dotdash", "longdash", "twodash"),
  lend = c("round", "butt", "square"),
  ljoin = c("round", "mitre", "bevel")
)

.initialPlotting <- function() {
  device <- .deviceState()
  state <- c(.defaultParameters, list(
    grid = .regularGrid(c(1L, 1L), TRUE), figure = 1L, outerIn = "oma", marginsIn = "mar", figureIn = "grid",
    plotIn = "mar", line = 0, innerBox = NULL, figureBox = NULL, plotBox = NULL, clipBox = NULL,
    started = FALSE, deviceFamily = device$family
  ))
  character <- c(0.9, 1.2) * device$pointsize
  state[c("din", "ps", "cin", "cra", "bg", "fg", "col")] <- list(
    device$size, as.integer(device$pointsize), character / 72, character * device$resolution / 72,
    device$bg, device$fg, device$fg
  )
  .arrange(state)
}

.restorePlotting <- function(state) {
  state$din <- .deviceState()$size
  .keep(.arrange(state))
}

.checkedParameter <- function(name, value) {
  invalid <- function() stop(sprintf("invalid value specified for graphical parameter \"%s\"", name),
                             call. = FALSE)
  default <- .defaultParameters[[name]]
  if (length(value) != length(default) && !(name == "mfg" && length(value) == 2L)) {
    stop(sprintf("graphical parameter \"%s\" has the wrong length", name), call. = FALSE)
  }
  if (name %in% c("bg", "fg") || startsWith(name, "col")) return(.colourName(value))
  if (name %in% names(.parameterChoices) && is.numeric(value)) {
    return(.parameterChoices[[name]][if (value > 6) (value - 1) %% 6 + 2 else value + 1])
  }
  if (name == "pch" && is.character(value)) return(value)
  if (is.character(default) != is.character(value)) invalid()
  value <- as.vector(value, typeof(default))
  if (anyNA(value) && !(name %in% c("xpd", "tck", "tcl", "pch"))) invalid()
  valid <- switch(name,
    mar = , mai = , oma = , omi = , pin = , fin = all(value >= 0),
    cex = , mex = , mfrow = , mfcol = , mfg = , font = all(value > 0),
    las = value %in% 0:3,
    usr = all(is.finite(value)) && value[1L] != value[2L] && value[3L] != value[4L],
    fig = value[1L] < value[2L] && value[3L] < value[4L] && all(value > -1e-9 & value < 1 + 1e-9),
    TRUE
  )
  if (valid) value else invalid()
}

.setParameter <- function(state, name, value) {
  value <- .checkedParameter(name, value)
  state[[name]] <- value
  givenBy <- function(region) .arrange(replace(state, region, name))
  switch(name,
    mar = , mai = .arrange(replace(state, c("marginsIn", "plotIn"), list(name, "mar"))),
    oma = , omi = , omd = .arrange(replace(state, c("outerIn", "figure"), list(name, state$grid$count))),
    plt = , pin = givenBy("plotIn"),
    fig = , fin = {
      state[c("grid", "figure")] <- list(.regularGrid(c(1L, 1L), TRUE), 1L)
      givenBy("figureIn")
    },
    pty = replace(state, "plotIn", "mar"),
    mex = .arrange(state),
    mfrow = , mfcol = .useGrid(state, .regularGrid(value, name == "mfrow")),
    mfg = .selectFigure(state, value),
    fg = replace(state, "col", value),
    bg = replace(state, "new", FALSE),
    new = replace(state, "new", value && state$started),
    tck = replace(state, "tcl", if (is.na(value)) state$tcl %|NA|% -0.5 else NA_real_),
    tcl = replace(state, "tck", if (is.na(value)) state$tck %|NA|% -0.01 else NA_real_),
    usr = .placeTicks(state),
    state
  )
}

`%|NA|%` <- function(value, otherwise) if (!length(value) || is.na(value[1L])) otherwise else value
