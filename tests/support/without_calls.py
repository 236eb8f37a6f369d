"""`without_calls.py LAYERS PROGRAM...` runs a program as on a kernel that lacks `landlock` or `seccomp`."""

import ctypes
import os
import struct
import sys

CALLS = {"landlock": 444, "seccomp": 317}
LOAD_NUMBER, JUMP_IF_EQUAL, RETURN = 0x20, 0x15, 0x06
ALLOW, NOT_IMPLEMENTED = 0x7FFF0000, 0x00050000 + 38
SET_SECCOMP, FILTER_MODE, SET_NO_NEW_PRIVILEGES = 22, 2, 38

steps = [(LOAD_NUMBER, 0, 0, 0)]
for layer in sys.argv[1].split(","):
    steps += [(JUMP_IF_EQUAL, 0, 1, CALLS[layer]), (RETURN, 0, 0, NOT_IMPLEMENTED)]
steps.append((RETURN, 0, 0, ALLOW))

code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in steps))
program = struct.pack("HP", len(steps), ctypes.addressof(code))
prctl = ctypes.CDLL(None).prctl
if prctl(SET_NO_NEW_PRIVILEGES, 1, 0, 0, 0) or prctl(SET_SECCOMP, FILTER_MODE, program, 0, 0):
    sys.exit("the kernel takes no filter")
os.execv(sys.argv[2], sys.argv[2:])
