#!/usr/bin/env bash
# Checks each way to get plytree: `cargo install --git`, the release archive, the wheel, the sdist and the crates.
# Each program must solve a position outside the checkout, and each package must carry the licence notices.
#
# Usage: scripts/check-packages.sh [PROFILE]. PROFILE is release unless given, and dev is much quicker.
# All builds share CARGO_TARGET_DIR, or target/. It needs Rust, Node.js, Python and maturin, on Linux or macOS.
set -euo pipefail
cd "$(dirname "$0")/.."
checkout=$PWD
profile=${1:-release}
mkdir -p "${CARGO_TARGET_DIR:=target}"
CARGO_TARGET_DIR=$(realpath "$CARGO_TARGET_DIR")
export CARGO_TARGET_DIR

notices=LICENSE-THIRD-PARTY.txt
scratch=$(mktemp -d)
trap 'rm -rf "$scratch" "${checkout:?}/$notices"' EXIT

step() { printf '\n== %s\n' "$*"; }

fail() {
  echo "$*" >&2
  exit 1
}

# Nothing of the checkout or of the user's data is within the program's reach.
run() { (cd "$scratch" && HOME=$scratch XDG_DATA_HOME=$scratch "$@"); }

# Cargo takes a copy of the workspace for the checkout itself, and would reuse what it built from the other.
forget_own_crates() { cargo clean --quiet --workspace --profile "$profile"; }

# The value of Connect Four comes from the opening book, which must be built in.
check_program() {
  local answer
  answer=$(run "$1" solve tictactoe --json)
  [[ $answer == '{"to_move":"X","result":"draw"'* ]] || fail "$1 is wrong about tic-tac-toe: $answer"
  answer=$(run "$1" solve connect4 --json)
  [[ $answer == '{"to_move":"'?'","result":"win"'* ]] || fail "$1 is wrong about Connect Four: $answer"
}

# Takes the file, and then the crates that it must name.
check_notices() {
  local file=$1 crate
  shift
  grep -q 'The Inter Project Authors' "$file" || fail "$file lacks the font's licence."
  for crate in "$@"; do
    grep -q "^$crate [0-9]" "$file" || fail "$file lacks $crate."
  done
}

# Installs a wheel into a new environment of that name.
check_wheel() {
  local environment=$scratch/$1 wheel=$2
  python3 -m venv "$environment"
  run "$environment/bin/pip" install -q --disable-pip-version-check --no-index "$wheel"
  check_program "$environment/bin/plytree"
  run "$environment/bin/python" -c 'import plytree; assert plytree.solve("tictactoe").result == "draw"'
  check_notices "$environment"/lib/*/site-packages/plytree-*.dist-info/licenses/$notices nanoserde pyo3
}

step "cargo install --git, of the last commit"
forget_own_crates
(cd "$scratch" && cargo install --locked --profile "$profile" --root installed \
  --git "file://$checkout" --rev "$(git -C "$checkout" rev-parse HEAD)" plytree)
check_program "$scratch/installed/bin/plytree"

step "The release archive"
forget_own_crates
scripts/package.sh check "$profile"
tar -xzf "$CARGO_TARGET_DIR/plytree-check.tar.gz" -C "$scratch"
check_program "$scratch/plytree-check/plytree"
check_notices "$scratch/plytree-check/$notices" nanoserde miniquad

step "The wheel"
node scripts/notices.mjs --manifest-path python/Cargo.toml >"$notices"
maturin build --profile "$profile" --out "$scratch/wheel"
check_wheel from-wheel "$scratch"/wheel/*.whl

step "The sdist"
maturin sdist --out "$scratch/sdist"
tar -xzf "$scratch"/sdist/*.tar.gz -C "$scratch/sdist" --strip-components 1
check_notices "$scratch/sdist/$notices" nanoserde pyo3
forget_own_crates
(cd "$scratch/sdist" && maturin build --profile "$profile" --out "$scratch/sdist-wheel")
check_wheel from-sdist "$scratch"/sdist-wheel/*.whl
rm "$notices"

step "cargo package"
# Cargo would verify each crate against the others as they were in the last run, unless the target's path is new.
ln -s "$CARGO_TARGET_DIR" "$scratch/target"
cargo package --workspace --locked --allow-dirty --target-dir "$scratch/target"

printf '\nEvery package works.\n'
