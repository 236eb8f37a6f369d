"""The client for asyncio. Cancelling a task cancels its call."""

import asyncio
import os
from collections.abc import Awaitable, Callable, Generator, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Generic, TypeVar

from ._async_tools import AsyncTools
from ._process import Environment, FlagValue, ScriptProcess, ServerProcess
from ._session import Request, Session, cdp_endpoint, to_result
from .results import Result, ScriptOutput

__all__ = ["Browser", "Server", "connect", "run_script", "serve", "start"]

_T = TypeVar("_T")
_Closable = TypeVar("_Closable", "Browser", "Server")


async def _in_thread(work: Callable[[], _T], interrupt: Callable[[], None] | None = None) -> _T:
    # Not the loop's own pool, whose few threads would limit how many calls can wait at once.
    threads = ThreadPoolExecutor(1)
    try:
        return await asyncio.wrap_future(threads.submit(work))
    except asyncio.CancelledError:
        if interrupt:
            await _in_thread(interrupt)
        raise
    finally:
        threads.shutdown(wait=False)


async def _send(request: Request) -> Any:
    return await _in_thread(request.send, request.cancel)


class Opening(Generic[_Closable]):
    """Works both with `await` and with `async with`."""

    def __init__(self, open_it: Callable[[], Awaitable[_Closable]]) -> None:
        self._open: Callable[[], Awaitable[_Closable]] = open_it

    def __await__(self) -> Generator[Any, None, _Closable]:
        return self._open().__await__()

    async def __aenter__(self) -> _Closable:
        self._opened: _Closable = await self._open()
        return self._opened

    async def __aexit__(self, *details: object) -> None:
        await self._opened.close()


class Browser(AsyncTools):
    """A session of tabs and cookies, with a method for each tool."""

    def __init__(self, session: Session) -> None:
        self._session = session

    async def call(self, name: str, arguments: Mapping[str, Any] | None = None) -> Result:
        """Calls a tool of any tool set, by its MCP name."""
        return to_result(await _send(self._session.tool_request(name, arguments)))

    async def list_tools(self) -> list[dict[str, Any]]:
        """The tools' declarations, as a model needs them."""
        return list((await _send(self._session.request("tools/list")))["tools"])

    def session(self, name: str | None = None) -> "Opening[Browser]":
        """Another session of the same Skiff. It shares no tabs or cookies, and runs in parallel."""
        return connect(self._session.url, token=self._session.token, session=name)

    async def close(self) -> None:
        """Stops the Skiff that `start` started, or ends a session that has no name."""
        await _in_thread(self._session.close)


class Server:
    """A running `skiff serve`. Playwright's `connect_over_cdp` takes its `endpoint`."""

    def __init__(self, process: ServerProcess, endpoint: str) -> None:
        self._process = process
        self.endpoint = endpoint

    async def close(self) -> None:
        await _in_thread(self._process.stop)


def start(*, env: Environment = None, **flags: FlagValue) -> Opening[Browser]:
    """Starts a Skiff of its own. `env` adds variables, such as `LP_*` secrets."""

    async def open_it() -> Browser:
        process = ServerProcess("mcp", flags, env)
        return Browser(await _in_thread(lambda: Session.of(process), process.stop))

    return Opening(open_it)


def connect(url: str, *, token: str | None = None, session: str | None = None) -> Opening[Browser]:
    """Connects to `skiff mcp --port`, in a new session unless one is named. The token defaults to $SKIFF_TOKEN."""

    async def open_it() -> Browser:
        opened = Session.at(url, token or os.environ.get("SKIFF_TOKEN"), session)
        await _send(opened.request("ping"))
        return Browser(opened)

    return Opening(open_it)


def serve(*, env: Environment = None, **flags: FlagValue) -> Opening[Server]:
    """Starts a Skiff for Playwright or another CDP driver."""

    async def open_it() -> Server:
        process = ServerProcess("serve", flags, env)
        return Server(process, await _in_thread(lambda: cdp_endpoint(process), process.stop))

    return Opening(open_it)


async def run_script(source: str, *, env: Environment = None, **flags: FlagValue) -> ScriptOutput:
    """Runs the text of a PandaScript, in a Skiff of its own."""
    process = ScriptProcess(flags, env)
    return await _in_thread(lambda: process.run(source), process.stop)
