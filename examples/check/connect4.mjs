// An adaptor for Connect Four. Put your own search in the place of `search`, and run:
// plytree check connect4 --depth 4 --pruning --cells 0,1,2 --from-zero --values root -- node connect4.mjs

import { stdin, stdout } from "node:process";
import { createInterface } from "node:readline";

const COLUMNS = [0, 1, 2, 3, 4, 5, 6];
const DIRECTIONS = [
  { down: 0, right: 1 },
  { down: 1, right: 0 },
  { down: 1, right: 1 },
  { down: 1, right: -1 },
];
let log = [];

// For `root`: 1000 for a win, and otherwise its lead in the middle column. The rows are from the top, with 0, 1 or 2.
function evaluate(board, root) {
  for (let row = 0; row < 6; row++) {
    for (const column of COLUMNS) {
      const disc = board[row][column];
      const isLine = ({ down, right }) => [1, 2, 3].every((n) => board[row + n * down]?.[column + n * right] === disc);
      if (disc && DIRECTIONS.some(isLine)) return disc === root ? 1000 : -1000;
    }
  }
  if (board[0].every(Boolean)) return 0;
  return board.reduce((lead, row) => lead + (row[3] === root) - (row[3] === 3 - root), 0);
}

// The value for `root`, who began the search, and the best column for `player`.
function search(board, player, root, depth, alpha, beta) {
  const estimate = evaluate(board, root);
  const columns = COLUMNS.filter((column) => !board[0][column]);
  if (depth === 0 || Math.abs(estimate) === 1000 || columns.length === 0) return { value: estimate };
  let best;
  for (const move of columns) {
    const row = board.findLast((cells) => !cells[move]);
    row[move] = player;
    const { value } = logged(move, board, 3 - player, root, depth - 1, alpha, beta);
    row[move] = 0;
    if (!best || (player === root ? value > best.value : value < best.value)) best = { value, move };
    if (player === root) alpha = Math.max(alpha, value);
    else beta = Math.min(beta, value);
    if (alpha >= beta) break;
  }
  return best;
}

// `search`, with the two events that --pruning judges.
function logged(move, board, player, root, depth, alpha, beta) {
  const moves = board[0].filter((cell) => !cell).length;
  log.push({ enter: move, player: player === root ? "max" : "min", alpha: String(alpha), beta: String(beta), moves });
  const best = search(board, player, root, depth, alpha, beta);
  log.push({ return: best.value, move: best.move });
  return best;
}

for await (const line of createInterface({ input: stdin })) {
  const question = JSON.parse(line);
  log = [];
  const best = logged(
    "root",
    question.board,
    question.to_move,
    question.root,
    question.depth ?? 42,
    -Infinity,
    Infinity,
  );
  stdout.write(JSON.stringify({ ...best, log: question.log ? log : null }) + "\n");
}
