"""The statement's rule with SciPy's k-d tree. Names must be distinct and sorted."""
import sys

import numpy
from scipy.spatial import KDTree

BLOCK = 1_000_000

words = sys.stdin.buffer.read().split()
count = int(words[0])
names = numpy.array(words[1::4])
a, b, c = (numpy.array(words[column::4]).astype(int) for column in (2, 3, 4))
# With the marks doubled, every axis has the total's margin of 10.
index = KDTree(numpy.stack([2 * a, 2 * b, 2 * c, a + b + c], axis=1), leafsize=16)

if sys.argv[1:] == ["--count"]:
    print((index.count_neighbors(index, r=10, p=numpy.inf) - count) // 2)
    sys.exit()

keys = index.query_pairs(r=10, p=numpy.inf, output_type="ndarray") @ [count, 1]
keys.sort()
width = names.itemsize
letters = names.view(numpy.uint8).reshape(count, width)
firsts, seconds = (numpy.insert(letters, width, ord(end), axis=1) for end in " \n")
for start in range(0, len(keys), BLOCK):
    block = keys[start : start + BLOCK]
    lines = numpy.hstack([firsts.take(block // count, 0), seconds.take(block % count, 0)])
    sys.stdout.buffer.write(lines.tobytes().replace(b"\0", b""))
