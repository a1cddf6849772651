"""The `plytree` command."""

import signal
import sys

from . import _native


def main() -> None:
    # Python's own handler would wait until the command has ended.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(_native.main(sys.argv))


if __name__ == "__main__":
    sys.argv[0] = "plytree"
    main()
