"""Saves a CSV file as a workbook, with numbers as numbers: workbook.py FROM TO."""
import csv
import re
import sys

import openpyxl

book = openpyxl.Workbook()
with open(sys.argv[1], encoding="utf-8") as file:
    for row in csv.reader(file):
        book.active.append([float(cell) if re.fullmatch(r"\d+\.?\d*", cell) else cell or None for cell in row])
book.save(sys.argv[2])
