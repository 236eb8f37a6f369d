"""What calls give back, and how they fail."""

import json
import re
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class PageState:
    """Where a navigation or an action left the tab."""

    url: str
    title: str | None = None
    http_status: int | None = None


@dataclass(frozen=True)
class Result:
    """A tool's answer."""

    text: str
    image: bytes | None = field(default=None, repr=False)
    structured: dict[str, Any] | None = None
    """MCP's structured content, from tools that have it."""

    @property
    def page(self) -> PageState | None:
        state = self.structured or {}
        return PageState(state["url"], state.get("title"), state.get("httpStatus")) if "url" in state else None

    def json(self) -> Any:
        """The text as data, for tools that answer in JSON."""
        return json.loads(self.text)

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class ScriptOutput:
    """What a script printed. Its returned value comes last in `stdout`."""

    stdout: str
    stderr: str

    def json(self) -> Any:
        """The object or array that the script returned."""
        return json.loads(self.stdout.rstrip("\n").rpartition("\n")[2])


class SkiffError(Exception):
    """Skiff did not start, could not be reached, or refused a request."""


class ToolError(SkiffError):
    """A tool ran and failed."""

    @property
    def kind(self) -> str | None:
        """Such as `NodeNotFound`, when the message starts with one."""
        found = re.match(r"([A-Z][A-Za-z]+): ", str(self))
        return found[1] if found else None


class ScriptError(SkiffError):
    """A script failed. `stdout` has what it had printed by then."""

    def __init__(self, message: str, stdout: str = "") -> None:
        super().__init__(message)
        self.stdout = stdout
