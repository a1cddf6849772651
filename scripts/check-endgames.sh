#!/usr/bin/env bash
# Checks plytree against David W. Aha's Tic-Tac-Toe Endgame data set (UCI, CC BY 4.0):
# every row must be a finished game, won by X exactly where it is labelled positive.
set -euo pipefail

data=${1:?usage: check-endgames.sh PATH/TO/tic-tac-toe.data}
cargo run --quiet --release --manifest-path "$(dirname "$0")/../Cargo.toml" -- solve tictactoe --batch --file "$data" |
  awk -F '[:,]' '
    NR == FNR { positive[FNR] = /positive/; rows += /positive|negative/; next }
    { agreeing += /"moves":\[\]/ && positive[$2] == /"to_move":"O","result":"loss"/ }
    END { print agreeing + 0, "of", rows, "rows agree"; exit agreeing != rows || rows == 0 }
  ' "$data" -
