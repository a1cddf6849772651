#!/usr/bin/env bash
# Fuzzes parsers: scripts/fuzz.sh [SECONDS] [TARGET...]. It needs cargo-fuzz and a C++ compiler.
set -euo pipefail
cd "$(dirname "$0")/.."
seconds=${1:-600}
targets=("${@:2}")
[ ${#targets[@]} -gt 0 ] || mapfile -t targets < <(cargo fuzz list)

for target in "${targets[@]}"; do
  seeds=fuzz/seeds/$target
  [ -d "$seeds" ] || seeds=tests/data
  mkdir -p "fuzz/corpus/$target"
  # The parsers have no unsafe code, and without a sanitizer stable Rust will do.
  cargo fuzz run --sanitizer none "$target" "fuzz/corpus/$target" "$seeds" -- \
    -max_total_time="$seconds" -max_len=2048 -timeout=10 -rss_limit_mb=512
done
