"""Starting and stopping `skiff`."""

import atexit
import os
import re
import secrets
import subprocess
import sys
import threading
from collections.abc import Mapping, Sequence
from typing import TypeAlias

from .binary import find_binary
from .results import ScriptError, ScriptOutput, SkiffError

_Scalar: TypeAlias = str | int | os.PathLike[str]
FlagValue: TypeAlias = _Scalar | bool | Sequence[_Scalar] | None
Environment: TypeAlias = Mapping[str, str] | None

# Skiff takes up to 20 seconds to save cookies and storage.
_STOP_SECONDS = 25


def _to_arguments(flags: Mapping[str, FlagValue]) -> list[str]:
    arguments = []
    for name, value in flags.items():
        flag = "--" + name.replace("_", "-")
        if value is True:
            arguments.append(flag)
        elif value is not None and value is not False:
            items = [value] if isinstance(value, (str, int, float, os.PathLike)) else value
            arguments += [f"{flag}={os.fspath(item) if isinstance(item, os.PathLike) else item}" for item in items]
    return arguments


class Process:
    """A `skiff` that ends with this process, however that ends."""

    def __init__(self, command: Sequence[str], flags: Mapping[str, FlagValue], env: Environment) -> None:
        self._child = subprocess.Popen(
            [find_binary(), *command, *_to_arguments({**flags, "exit_with": os.getpid()})],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env={**os.environ, **(env or {})},
            # Ctrl-C is for the caller, who may mean to interrupt only one call.
            start_new_session=True,
        )
        self.pid = self._child.pid
        atexit.register(self.stop)

    def stop(self) -> None:
        """Returns once it has saved its files and ended."""
        atexit.unregister(self.stop)
        self._child.terminate()
        try:
            self._child.wait(_STOP_SECONDS)
        except subprocess.TimeoutExpired:
            self._child.kill()
            self._child.wait()


class ScriptProcess(Process):
    def __init__(self, flags: Mapping[str, FlagValue], env: Environment) -> None:
        super().__init__(["run", "-"], flags, env)

    def run(self, source: str) -> ScriptOutput:
        with self._child:
            try:
                stdout, stderr = (part.decode(errors="replace") for part in self._child.communicate(source.encode()))
            finally:
                self.stop()
        if self._child.returncode != 0:
            raise ScriptError(stderr.strip() or f"skiff ended with status {self._child.returncode}", stdout)
        return ScriptOutput(stdout, stderr)


class ServerProcess(Process):
    """Listens on a free port, under a token that keeps the machine's other users out."""

    def __init__(self, command: str, flags: Mapping[str, FlagValue], env: Environment) -> None:
        others = {"port": 0, **flags}
        self.token = str(others.pop("token", None) or secrets.token_hex(16))
        self._log: list[str] = []
        self._address: str | None = None
        self._has_spoken = threading.Event()
        super().__init__([command], others, {**(env or {}), "SKIFF_TOKEN": self.token})
        threading.Thread(target=self._read_log, daemon=True).start()

    def wait_for_address(self) -> str:
        try:
            self._has_spoken.wait()
            if self._address is None:
                raise SkiffError("".join(self._log).strip() or "skiff ended as it started")
        except BaseException:
            self.stop()
            raise
        return self._address

    def _read_log(self) -> None:
        with self._child:
            for raw in self._child.stderr or ():
                line = raw.decode(errors="replace")
                if self._address is None and (found := re.search(r" server listening on (\S+)", line)):
                    self._address = found[1]
                    self._has_spoken.set()
                else:
                    self._log.append(line)
                if self._address is not None:
                    self._pass_log_on()
        self._has_spoken.set()

    def _pass_log_on(self) -> None:
        text, self._log = "".join(self._log), []
        try:
            sys.stderr.write(text)
        except (AttributeError, OSError, ValueError):
            pass  # With no standard error, the pipe must still be emptied.
