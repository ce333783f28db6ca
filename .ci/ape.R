# Checks the tree on standard input against ape: ape.R METHOD KIND FILE.
# KIND says what FILE holds. The two are compared by every leaf-to-leaf path.
library(ape)
given <- commandArgs(TRUE)
file <- given[3]

read_phylip <- function(file) {
  lines <- readLines(file)
  size <- as.integer(lines[1])
  starts <- grepl("^\\S", lines[-1])
  rows <- tapply(lines[-1], cumsum(starts), paste, collapse = " ")
  width <- if (given[2] == "strict") 10 else regexpr("\\s|$", rows) - 1
  cells <- matrix(0, size, size, dimnames = rep(list(trimws(substr(rows, 1, width))), 2))
  rests <- substring(rows, width + 1)
  for (i in 2:size) cells[i, 1:(i - 1)] <- scan(text = rests[i], quiet = TRUE)[1:(i - 1)]
  cells
}

cells <- switch(given[2],
  csv = read.csv(file, row.names = 1, check.names = FALSE, strip.white = TRUE),
  tsv = read.delim(file, row.names = 1, check.names = FALSE),
  read_phylip(file)
)
distances <- as.dist(as.matrix(cells) + 0)
theirs <- if (given[1] == "nj") nj(distances) else fastme.bal(distances, nni = TRUE, spr = FALSE)
theirs$edge.length <- pmax(0, theirs$edge.length)
ours <- read.tree(text = readLines("stdin"))
ours$tip.label <- gsub("'", "", ours$tip.label)
names <- labels(distances)
stopifnot(setequal(ours$tip.label, names))
gap <- max(abs(cophenetic(ours)[names, names] - cophenetic(theirs)[names, names]))
cat("largest difference:", gap, "\n")
stopifnot(gap <= 1e-6 * max(distances))
