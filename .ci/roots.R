# Checks a root with ape: roots.R UNROOTED ROOTED [OUTGROUP...]. With no
# outgroup, the root must be the midpoint.
library(ape)
given <- commandArgs(TRUE)
plain <- read.tree(text = readLines(given[1]))
ours <- read.tree(text = readLines(given[2]))
outgroup <- given[-(1:2)]
names <- plain$tip.label
paths <- cophenetic(plain)
near <- function(a, b) all(abs(a - b) <= 1e-9 * max(paths))
stopifnot(is.rooted(ours), near(cophenetic(ours)[names, names], paths))

halves <- which(ours$edge[, 1] == length(names) + 1)
below <- function(node) if (node <= length(names)) ours$tip.label[node] else extract.clade(ours, node)$tip.label
sides <- lapply(ours$edge[halves, 2], below)
if (length(outgroup) > 0) {
  stopifnot(is.monophyletic(plain, outgroup), any(sapply(sides, setequal, outgroup)))
  stopifnot(near(diff(ours$edge.length[halves]), 0))
} else {
  depths <- setNames(node.depth.edgelength(ours)[seq_along(names)], ours$tip.label)
  stopifnot(near(sapply(sides, function(side) max(depths[side])), max(paths) / 2))
}
