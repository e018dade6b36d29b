# What the library says of itself.

cdef extern const char* usable_path "checkers_private_usable_cpu_path"(int index) noexcept nogil

MAX_DEPTH = CHECKERS_MAX_DEPTH


def cpu_path():
    """The vector instructions in use: "avx512", "avx2", or "baseline" for SSE2 or NEON."""
    return checkers_cpu_path().decode("ascii")


def usable_cpu_paths():
    """The values of CHECKERS_CPU that work on this machine."""
    paths = []
    while usable_path(<int>len(paths)):
        paths.append(usable_path(<int>len(paths)).decode("ascii"))
    return paths


def _fail_allocation(uint32_t number):
    return fail_allocation(number)


cdef void warn_of_unusable_path() except *:
    wanted = os.environ.get("CHECKERS_CPU", "")
    if wanted not in ("", cpu_path()):
        import warnings
        usable = ", ".join(usable_cpu_paths())
        warnings.warn(f"CHECKERS_CPU={quoted(wanted)} is ignored: this machine has {usable}")


warn_of_unusable_path()
