#!/usr/bin/env bash
# Fills in recordings, such as those of tests/data/release-258bc29, with the statuses and the output of a release.
set -euo pipefail

program=$(realpath "${1:?usage: record-release.sh PLYTREE RECORDING...}")
shift
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

# Sentences and a search's effort are not promised, and would only make a recording long and unsteady.
shorten() {
  sed -E 's/"(why|text|estimate|error)":"([^"\\]|\\.)*"/"\1":"…"/g; s/"(nodes|seconds|peer_seconds)":[0-9][0-9.e-]*/"\1":0/g'
}

record() {
  local line words=() terms='' status
  while IFS= read -r line; do
    case $line in
      '$ '*)
        mapfile -t words < <(xargs printf '%s\n' <<<"${line:2}")
        : >"$scratch/in"
        ;;
      '<'*) printf '%s\n' "${line:2}" >>"$scratch/in" ;;
      '= '*)
        terms=${line#= * } status=0
        env -u DISPLAY NO_COLOR=1 "$program" "${words[@]}" <"$scratch/in" >"$scratch/out" 2>/dev/null || status=$?
        echo "= $status $terms"
        [[ $terms == holds || $terms == refused ]] || shorten <"$scratch/out" | sed 's/^/> /; s/^> $/>/'
        continue
        ;;
      '>'*) [[ $terms == holds ]] || continue ;;
    esac
    printf '%s\n' "$line"
  done
}

for recording in "$@"; do
  folder=$(dirname "$recording")
  (cd "$folder" && record) <"$recording" >"$scratch/new"
  cp "$scratch/new" "$recording"
done
