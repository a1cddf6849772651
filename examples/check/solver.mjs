// An adaptor for `plytree check tictactoe -- node solver.mjs`. Put your own solver in the place of `solve`.

import { stdin, stdout } from "node:process";
import { createInterface } from "node:readline";

const LINES = ["012", "345", "678", "036", "147", "258", "048", "246"].map((line) => [...line].map(Number));

// The value for `player`, who is to move, and the best of the nine cells.
function solve(cells, player) {
  if (LINES.some(([a, b, c]) => cells[a] && cells[a] === cells[b] && cells[b] === cells[c])) return { value: -1 };
  let best;
  for (let cell = 0; cell < 9; cell++) {
    if (cells[cell]) continue;
    const value = -solve(cells.with(cell, player), player === "X" ? "O" : "X").value;
    if (!best || value > best.value) best = { value, cell };
  }
  return best ?? { value: 0 };
}

for await (const line of createInterface({ input: stdin })) {
  const question = JSON.parse(line);
  const { value, cell } = solve(question.board.flat(), question.to_move);
  const move = cell === undefined ? null : [Math.floor(cell / 3), cell % 3];
  // Debugging lines go to standard error: console.error(...).
  stdout.write(JSON.stringify({ move, value }) + "\n");
}
