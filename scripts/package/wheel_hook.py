"""Puts the built program into the wheel, building it first when pip installs from source."""

import os
import platform
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# The C library of the toolchain's sysroot.
_OLDEST_SYSTEM = "manylinux_2_34"


class RuntimeHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        if not os.environ.get("SKIFF_RUNTIME_IS_READY"):
            subprocess.run([root / "dev", "package", "runtime"], check=True)
        build_data["force_include"][str(root / "build" / "runtime")] = "skiff/runtime"
        build_data["pure_python"] = False
        build_data["tag"] = f"py3-none-{_OLDEST_SYSTEM}_{platform.machine()}"
