"""The compiler's flags. Those in CHECKERS_CXXFLAGS go last, so they override the ones here."""

import functools
import os
import subprocess
from typing import Any

from build_support.cpu_paths import CpuPath

Compiler = Any  # setuptools has no public type for one


def is_msvc(compiler: Compiler) -> bool:
    return compiler.compiler_type == "msvc"


def extension_flags(compiler: Compiler, *more: str) -> list[str]:
    if is_msvc(compiler):
        # lanes_avx2.h fills a table at compile time, which MSVC by default allows 100,000 steps.
        usual = ["/O2", "/std:c++17", "/utf-8", "/constexpr:steps10000000"]
    else:
        usual = ["-O3", "-g0", "-std=c++17", "-fvisibility=hidden", "-Wno-unused-function"]
    return [*usual, *more, *os.environ.get("CHECKERS_CXXFLAGS", "").split()]


def library_flags(compiler: Compiler, *more: str) -> list[str]:
    """A C program must link the library without a C++ runtime, and with any later compiler."""
    if is_msvc(compiler):
        return extension_flags(compiler, "/FIunit.h", "/GL-", "/Zc:inline", *more)
    return extension_flags(
        compiler,
        *("-include", "unit.h", "-fno-exceptions", "-fno-rtti", "-fno-lto"),
        *("-fvisibility=default", "-fno-semantic-interposition"),  # the linker's list decides
        *more,
    )


def kernel_flags(compiler: Compiler, path: CpuPath) -> list[str]:
    macros = [f"-D{macro}" for macro in path.macros]
    if is_msvc(compiler):
        return library_flags(compiler, "-DCYTHON_INLINE=__forceinline", *macros, *path.msvc_flags)
    return library_flags(
        compiler,
        "-DCYTHON_INLINE=inline __attribute__((always_inline))",
        "-fno-tree-vectorize",  # the kernels say where vectors pay, and a compiler's choice is slow
        *tuning_flags(*compiler.compiler_so_cxx),
        *macros,
        *path.unix_flags,
    )


@functools.cache
def tuning_flags(*command: str) -> tuple[str, ...]:
    """Above all, a loop over directions is fast only when it is unrolled, whatever its size."""
    if b"clang" in subprocess.run([*command, "--version"], capture_output=True, check=False).stdout:
        return "-mllvm", "-unroll-threshold=20000"
    return (
        *("--param=max-completely-peeled-insns=20000", "--param=max-peel-branches=1000"),
        *("-fschedule-insns", "-fsched-pressure"),  # interleaves the work of the directions
        "-fno-inline-functions-called-once",  # each stage gets all of the registers
        "-Wno-maybe-uninitialized",  # arrays by direction are set for the directions in play
    )
