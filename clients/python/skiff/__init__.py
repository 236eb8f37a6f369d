"""Skiff, a browser for agents and automation. `skiff.aio` has the same for asyncio."""

from .binary import find_binary
from .client import Browser, Server, connect, run_script, serve, start
from .results import PageState, Result, ScriptError, ScriptOutput, SkiffError, ToolError

__all__ = [
    "Browser",
    "PageState",
    "Result",
    "ScriptError",
    "ScriptOutput",
    "Server",
    "SkiffError",
    "ToolError",
    "connect",
    "find_binary",
    "run_script",
    "serve",
    "start",
]
