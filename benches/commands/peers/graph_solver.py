"""Solves a graph's file from its ends upwards. It prints the result for the player who begins.

It checks nothing, and counts on the file to list a node's edges before those of its children.
"""

import json
import sys

RESULTS = ["loss", "draw", "win"]

with open(sys.argv[1]) as file:
    graph = json.load(file)
movers = {node["id"]: node["to_move"] for node in graph["nodes"]}
values = {node["id"]: RESULTS.index(node.get("result", "loss")) - 1 for node in graph["nodes"]}
for edge in reversed(graph["edges"]):
    parent, child = edge["from"], edge["to"]
    values[parent] = max(values[parent], values[child] if movers[parent] == movers[child] else -values[child])
print(RESULTS[values[graph["start"]] + 1])
