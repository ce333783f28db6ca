"""Checks the tree on standard input with DendroPy: trees.py KIND FILE.

KIND says what FILE holds: newick, rosalind, table or phylip. Under upgma it is a
square PHYLIP matrix for SciPy to link. The kind awkward writes a table with
awkward labels to FILE instead.
"""
import csv
import re
import sys

import dendropy
from scipy.cluster.hierarchy import cophenet, linkage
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


def check(kind, text, ours):
    if kind == "rosalind":
        assert splits(ours) == splits(text) != []
        return
    if kind == "newick":
        wanted = from_newick(text)
    elif kind == "upgma":
        rows = [line.split() for line in text.splitlines()[1:]]
        cells = squareform([[float(cell) for cell in row[1:]] for row in rows])
        heights = squareform(cophenet(linkage(cells, "average")))
        wanted = from_rows([[row[0], *own] for row, own in zip(rows, heights)])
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
