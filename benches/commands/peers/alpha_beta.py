"""A plain alpha-beta on a file of nested lists. It prints the value, and how many leaves it read."""

import json
import math
import sys

Tree = int | list["Tree"]
leaves_read = 0


def alpha_beta(tree: Tree, alpha: float, beta: float, is_max: bool) -> float:
    global leaves_read
    if isinstance(tree, int):
        leaves_read += 1
        return tree
    best = -math.inf if is_max else math.inf
    for child in tree:
        value = alpha_beta(child, alpha, beta, not is_max)
        if is_max:
            best = max(best, value)
            alpha = max(alpha, best)
        else:
            best = min(best, value)
            beta = min(beta, best)
        if alpha >= beta:
            break
    return best


with open(sys.argv[1]) as file:
    print([alpha_beta(json.load(file), -math.inf, math.inf, True), leaves_read])
