"""The `skiff` command. It stands outside the package, so that starting it imports none of the client."""

import os
import sys


def main() -> None:
    program = os.path.join(os.path.dirname(__file__), "skiff", "runtime", "bin", "skiff")
    os.execv(program, [program, *sys.argv[1:]])
