"""BitBully as a peer of the Connect Four benchmark: --peer "python benches/bitbully_peer.py [--book]"."""

import sys

import bitbully


def main() -> None:
    solver = bitbully.BitBully(opening_book="12-ply-dist" if "--book" in sys.argv else None)
    for moves in map(str.strip, sys.stdin):
        print(moves, solver.mtdf(bitbully.Board([int(column) - 1 for column in moves])), flush=True)


if __name__ == "__main__":
    main()
