"""Runs three blocks at once against one keeper of turns, and prints the URLs that each loaded."""

import asyncio
import json
import sys

from skiff._block import run_block
from skiff._turns import TurnKeeper


async def main(origin):
    loop = asyncio.get_running_loop()
    keeper = TurnKeeper(lease=0.05)
    # This worker takes the host's one lane, and is never heard from again.
    await keeper.join("dead")
    await keeper.tell("dead", [{"version": 1, "ask": 1, "host": "127.0.0.1", "lanes": 1, "rest_ms": 50}])
    keeper._lease = 30

    def call(method, *given):
        return asyncio.run_coroutine_threadsafe(getattr(keeper, method)(*given), loop).result()

    def run(block):
        rows = [{"url": f"{origin}/{block}/{page}", "price": float("nan")} for page in range(3)]
        records = run_block(rows, ["--host-delay", "50", "--retry-delay", "0"], "return url", call)
        return [record["result"] for record in records]

    print(json.dumps(await asyncio.gather(*(asyncio.to_thread(run, block) for block in range(3)))))
    assert await keeper.grants("dead") is None


asyncio.run(main(sys.argv[1]))
