// An adaptor for `plytree check tictactoe -- node solver.mjs`. Put your own search in the place of `search`.

import { stdin, stdout } from "node:process";
import { createInterface } from "node:readline";

const LINES = ["012", "345", "678", "036", "147", "258", "048", "246"].map((line) => [...line].map(Number));

// The value for `root`, who began the search, and the best of the nine cells for `player`.
function search(cells, player, root, depth) {
  const won = LINES.find(([a, b, c]) => cells[a] && cells[a] === cells[b] && cells[b] === cells[c]);
  if (won) return { value: cells[won[0]] === root ? 10 : -10 };
  if (cells.every(Boolean)) return { value: 0 };
  if (depth === 0) return { value: LINES.filter((line) => line.every((i) => [root, ""].includes(cells[i]))).length };
  let best;
  for (let cell = 0; cell < 9; cell++) {
    if (cells[cell]) continue;
    const { value } = search(cells.with(cell, player), player === "X" ? "O" : "X", root, depth - 1);
    if (!best || (player === root ? value > best.value : value < best.value)) best = { value, cell };
  }
  return best;
}

for await (const line of createInterface({ input: stdin })) {
  const { board, to_move: player, root, depth } = JSON.parse(line);
  const { value, cell } = search(board.flat(), player, root, depth ?? 9);
  const move = cell === undefined ? null : [Math.floor(cell / 3), cell % 3];
  // The answer's value is for the player to move. Debugging lines go to standard error: console.error(...).
  stdout.write(JSON.stringify({ move, value: player === root ? value : -value }) + "\n");
}
