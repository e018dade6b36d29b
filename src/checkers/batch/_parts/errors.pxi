# The library's error codes as exceptions.


cdef int check(int code, Py_ssize_t board=-1) except -1:
    if code == CHECKERS_ERROR_TOO_COMPLEX and board >= 0:
        raise error_for(code, f"board {board}: {checkers_error_text(code).decode('ascii')}")
    return checked(code)
