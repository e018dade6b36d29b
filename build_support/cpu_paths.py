"""The instruction sets that each kernel is compiled for, and the table that lists the results."""

import os
import sys
import sysconfig
from fnmatch import fnmatch
from pathlib import Path
from typing import NamedTuple

from build_support.sources import KERNELS


class CpuPath(NamedTuple):
    name: str  # as CHECKERS_CPU takes it
    runs_here: str  # a function of cpu.h
    by_default: bool = True
    macros: tuple[str, ...] = ()
    unix_flags: tuple[str, ...] = ()
    msvc_flags: tuple[str, ...] = ()
    kernels: tuple[str, ...] = ("*",)  # patterns; the others are taken from a path before this


BASELINE = CpuPath("baseline", "cpu_has_baseline")
_AVX2_FLAGS = ("-mavx2", "-mbmi", "-mbmi2", "-mpopcnt")
# The best comes last.
X86_64_PATHS = (
    CpuPath(
        "avx2",
        "cpu_has_avx2",
        macros=("LANES_AVX2",),
        unix_flags=_AVX2_FLAGS,
        msvc_flags=("/arch:AVX2",),
    ),
    CpuPath(
        "avx512",
        "cpu_has_avx512",
        macros=("LANES_AVX512",),
        unix_flags=(*_AVX2_FLAGS, "-mavx512f", "-mavx512vpopcntdq"),
        msvc_flags=("/arch:AVX512",),
        kernels=("perft_*",),
    ),
)
# For tests on any processor. It needs SIMDe's headers. These four kernels serve all rules.
EMULATED_AVX512 = CpuPath(
    "avx512_emulated",
    "cpu_has_baseline",
    by_default=False,
    macros=("LANES_AVX512", "LANES_EMULATED"),
    unix_flags=("-O1", "-Wno-psabi"),
    kernels=("perft_any*", "perft_orthogonal"),
)


def targets_x86_64() -> bool:
    """A build for two architectures at once has only the baseline."""
    target = (
        os.environ.get("ARCHFLAGS")  # macOS
        or os.environ.get("VSCMD_ARG_TGT_ARCH")  # Visual Studio
        or sysconfig.get_platform()
    )
    is_64_bit = sys.maxsize > 1 << 32
    return is_64_bit and "arm64" not in target and target.endswith(("x86_64", "amd64", "x64"))


CPU_PATHS = (BASELINE, *X86_64_PATHS) if targets_x86_64() else (BASELINE,)
if os.environ.get("CHECKERS_EMULATE_AVX512") == "1":
    CPU_PATHS += (EMULATED_AVX512,)
if chosen := os.environ.get("CHECKERS_CPU_PATHS"):  # for a quicker build
    CPU_PATHS = tuple(p for p in CPU_PATHS if p is BASELINE or p.name in chosen.split(","))


def paths_of(kernel: Path) -> tuple[CpuPath, ...]:
    return tuple(
        path for path in CPU_PATHS if any(fnmatch(kernel.stem, name) for name in path.kernels)
    )


def entry_name(kernel: Path, path: CpuPath) -> str:
    return f"checkers_private_{kernel.stem}_{path.name}"


def kernel_table() -> str:
    """The text of built_kernels.h, which dispatch.pyx describes."""
    built = [(kernel, path) for kernel in KERNELS for path in paths_of(kernel)]
    return "\n".join(
        [
            '#include "cpu.h"',
            f"enum {{ CPU_PATH_COUNT = {len(CPU_PATHS)}, KERNEL_COUNT = {len(built)} }};",
            "struct CpuPath { const char *name; int (*runs_here)(); int by_default; };",
            "struct BuiltKernel { const char *kind; int cpu_path; void (*describe)(void *); };",
            *(f'extern "C" void {entry_name(*each)}(void *);' for each in built),
            "static const CpuPath CPU_PATHS[] = {",
            *(f'{{"{path.name}", {path.runs_here}, {path.by_default:d}}},' for path in CPU_PATHS),
            "};",
            "static const BuiltKernel KERNELS[] = {",
            *(
                f'{{"{kernel.stem.partition("_")[0]}", {CPU_PATHS.index(path)}, '
                f"{entry_name(kernel, path)}}},"
                for kernel, path in built
            ),
            "};\n",
        ]
    )
