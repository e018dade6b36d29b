# The caller's arrays, through the buffer protocol.

from cpython.buffer cimport (
    PyBUF_RECORDS_RO,
    PyBUF_WRITABLE,
    PyBuffer_IsContiguous,
    PyBuffer_Release,
    PyObject_CheckBuffer,
    PyObject_GetBuffer,
)

import sys

import numpy as np

cdef enum:
    MAX_BOARDS = 1 << 24

MOST_BOARDS = MAX_BOARDS

cdef bytes NATIVE_ORDERS = b"@=" + (b"<" if sys.byteorder == "little" else b">")
cdef bytes INT64_CODES = b"ql"
cdef object empty = np.empty, zeros = np.zeros, asarray = np.asarray
cdef object BOOL = np.dtype(np.bool_), UINT8 = np.dtype(np.uint8)
cdef object INT64 = np.dtype(np.int64), FLOAT32 = np.dtype(np.float32)


@cython.final
@cython.internal
cdef class Array:
    """Holds an array's memory in place."""

    cdef Py_buffer view
    cdef char code  # as in the struct module

    def __dealloc__(self):
        PyBuffer_Release(&self.view)


cdef Array checked_array(str name, array, tuple shape, bytes codes, str types, bint writable):
    cdef Array held = Array.__new__(Array)
    cdef Py_buffer* view = &held.view
    if not PyObject_CheckBuffer(array):
        raise TypeError(f"{name} must be an array, not {type(array).__name__}")
    cdef bytes code = b""
    try:
        PyObject_GetBuffer(array, view, PyBUF_RECORDS_RO)
        code = (<bytes>view.format if view.format else b"B").lstrip(NATIVE_ORDERS)
    except ValueError:  # NumPy has types that no buffer can describe
        pass
    if len(code) != 1 or code not in codes or (codes is INT64_CODES and view.itemsize != 8):
        found = getattr(array, "dtype", code.decode("ascii", "replace"))
        raise TypeError(f"{name} must have type {types}, not {found}")
    held.code = code[0]
    found = tuple([view.shape[axis] for axis in range(view.ndim)])
    if found != shape:
        raise ValueError(f"{name} must have shape {shape}, not {found}")
    if not PyBuffer_IsContiguous(view, c"C") or <size_t>view.buf % view.itemsize:
        raise ValueError(f"{name} must be C-contiguous and aligned, as its .copy() would be")
    if writable and view.readonly:
        raise ValueError(f"{name} is read-only")
    return held


cdef inline bint overlap(Array first, Array second) noexcept:
    cdef size_t one = <size_t>first.view.buf, other = <size_t>second.view.buf
    return one < other + second.view.len and other < one + first.view.len


cdef void* memory_of(array) except? NULL:
    """Only for an array that we have just made, as nobody else can resize that."""
    cdef Py_buffer view
    PyObject_GetBuffer(array, &view, PyBUF_WRITABLE)
    PyBuffer_Release(&view)
    return view.buf


cdef Array integer_array(str name, values, Py_ssize_t count):
    array = asarray(values) if count else asarray(values, INT64)
    return checked_array(name, array, (count,), b"bhilqBHILQ", "integer", False)


cdef inline int64_t integer_at(Array array, Py_ssize_t index) noexcept nogil:
    """An unsigned value that is too large for the result comes out negative."""
    cdef const void* items = array.view.buf
    cdef bint unsigned_type = array.code < c"a"
    if array.view.itemsize == 8:
        return (<const int64_t*>items)[index]
    if array.view.itemsize == 4:
        if unsigned_type:
            return (<const uint32_t*>items)[index]
        return (<const int*>items)[index]
    if array.view.itemsize == 2:
        return (<const uint16_t*>items)[index] if unsigned_type else (<const short*>items)[index]
    return (<const uint8_t*>items)[index] if unsigned_type else (<const signed char*>items)[index]


@cython.final
@cython.internal
cdef class Picks:
    """Indices of boards, each of them in range."""

    cdef Py_ssize_t* indices
    cdef Py_ssize_t count

    def __dealloc__(self):
        free(self.indices)


cdef Picks new_picks(Py_ssize_t count):
    cdef Picks picks = Picks.__new__(Picks)
    picks.indices = <Py_ssize_t*>malloc((<size_t>count + 1) * sizeof(Py_ssize_t))
    if not picks.indices:
        raise MemoryError("out of memory")
    picks.count = count
    return picks


cdef Picks every_board(Py_ssize_t boards):
    cdef Picks picks = new_picks(boards)
    cdef Py_ssize_t place
    for place in range(boards):
        picks.indices[place] = place
    return picks


cdef Picks picked_boards(where, Py_ssize_t boards):
    """`where` is a bool mask or indices, which count from the end if they are negative."""
    array = asarray(where)
    cdef str kind = array.dtype.kind
    if kind != "i" and array.size and kind not in "bu":
        raise TypeError(f"boards are picked by a bool mask or by indices, not by {array.dtype}")
    if array.ndim != 1 or (kind == "b" and len(array) != boards):
        raise ValueError(f"an array of shape {array.shape} cannot pick from {boards} boards")
    if kind == "b":
        array = array.nonzero()[0]
    if len(array) > MAX_BOARDS:
        raise ValueError(f"the number of boards must be from 0 to {MAX_BOARDS}, not {len(array)}")
    indices = array.astype(INT64)
    cdef const int64_t* values = <const int64_t*>memory_of(indices)
    cdef Picks picks = new_picks(len(indices))
    cdef Py_ssize_t place, lowest = 0 if kind == "u" else -boards
    for place in range(picks.count):
        if not lowest <= values[place] < boards:
            raise IndexError(f"there is no board {array[place]} in a batch of {boards}")
        picks.indices[place] = values[place] + (boards if values[place] < 0 else 0)
    return picks
