"""An adaptor for `plytree check tree -- python3 tree.py`. Put your own search in the place of `search`."""

import json
import math
import sys
from typing import Any


def search(node: dict[str, Any], is_max: bool, alpha: float, beta: float, read: list[int]) -> float:
    """The node's value for MAX. Each leaf that it looks at goes into `read`."""
    if "leaf" in node:
        read.append(node["leaf"])
        return float(node["value"])
    best = -math.inf if is_max else math.inf
    for child in node["children"]:
        value = search(child, not is_max, alpha, beta, read)
        if is_max:
            best = max(best, value)
            alpha = max(alpha, best)
        else:
            best = min(best, value)
            beta = min(beta, best)
        if alpha >= beta:
            break
    return best


def main() -> None:
    for line in sys.stdin:
        question = json.loads(line)
        read: list[int] = []
        value = search(question["tree"], question["to_move"] == "max", -math.inf, math.inf, read)
        print(json.dumps({"value": value, "read": read}), flush=True)


if __name__ == "__main__":
    main()
