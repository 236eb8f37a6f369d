"""Runs `skiff batch` over some rows, taking its turns at hosts from a TurnKeeper."""

import json
import socket
import subprocess
import tempfile
import uuid
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any

from .binary import find_binary

Record = dict[str, Any]
# Calls the TurnKeeper's method of that name, wherever it lives, and gives its result.
CallKeeper = Callable[..., Any]

_FINISHED = (0, 3)
_ATTEMPTS = 3


def _forward_asks(line: socket.socket, keeper: CallKeeper, name: str) -> None:
    try:
        with line.makefile("rb") as messages, suppress(ConnectionResetError):
            for message in messages:
                keeper("tell", name, [json.loads(message)])
    finally:
        keeper("leave", name)


def _forward_grants(line: socket.socket, keeper: CallKeeper, name: str) -> None:
    try:
        while (tickets := keeper("grants", name)) is not None:
            with suppress(ConnectionError):
                line.sendall(b"".join(b'{"grant":%d}\n' % ticket for ticket in tickets))
    finally:
        # A process that has lost its turns must stop.
        with suppress(OSError):
            line.shutdown(socket.SHUT_WR)


def _run_once(arguments: Sequence[str], keeper: CallKeeper) -> subprocess.CompletedProcess[str]:
    name = uuid.uuid4().hex
    keeper("join", name)
    ours, theirs = socket.socketpair()
    with ours, ThreadPoolExecutor() as threads:
        forwarders = [threads.submit(each, ours, keeper, name) for each in (_forward_asks, _forward_grants)]
        with theirs:
            outcome = subprocess.run(
                [find_binary(), "batch", *arguments, "--turns-fd", str(theirs.fileno())],
                pass_fds=[theirs.fileno()],
                stdin=subprocess.DEVNULL,
                capture_output=True,
                encoding="utf-8",
                errors="replace",
                check=False,
            )
        for forwarder in forwarders:
            forwarder.result()
    return outcome


def run_block(
    rows: Iterable[Mapping[str, Any]], arguments: Sequence[str], script: str | None, keeper: CallKeeper
) -> list[Record]:
    """One record for each row, in the rows' order."""
    with tempfile.TemporaryDirectory(prefix="skiff-block-") as name:
        rows_file, script_file, output = (Path(name, file) for file in ("rows.jsonl", "script.js", "out.jsonl"))
        with rows_file.open("w", encoding="utf-8") as lines:
            for row in rows:
                # JSON has no NaN, which tables use for a missing value.
                plain = json.loads(json.dumps(row, default=str), parse_constant=lambda _: None)
                print(json.dumps(plain), file=lines)
        command = [str(rows_file), "--output", str(output), *arguments]
        if script is not None:
            script_file.write_text(script, encoding="utf-8")
            command += ["--script", str(script_file)]

        # A process that was killed, or that stalled until it lost its turns, resumes.
        for _ in range(_ATTEMPTS):
            outcome = _run_once(command, keeper)
            if outcome.returncode in _FINISHED:
                with output.open("rb") as records:
                    return sorted(map(json.loads, records), key=lambda record: record["row"])
        raise RuntimeError(outcome.stderr.strip() or f"skiff batch ended with {outcome.returncode}")
