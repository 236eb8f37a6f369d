"""Stands in for skiff-engine: it joins each tab's channel to the test's socket, which lies beside it."""

import contextlib
import socket
import struct
import threading
from pathlib import Path

FORK, FORKED = 0, 2
PACKET = struct.Struct("IIi")


def pour(source, sink):
    with contextlib.suppress(OSError):
        while data := source.recv(65536):
            sink.sendall(data)
    with contextlib.suppress(OSError):
        sink.shutdown(socket.SHUT_RDWR)


control = socket.socket(fileno=3)
while (received := socket.recv_fds(control, PACKET.size, 1))[0]:
    kind, tab, _ = PACKET.unpack(received[0])
    if kind != FORK:
        continue
    host = socket.socket(fileno=received[1][0])
    host.setblocking(True)
    test = socket.socket(socket.AF_UNIX)
    test.connect(str(Path(__file__).with_name("engine.sock")))
    for ends in ((host, test), (test, host)):
        threading.Thread(target=pour, args=ends, daemon=True).start()
    control.send(PACKET.pack(FORKED, tab, 1))
