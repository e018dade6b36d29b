# Choosing the compiled generator that serves a rule set on this processor.

import os
import warnings
from importlib import import_module
from importlib.util import find_spec


cdef extern from "cpu.h":
    bint cpu_has_avx2()


# The specialised ones come first, as the first that fits is taken.
cdef tuple KERNEL_NAMES = ("american", "international", "any8", "any10", "any12")


cdef bint choose_avx2() except -1:
    wanted = os.environ.get("CHECKERS_CPU", "")
    if wanted not in ("", "baseline"):
        warnings.warn(f"CHECKERS_CPU={quoted(wanted)} is ignored: its one value is 'baseline'")
    if wanted == "baseline" or not cpu_has_avx2():
        return False
    # A build for two architectures at once has only the baseline.
    return find_spec("checkers._lib.kernels.perft_american_avx2") is not None


cdef bint USE_AVX2 = choose_avx2()


def cpu_path():
    """The vector instructions that the generator uses: "avx2", or "baseline" for SSE2 or NEON."""
    return "avx2" if USE_AVX2 else "baseline"


cdef const void* find_kernel(
    str kind, const char* capsule_name, int size, uint32_t rules
) except NULL:
    cdef const Scope* scope  # the first field of either table
    suffix = "_avx2" if USE_AVX2 else ""
    for name in KERNEL_NAMES:
        capsule = import_module(f"checkers._lib.kernels.{kind}_{name}{suffix}").table
        scope = <const Scope*>PyCapsule_GetPointer(capsule, capsule_name)
        if scope.size == size and rules & ~scope.open_rules == scope.fixed_rules:
            return scope
    raise ValueError(f"there is no generator for size {size}")


cdef const MoveKernel* find_move_kernel(int size, uint32_t rules) except NULL:
    return <const MoveKernel*>find_kernel("moves", "checkers.MoveKernel", size, rules)


cdef const PerftKernel* find_perft_kernel(int size, uint32_t rules) except NULL:
    return <const PerftKernel*>find_kernel("perft", "checkers.PerftKernel", size, rules)
