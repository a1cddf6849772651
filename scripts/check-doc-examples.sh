#!/usr/bin/env bash
# Builds the library's pages, and fails if a public type or trait has no example on its own.
set -euo pipefail
cd "$(dirname "$0")/.."

pages=${CARGO_TARGET_DIR:-target}/doc/plytree
rm -rf "$pages"
RUSTDOCFLAGS="-D warnings" cargo doc --locked --package plytree --no-deps --no-default-features
types=$(grep -rl 'class="rust item-decl"' "$pages" --include 'struct.*' --include 'enum.*' --include 'trait.*')
status=0
for page in $types; do
  # The type's own text ends where the first section begins.
  if ! tr '\n' ' ' <"$page" | sed 's/.*class="rust item-decl"//; s/class="[a-z -]*section-header".*//' | grep -q rust-example; then
    echo "no example: ${page#"$pages"/}"
    status=1
  fi
done
exit $status
