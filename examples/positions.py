"""Drops a ball of jelly through ctypes, and reads its positions into NumPy.

    python3 positions.py [LIBRARY]
"""
import ctypes as c
import sys

import numpy as np
from numpy.typing import NDArray


class Handle(c.Structure):
    _fields_ = [("index", c.c_uint32), ("generation", c.c_uint32)]


class Array(c.Structure):
    _fields_ = [("scalar", c.c_int), ("width", c.c_int), ("count", c.c_size_t), ("data", c.c_void_p)]


class Contents(c.Union):
    _fields_ = [("number", c.c_double), ("text", c.c_char_p), ("handle", Handle), ("array", Array)]


class Entry(c.Structure):
    _fields_ = [("key", c.c_char_p), ("kind", c.c_int), ("contents", Contents)]


NUMBER, TEXT, HANDLE, ARRAY = 3, 4, 5, 6  # of mpmrt_kind
SCALARS = [c.c_float, c.c_double, c.c_int32, c.c_uint32]  # in the order of mpmrt_scalar
Setting = float | str | Handle | list[float]

library = c.CDLL(sys.argv[1] if sys.argv[1:] else "libmpmrt.so.0")
library.mpmrt_runtime_create.restype = c.c_void_p
library.mpmrt_message.restype = c.c_char_p
runtime = c.c_void_p(library.mpmrt_runtime_create())


def call(name: str, *arguments: object) -> None:
    if getattr(library, "mpmrt_" + name)(runtime, *arguments):
        raise RuntimeError(library.mpmrt_message(runtime).decode())


def entry(key: str, value: Setting) -> Entry:
    if isinstance(value, str):
        return Entry(key.encode(), TEXT, Contents(text=value.encode()))
    if isinstance(value, Handle):
        return Entry(key.encode(), HANDLE, Contents(handle=value))
    if isinstance(value, list):
        numbers = c.cast((c.c_double * len(value))(*value), c.c_void_p)
        vector = Array(SCALARS.index(c.c_double), 1, len(value), numbers)
        made = Entry(key.encode(), ARRAY, Contents(array=vector))
        made.numbers = numbers  # they must outlast the call
        return made
    return Entry(key.encode(), NUMBER, Contents(number=value))


def create(kind: str, *arguments: object, settings: dict[str, Setting]) -> Handle:
    entries, made = [entry(*item) for item in settings.items()], Handle()
    call(kind + "_create", *arguments, (Entry * (len(entries) + 1))(*entries), c.byref(made))
    return made


def read(simulation: Handle, field: str) -> NDArray:
    rows = Array()
    call("read", simulation, field.encode(), c.byref(rows))
    data = c.cast(rows.data, c.POINTER(SCALARS[rows.scalar]))
    copy = np.ctypeslib.as_array(data, (rows.count, rows.width)).copy()
    library.mpmrt_array_free(c.byref(rows))
    return copy


sim = create("simulation", settings={"domain.min": [0, 0, 0], "domain.max": [1, 1, 1], "dx": 0.05})
jelly = create("material", sim, settings={"preset": "jelly"})
ball = create("shape", b"sphere", settings={"center": [0.5, 0.7, 0.5], "radius": 0.1})
create("body", sim, settings={"shape": ball, "material": jelly})
before = read(sim, "position")
call("advance", sim, c.c_double(0.2))
fall = (before - read(sim, "position"))[:, 1].mean()
print(f"{before.shape[0]} particles fell {fall:.4f} m")
library.mpmrt_runtime_destroy(runtime)
