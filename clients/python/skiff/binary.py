"""Where the `skiff` program is."""

import os
import shutil
from pathlib import Path

_BUNDLED = Path(__file__).parent / "runtime" / "bin" / "skiff"


def find_binary() -> Path:
    """The program that $SKIFF_BINARY names, or else the one in this package, or else the one on PATH."""
    if chosen := os.environ.get("SKIFF_BINARY"):
        if found := shutil.which(chosen):
            return Path(found).absolute()
        raise FileNotFoundError(f"SKIFF_BINARY is {chosen}, which is not a program")
    if _BUNDLED.is_file():
        return _BUNDLED
    if found := shutil.which("skiff"):
        return Path(found).absolute()
    raise FileNotFoundError("skiff is not on PATH; install it, or name it in SKIFF_BINARY")
