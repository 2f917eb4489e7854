"""The `graphmatch` command."""

import signal
import sys

from . import _native


def main() -> None:
    """Runs the command on this process's arguments, and exits with its status."""
    # The command has its own use for Ctrl-C, after which Python's must not follow.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(_native.run_command(["graphmatch", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
