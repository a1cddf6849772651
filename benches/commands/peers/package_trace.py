"""Traces a file of nested lists with the package. It prints the value, and how many leaves it read."""

import json
import sys

import plytree

with open(sys.argv[1]) as file:
    trace = plytree.trace(json.load(file))
print([trace.value, len(trace.read or [])])
