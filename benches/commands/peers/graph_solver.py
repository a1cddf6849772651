"""A memoized search of a graph's file. It prints the result for the player who begins."""

import collections
import functools
import json
import sys

RESULTS = ["loss", "draw", "win"]

with open(sys.argv[1]) as file:
    graph = json.load(file)
nodes = {node["id"]: node for node in graph["nodes"]}
children = collections.defaultdict(list)
for edge in graph["edges"]:
    children[edge["from"]].append(edge["to"])


@functools.cache
def value(name: str) -> int:
    node = nodes[name]
    if name not in children:
        return RESULTS.index(node["result"]) - 1
    return max(value(to) if nodes[to]["to_move"] == node["to_move"] else -value(to) for to in children[name])


# The file lists each node before its children. Beginning at its end keeps the recursion shallow.
for name in reversed(nodes):
    value(name)
print(RESULTS[value(graph["start"]) + 1])
