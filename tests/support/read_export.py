"""Prints what meshio or NumPy reads from each file, as a Lua table of columns of rows."""
import sys

import meshio
import numpy


def read(path):
    if path.endswith(".npz"):
        return dict(numpy.load(path))
    if path.endswith(".csv"):
        rows = numpy.genfromtxt(path, delimiter=",", names=True, ndmin=1)
        return {name: rows[name] for name in rows.dtype.names}
    mesh = meshio.read(path)
    return {"position": mesh.points, **mesh.point_data, **mesh.cells_dict}


def spell(column):
    rows = numpy.atleast_1d(column).astype(float)
    return ",".join("{%s}" % ",".join(map(float.hex, numpy.ravel(row))) for row in rows)


print("return", ",".join(
    "{%s}" % ",".join("[%r]={%s}" % (name, spell(column)) for name, column in read(path).items())
    for path in sys.argv[1:]))
