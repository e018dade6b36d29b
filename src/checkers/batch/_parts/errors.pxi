# The library's error codes as exceptions.


cdef int check(int code, Py_ssize_t board=-1) except -1:
    if code >= 0:
        return 0
    message = api.error_text(code).decode("ascii")
    if code == CHECKERS_ERROR_MEMORY:
        raise MemoryError(message)
    raise PositionTooComplexError(message if board < 0 else f"board {board}: {message}")
