"""One MCP session, over HTTP. Each request has a connection of its own, because closing that cancels it."""

import base64
import contextlib
import http.client
import json
import secrets
import socket
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote, urlsplit

from ._process import ServerProcess
from .results import Result, SkiffError, ToolError

_CONNECT_SECONDS = 30


class Request:
    """Blocks in `send`, and may be cancelled from another thread."""

    def __init__(self, session: "Session", method: str, body: bytes | None = None) -> None:
        self._session, self._method, self._body = session, method, body
        self._socket: socket.socket | None = None
        self._is_cancelled = False

    def send(self) -> Any:
        session = self._session
        url = urlsplit(session.url)
        kind = http.client.HTTPSConnection if url.scheme == "https" else http.client.HTTPConnection
        headers = {"Content-Type": "application/json", "Accept": "application/json", "Mcp-Session-Id": session.id}
        if session.token:
            headers["Authorization"] = f"Bearer {session.token}"
        try:
            with contextlib.closing(kind(url.netloc, timeout=_CONNECT_SECONDS)) as connection:
                connection.connect()
                # Tools have time limits of their own.
                connection.sock.settimeout(None)
                self._socket = connection.sock
                if self._is_cancelled:
                    raise SkiffError("the call was cancelled")
                target = (url.path or "/mcp") + (f"?{url.query}" if url.query else "")
                connection.request(self._method, target, self._body, headers)
                response = connection.getresponse()
                return _read_reply(response.status, response.read())
        except (OSError, http.client.HTTPException) as error:
            raise SkiffError(f"cannot reach Skiff at {url.netloc}: {error}") from error

    def cancel(self) -> None:
        self._is_cancelled = True
        if self._socket:
            with contextlib.suppress(OSError):
                self._socket.shutdown(socket.SHUT_RDWR)


def _read_reply(status: int, body: bytes) -> Any:
    if status == 202:
        return None
    try:
        reply = json.loads(body)
        if "result" in reply:
            return reply["result"]
        message = reply["error"]["message"]
    except (ValueError, KeyError, TypeError):
        message = f"HTTP {status}: {body[:200].decode(errors='replace').strip()}"
    raise SkiffError(message)


def to_result(reply: Mapping[str, Any]) -> Result:
    parts = reply["content"]
    text = "\n".join(part["text"] for part in parts if part["type"] == "text")
    if reply.get("isError"):
        raise ToolError(text)
    image = next((base64.b64decode(part["data"]) for part in parts if part["type"] == "image"), None)
    return Result(text, image, reply.get("structuredContent"))


@dataclass
class Session:
    url: str
    token: str | None
    id: str
    # What closing ends: the process that was started for it, or a session that has no name to come back by.
    process: ServerProcess | None = None
    is_temporary: bool = False
    is_closed: bool = False

    @classmethod
    def at(cls, url: str, token: str | None, name: str | None) -> "Session":
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.hostname:
            raise SkiffError(f"{url!r} is not an address such as http://127.0.0.1:8000/mcp")
        return cls(url, token, name or secrets.token_hex(16), is_temporary=not name)

    @classmethod
    def of(cls, process: ServerProcess) -> "Session":
        # Only the default session has the cookie files and the profile.
        return cls(process.wait_for_address(), process.token, "default", process)

    def request(self, method: str, params: Mapping[str, Any] | None = None) -> Request:
        if self.is_closed:
            raise SkiffError("this browser has been closed")
        message = {"jsonrpc": "2.0", "id": secrets.token_hex(8), "method": method, "params": params or {}}
        return Request(self, "POST", json.dumps(message).encode())

    def tool_request(self, name: str, arguments: Mapping[str, Any] | None) -> Request:
        given = {key: value for key, value in (arguments or {}).items() if value is not None}
        return self.request("tools/call", {"name": name, "arguments": given})

    def close(self) -> None:
        was_closed, self.is_closed = self.is_closed, True
        if self.process:
            self.process.stop()
        elif self.is_temporary and not was_closed:
            # It may have expired, or its server may have gone.
            with contextlib.suppress(SkiffError):
                Request(self, "DELETE").send()


def cdp_endpoint(process: ServerProcess) -> str:
    address = process.wait_for_address().replace("http://", "ws://", 1)
    return f"{address}/devtools/browser?token={quote(process.token, safe='')}"
