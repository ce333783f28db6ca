"""The best matching of two equal sides, by POT's network simplex.

Takes CSV with the columns name, a, b, c and side, where side is 0 or 1.
Prints the number of pairs and the sum of their gaps.
"""
import sys

import numpy
import ot

table = numpy.loadtxt(sys.stdin, delimiter=",", skiprows=1, usecols=(1, 2, 3, 4))
marks, is_case = table[:, :3], table[:, 3] == 1
gaps = ot.dist(marks[is_case], marks[~is_case], metric="cityblock")
units = numpy.ones(len(gaps))
# By default, POT gives up after 100,000 pivots.
total = ot.emd2(units, units, gaps, numItermax=2**31 - 1)
print(f"{len(gaps)} {total:.2f}")
