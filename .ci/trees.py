"""Checks the tree on standard input with DendroPy: trees.py KIND FILE.

KIND says what FILE holds: newick, rosalind, table or phylip. Under upgma it is a
square PHYLIP matrix for SciPy to link. So it is under single and average, where
standard input is a table of clusters at several thresholds. The kind awkward
writes a table with awkward labels to FILE instead.
"""
import csv
import re
import sys

import dendropy
from scipy.cluster.hierarchy import cophenet, fcluster, linkage
from scipy.spatial.distance import squareform

AWKWARD = ["it's", "a b", "a_b", "(x)", "[y]", "p:q;r,s", '"z"', "7", "1e3", "栎", "{=}", "a\\b"]


def distances(tree):
    matrix, taxa = tree.phylogenetic_distance_matrix(), tree.taxon_namespace
    return {(a.label, b.label): matrix.distance(a, b) for a in taxa for b in taxa}


def from_newick(text):
    return distances(dendropy.Tree.get(data=text, schema="newick", preserve_underscores=True))


def from_rows(rows):
    return {(a[0].strip(), b[0].strip()): float(cell) for a in rows for b, cell in zip(rows, a[1:])}


def splits(text):
    """For each arrow of a Rosalind list, the leaves beyond it and its length."""
    arrows = {}
    for a, b, length in re.findall(r"(\d+)->(\d+):([\d.]+)", text):
        arrows.setdefault(a, {})[b] = float(length)

    def beyond(a, b):
        return sorted(leaf for c in arrows[b] if c != a for leaf in beyond(b, c)) or [b]

    return sorted((beyond(a, b), length) for a in arrows for b, length in arrows[a].items())


def write_awkward(path):
    """A caterpillar: leaf i hangs i + 1 off a spine, at place i."""
    places = range(len(AWKWARD))
    with open(path, "w", encoding="utf-8") as file:
        table = csv.writer(file)
        table.writerow(["", *AWKWARD])
        for i in places:
            table.writerow([AWKWARD[i], *(abs(i - j) + i + j + 2 if i != j else 0 for j in places)])


def linked(text, method):
    """The names in a square PHYLIP matrix, and SciPy's linkage of it."""
    rows = [line.split() for line in text.splitlines()[1:]]
    cells = squareform([[float(cell) for cell in row[1:]] for row in rows])
    return [row[0] for row in rows], linkage(cells, method)


def partition(names, clusters):
    return {frozenset(n for n, c in zip(names, clusters) if c == cluster) for cluster in set(clusters)}


def check_clusters(method, text, ours):
    names, merges = linked(text, method)
    samples, *columns = zip(*csv.reader(ours.splitlines()))
    assert len(columns) > 1
    for heading, *clusters in columns:
        threshold = float(heading.removeprefix("cluster_"))
        wanted = partition(names, fcluster(merges, threshold, "distance"))
        assert 1 < len(wanted) < len(names), f"{heading} tests nothing"
        assert partition(samples[1:], clusters) == wanted, heading


def check(kind, text, ours):
    if kind in ("single", "average"):
        check_clusters(kind, text, ours)
        return
    if kind == "rosalind":
        assert splits(ours) == splits(text) != []
        return
    if kind == "newick":
        wanted = from_newick(text)
    elif kind == "upgma":
        names, merges = linked(text, "average")
        heights = squareform(cophenet(merges))
        wanted = from_rows([[name, *row] for name, row in zip(names, heights)])
    elif kind == "table":
        wanted = from_rows([row for row in csv.reader(text.splitlines()) if row][1:])
    else:
        wanted = from_rows([line.split() for line in text.splitlines()[1:] if line.strip()])
    found = from_newick(ours)
    assert found.keys() == wanted.keys(), found.keys() ^ wanted.keys()
    slack = 1e-9 * max(wanted.values())
    assert all(abs(found[pair] - wanted[pair]) <= slack for pair in wanted)


kind, path = sys.argv[1:]
if kind == "awkward":
    write_awkward(path)
else:
    with open(path, encoding="utf-8") as file:
        check(kind, file.read(), sys.stdin.buffer.read().decode())
