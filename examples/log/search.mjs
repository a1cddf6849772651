// Writes a log of its search: `node search.mjs | plytree check --log -`. Copy `logged`, and call it in your search.

import { stdout } from "node:process";

// JSON has no Infinity, so the numbers go as strings. Negamax leaves out `player`.
function logged(label, isMax, alpha, beta, moves, run) {
  const write = (event) => stdout.write(JSON.stringify(event) + "\n");
  write({ enter: label, player: isMax ? "max" : "min", alpha: String(alpha), beta: String(beta), moves });
  const value = run();
  write({ return: String(value) });
  return value;
}

// A tree is a number, or a list of trees.
function search(tree, label, isMax, alpha, beta) {
  return logged(label, isMax, alpha, beta, tree.length ?? 0, () => {
    if (!Array.isArray(tree)) return tree;
    let best = isMax ? -Infinity : Infinity;
    for (const [index, child] of tree.entries()) {
      const value = search(child, "abc"[index], !isMax, alpha, beta);
      best = isMax ? Math.max(best, value) : Math.min(best, value);
      if (isMax) alpha = Math.max(alpha, best);
      else beta = Math.min(beta, best);
      if (alpha >= beta) break;
    }
    return best;
  });
}

search(JSON.parse("[[3,12,8],[2,4,6],[14,5,2]]"), "root", true, -Infinity, Infinity);
