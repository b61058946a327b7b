# Fit ashr to each history in one CSV file, and write the fitted mixtures and the times to another.
suppressMessages(library(ashr))
files <- commandArgs(trailingOnly = TRUE)
settings <- list(
  "default" = list(mode = 0, alpha = 0),
  "fitted mode" = list(mode = "estimate", alpha = 0),
  "scaled by SE" = list(mode = "estimate", alpha = 1)
)
invisible(ash(rnorm(50), rep(1, 50)))  # the first call loads the solver

fit <- function(history, peer) {
  arguments <- c(list(history$y, history$se, outputlevel = "fitted_g"), settings[[peer]])
  began <- Sys.time()
  g <- do.call(ash, arguments)$fitted_g
  seconds <- as.numeric(Sys.time() - began, units = "secs")
  alpha <- settings[[peer]]$alpha
  data.frame(trial = history$trial[1], peer, seconds, alpha, weight = g$pi, low = g$a, high = g$b)
}
rows <- read.csv(files[1])
fits <- lapply(split(rows, rows$trial), function(h) do.call(rbind, lapply(names(settings), fit, history = h)))
write.csv(do.call(rbind, fits), files[2], row.names = FALSE)
