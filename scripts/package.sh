#!/usr/bin/env bash
# Builds this system's release archive in target/: the program, its manual, man page, completions and licences.
# Usage: scripts/package.sh NAME [PROFILE]. It needs Rust and Node.js.
set -euo pipefail
cd "$(dirname "$0")/.."
name=plytree-${1:?give a name for the system, such as linux-x86_64}
profile=${2:-release}
target=${CARGO_TARGET_DIR:-target}
folder=$target/$name

cargo build --locked --profile "$profile" --package plytree
program=$target/$profile/plytree
[ "$profile" != dev ] || program=$target/debug/plytree
[ ! -f "$program.exe" ] || program=$program.exe
# A build that cannot solve tic-tac-toe is not handed on.
"$program" solve tictactoe --json | grep -q '^{"to_move":"X","result":"draw"'
if [[ $program == *.exe ]] && grep -qi 'vcruntime140.*\.dll' "$program"; then
  echo "The C runtime is not linked in. RUSTFLAGS, if it is set, overrides .cargo/config.toml." >&2
  exit 1
fi

rm -rf "$folder"
mkdir -p "$folder/completions"
cp -R "$program" README.md CHANGELOG.md LICENSE crates/draw/assets/OFL.txt docs "$folder"
node scripts/notices.mjs --target "$(rustc --print host-tuple)" >"$folder/LICENSE-THIRD-PARTY.txt"
mkdir "$folder/examples"
cp -R examples/check examples/log examples/hexapawn.* examples/tour.ipynb "$folder/examples"
"$program" man >"$folder/plytree.1"
for shell in bash zsh fish powershell; do
  "$program" completions "$shell" >"$folder/completions/plytree.$shell"
done

cd "$target"
case $program in
  *.exe) 7z a "$name.zip" "$name" ;;
  *) tar -czf "$name.tar.gz" "$name" ;;
esac
