#!/usr/bin/env bash
# Prints the processor share and the peak memory of a window that is left alone. Linux; needs Xvfb.
set -euo pipefail
cd "$(dirname "$0")/.."

if [ -z "${PLYTREE_IN_XVFB:-}" ]; then
  cargo build --quiet --release
  PLYTREE_IN_XVFB=1 exec xvfb-run -a -s "-screen 0 1400x900x24" scripts/measure-idle.sh
fi

seconds=20
data=$(mktemp -d)
XDG_DATA_HOME=$data LIBGL_ALWAYS_SOFTWARE=1 target/release/plytree play tictactoe &
pid=$!
trap 'kill "$pid"; rm -r "$data"' EXIT

ticks() { awk '{ print $14 + $15 }' "/proc/$pid/stat"; }
sleep 3
before=$(ticks)
sleep "$seconds"
awk -v used="$(($(ticks) - before))" -v all="$(($(getconf CLK_TCK) * seconds))" \
  '/VmHWM/ { printf "%.2f%% of a core, %.0f MiB at the peak\n", 100 * used / all, $2 / 1024 }' "/proc/$pid/status"
