"""Per-host limits for many `skiff batch` processes. docs/batch.md has the messages."""

import asyncio
from collections import deque
from dataclasses import dataclass, field
from typing import Any

Message = dict[str, Any]


@dataclass(eq=False)
class _Ask:
    worker: "_Worker"
    ticket: int
    host: str
    lanes: int
    rest_ms: int
    is_granted: bool = False


@dataclass
class _Host:
    queue: deque[_Ask] = field(default_factory=deque)
    # Lanes that are held or resting.
    occupied: int = 0
    pauses: int = 0


@dataclass
class _Worker:
    asks: dict[int, _Ask] = field(default_factory=dict)
    grants: list[int] = field(default_factory=list)
    has_grants: asyncio.Event = field(default_factory=asyncio.Event)
    expiry: asyncio.TimerHandle | None = None


class TurnKeeper:
    """Grants turns at each host, first come, first served.

    A worker that has not asked for its grants for `lease` seconds counts as dead, and loses its turns.
    """

    def __init__(self, lease: float) -> None:
        self._lease = lease
        self._hosts: dict[str, _Host] = {}
        self._workers: dict[str, _Worker] = {}

    async def join(self, name: str) -> None:
        self._workers[name] = _Worker()
        self._renew(name)

    async def leave(self, name: str) -> None:
        self._drop(name)

    async def tell(self, name: str, messages: list[Message]) -> None:
        """Takes what a worker's process wrote."""
        worker = self._workers.get(name)
        if not worker:
            return
        for message in messages:
            if message["version"] != 1:
                raise ValueError(f"skiff speaks version {message['version']} of the turn protocol, not 1")
            if "ask" in message:
                ask = _Ask(worker, message["ask"], message["host"], message["lanes"], message["rest_ms"])
                worker.asks[ask.ticket] = ask
                self._hosts.setdefault(ask.host, _Host()).queue.append(ask)
                self._serve(ask.host)
            else:
                ask = worker.asks.pop(message["release"])
                self._release(ask, message["rest_ms"], message["pause_ms"])

    async def grants(self, name: str) -> list[int] | None:
        """The tickets granted since the last call, after a short wait for one. None for a dead worker."""
        worker = self._workers.get(name)
        if not worker:
            return None
        self._renew(name)
        timer = asyncio.get_running_loop().call_later(min(1, self._lease / 10), worker.has_grants.set)
        await worker.has_grants.wait()
        timer.cancel()
        worker.has_grants.clear()
        tickets, worker.grants = worker.grants, []
        return tickets if name in self._workers else None

    def _renew(self, name: str) -> None:
        worker = self._workers[name]
        if worker.expiry:
            worker.expiry.cancel()
        worker.expiry = asyncio.get_running_loop().call_later(self._lease, self._drop, name)

    def _drop(self, name: str) -> None:
        worker = self._workers.pop(name, None)
        if not worker:
            return
        worker.has_grants.set()
        for ask in worker.asks.values():
            self._release(ask, ask.rest_ms, 0)

    def _release(self, ask: _Ask, rest_ms: int, pause_ms: int) -> None:
        host = self._hosts[ask.host]
        if not ask.is_granted:
            host.queue.remove(ask)
            self._serve(ask.host)
            return

        def end_rest() -> None:
            host.occupied -= 1
            self._serve(ask.host)

        def end_pause() -> None:
            host.pauses -= 1
            self._serve(ask.host)

        loop = asyncio.get_running_loop()
        loop.call_later(rest_ms / 1000, end_rest)
        if pause_ms > 0:
            host.pauses += 1
            loop.call_later(pause_ms / 1000, end_pause)

    def _serve(self, name: str) -> None:
        host = self._hosts[name]
        while host.queue and not host.pauses and host.occupied < host.queue[0].lanes:
            ask = host.queue.popleft()
            ask.is_granted = True
            host.occupied += 1
            ask.worker.grants.append(ask.ticket)
            ask.worker.has_grants.set()
        if not (host.queue or host.occupied or host.pauses):
            del self._hosts[name]
