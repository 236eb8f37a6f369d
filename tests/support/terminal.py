"""Runs its arguments on a terminal of 100 columns, whose keys and screen are standard input and output."""

import os
import pty
import select
import sys
import termios

pid, terminal = pty.fork()
if pid == 0:
    termios.tcsetwinsize(0, (40, 100))
    os.execv(sys.argv[1], sys.argv[1:])

try:
    while True:
        source = select.select([terminal, 0], [], [])[0][0]
        data = os.read(source, 4096)
        if not data:
            break
        os.write(terminal if source == 0 else 1, data)
except OSError:
    pass  # Linux reports the far end's closing as an error.
os.close(terminal)
sys.exit(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
