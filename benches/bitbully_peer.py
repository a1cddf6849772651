"""BitBully as a peer of the Connect Four benchmark: --peer "python benches/bitbully_peer.py [BOOK]"."""

import sys

import bitbully


def main() -> None:
    solver = bitbully.BitBully(opening_book=sys.argv[1] if sys.argv[1:] else None)
    for moves in map(str.strip, sys.stdin):
        print(moves, solver.mtdf(bitbully.Board([int(column) - 1 for column in moves])), flush=True)


if __name__ == "__main__":
    main()
