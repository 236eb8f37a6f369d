"""The blocking client. Keyword arguments are the command's flags: `obey_robots=True` is `--obey-robots`."""

import os
from collections.abc import Mapping
from typing import Any

from ._process import Environment, FlagValue, ScriptProcess, ServerProcess
from ._session import Session, cdp_endpoint, to_result
from ._tools import Tools
from .results import Result, ScriptOutput


class Browser(Tools):
    """A session of tabs and cookies, with a method for each tool."""

    def __init__(self, session: Session) -> None:
        self._session = session

    def call(self, name: str, arguments: Mapping[str, Any] | None = None) -> Result:
        """Calls a tool of any tool set, by its MCP name."""
        return to_result(self._session.tool_request(name, arguments).send())

    def list_tools(self) -> list[dict[str, Any]]:
        """The tools' declarations, as a model needs them."""
        return list(self._session.request("tools/list").send()["tools"])

    def session(self, name: str | None = None) -> "Browser":
        """Another session of the same Skiff. It shares no tabs or cookies, and runs in parallel."""
        return connect(self._session.url, token=self._session.token, session=name)

    def close(self) -> None:
        """Stops the Skiff that `start` started, or ends a session that has no name."""
        self._session.close()

    def __enter__(self) -> "Browser":  # noqa: PYI034 (Self needs Python 3.11)
        return self

    def __exit__(self, *details: object) -> None:
        self.close()


class Server:
    """A running `skiff serve`. Playwright's `connect_over_cdp` takes its `endpoint`."""

    def __init__(self, process: ServerProcess) -> None:
        self._process = process
        self.endpoint = cdp_endpoint(process)

    def close(self) -> None:
        self._process.stop()

    def __enter__(self) -> "Server":  # noqa: PYI034
        return self

    def __exit__(self, *details: object) -> None:
        self.close()


def start(*, env: Environment = None, **flags: FlagValue) -> Browser:
    """Starts a Skiff of its own. `env` adds variables, such as `LP_*` secrets."""
    return Browser(Session.of(ServerProcess("mcp", flags, env)))


def connect(url: str, *, token: str | None = None, session: str | None = None) -> Browser:
    """Connects to `skiff mcp --port`, in a new session unless one is named. The token defaults to $SKIFF_TOKEN."""
    opened = Session.at(url, token or os.environ.get("SKIFF_TOKEN"), session)
    opened.request("ping").send()
    return Browser(opened)


def serve(*, env: Environment = None, **flags: FlagValue) -> Server:
    """Starts a Skiff for Playwright or another CDP driver."""
    return Server(ServerProcess("serve", flags, env))


def run_script(source: str, *, env: Environment = None, **flags: FlagValue) -> ScriptOutput:
    """Runs the text of a PandaScript, in a Skiff of its own."""
    return ScriptProcess(flags, env).run(source)
