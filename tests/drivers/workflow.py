"""For the drivers' programs that are written in Python; index.js has their contract."""

import asyncio
import json
import os
import struct
import traceback
from pathlib import Path

HTTP_URL = os.environ["DRIVER_HTTP_URL"]
WS_URL = os.environ["DRIVER_WS_URL"]
PORT = int(os.environ["DRIVER_PORT"])
SITE = os.environ["DRIVER_SITE"]
SCRATCH = Path(os.environ["DRIVER_SCRATCH"])
UPLOAD_FILE = SCRATCH / "upload.txt"
TIMEOUT_SECONDS = float(os.environ.get("DRIVER_TIMEOUT", "40000")) / 1000

declared = []


def workflow(name, path=None, **options):
    """Declares a workflow, which begins on a new page at `path` if there is one."""
    return lambda steps: declared.append((name, steps, path, options))


async def run_all(new_page):
    """`new_page(path, **options)` is an async context manager that gives the steps their page."""

    async def run(steps, path, options):
        async with new_page(path, **options) as page:
            return await steps(page)

    for name, *details in declared:
        if os.environ.get("DRIVER_ONLY", "") not in name:
            continue
        try:
            outcome = {"result": await asyncio.wait_for(run(*details), TIMEOUT_SECONDS)}
        except Exception as error:  # noqa: BLE001
            outcome = {"error": f"{error!r}\n{traceback.format_exc()}"}
        print(json.dumps({"workflow": name, **outcome}), flush=True)


async def until(read):
    """The first value of `read()` that is not empty."""
    while not (value := await read()):
        await asyncio.sleep(0.02)
    return value


def png_size(file):
    return struct.unpack(">II", file[16:24])
