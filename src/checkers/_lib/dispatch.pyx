# Choosing the compiled generator that serves a rule set on this processor.

from libc.stdint cimport uint32_t
from libc.stdlib cimport getenv
from libc.string cimport memcpy, strcmp

from checkers._lib.generator.kernel cimport MoveKernel, PerftKernel, Scope
from checkers._lib.machine cimport load_shared, popcount64, replace_shared
from checkers._lib.variant cimport Native


# The build writes this header from its list of CPU paths and the files in kernels/.
cdef extern from "built_kernels.h" nogil:
    enum:
        CPU_PATH_COUNT
        KERNEL_COUNT

    ctypedef struct CpuPath:
        const char* name
        int (*runs_here)() noexcept nogil
        bint by_default

    ctypedef struct BuiltKernel:
        const char* kind
        int cpu_path
        void (*describe)(void* table) noexcept nogil

    const CpuPath* CPU_PATHS  # the baseline first, and the best last
    const BuiltKernel* KERNELS


cdef union Table:
    Scope scope
    MoveKernel moves
    PerftKernel perft


cdef uint32_t chosen_path  # counted from 1


cdef int best_path() noexcept nogil:
    cdef const char* wanted = getenv("CHECKERS_CPU")
    cdef int path, best = 0
    for path in range(CPU_PATH_COUNT):
        if CPU_PATHS[path].runs_here():
            if wanted and strcmp(wanted, CPU_PATHS[path].name) == 0:
                return path
            if CPU_PATHS[path].by_default:
                best = path
    return best


cdef int path_in_use() noexcept nogil:
    if not load_shared(&chosen_path):
        replace_shared(&chosen_path, 0, best_path() + 1)
    return load_shared(&chosen_path) - 1


cdef public const char* cpu_path "checkers_cpu_path"() noexcept nogil:
    return CPU_PATHS[path_in_use()].name


cdef public const char* usable_path "checkers_private_usable_cpu_path"(int index) noexcept nogil:
    """Those that this build has and this processor runs. NULL follows the last."""
    cdef int path
    for path in range(CPU_PATH_COUNT):
        index -= CPU_PATHS[path].runs_here() != 0
        if index < 0:
            return CPU_PATHS[path].name
    return NULL


cdef bint find_kernel(
    const char* kind, const Native* native, void* found, size_t size
) noexcept nogil:
    """Of the kernels that serve the rules, the one that leaves fewest of them open."""
    cdef Table table
    cdef int index, fewest = 33
    for index in range(KERNEL_COUNT):
        if KERNELS[index].cpu_path != path_in_use() or strcmp(KERNELS[index].kind, kind):
            continue
        KERNELS[index].describe(&table)
        if (
            table.scope.size == native.info.size
            and native.info.rules & ~table.scope.open_rules == table.scope.fixed_rules
            and popcount64(table.scope.open_rules) < fewest
        ):
            fewest = popcount64(table.scope.open_rules)
            memcpy(found, &table, size)
    return fewest < 33


cdef public bint choose "checkers_private_choose_kernels"(Native* native) noexcept nogil:
    return (
        find_kernel("moves", native, &native.moves, sizeof(MoveKernel))
        and find_kernel("perft", native, &native.perft, sizeof(PerftKernel))
    )
