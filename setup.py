"""Builds the extensions. The package's metadata is in pyproject.toml.

Flags in CHECKERS_CXXFLAGS go last on the compiler's command line, so they override those here.
"""

import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

PACKAGE = Path("src/checkers")
GENERATED = "build/generated"
HEADERS = sorted(PACKAGE.rglob("*.h"))
UNIX_FLAGS = ("-O3", "-g0", "-std=c++17", "-fvisibility=hidden", "-Wno-unused-function")
# lanes_avx2.h fills a table at compile time, which MSVC by default allows 100,000 steps.
MSVC_FLAGS = ("/O2", "/std:c++17", "/utf-8", "/constexpr:steps10000000")
AVX2_MACRO = ("LANES_AVX2", "1")
DIRECTIVES = {
    "language_level": 3,
    "auto_pickle": False,
    "binding": False,
    "cdivision": True,
    "embedsignature": True,
    "embedsignature.format": "clinic",
    "freethreading_compatible": True,
}


def extension(source: Path) -> Extension:
    return Extension(
        ".".join(source.relative_to("src").with_suffix("").parts),
        [source.as_posix()],
        language="c++",
        include_dirs=sorted({header.parent.as_posix() for header in HEADERS}),
        depends=[header.as_posix() for header in HEADERS],
    )


def avx2_twin(source: Path) -> Extension:
    """The same kernel, under another module name."""
    twin = extension(source)
    twin.name += "_avx2"
    twin.define_macros += [(f"PyInit_{source.stem}", f"PyInit_{source.stem}_avx2"), AVX2_MACRO]
    return twin


def targets_x86_64() -> bool:
    target = (
        os.environ.get("ARCHFLAGS")  # macOS
        or os.environ.get("VSCMD_ARG_TGT_ARCH")  # Visual Studio
        or sysconfig.get_platform()
    )
    is_64_bit = sys.maxsize > 1 << 32
    return is_64_bit and "arm64" not in target and target.endswith(("x86_64", "amd64", "x64"))


def all_extensions() -> list[Extension]:
    modules = [extension(source) for source in sorted(PACKAGE.rglob("*.pyx"))]
    if targets_x86_64():
        modules += [avx2_twin(source) for source in sorted(PACKAGE.glob("_lib/kernels/*.pyx"))]
    return modules


def generate_sources(modules: list[Extension]) -> None:
    """Runs Cython, and points each module at its C++. An sdist or metadata never needs that."""
    generated = cythonize(
        [module for module in modules if AVX2_MACRO not in module.define_macros],
        build_dir=GENERATED,
        include_path=["src"],
        compiler_directives=DIRECTIVES,
    )
    sources = {module.name: Path(module.sources[0]) for module in generated}
    for module in modules:
        source = sources[module.name.removesuffix("_avx2")]
        if AVX2_MACRO in module.define_macros:
            # Object files are named after their sources, so a twin needs a copy of its own.
            source = shutil.copy2(source, source.with_stem(source.stem + "_avx2"))
        module.sources = [source.as_posix()]


class BuildExtensions(build_ext):
    """Builds in parallel, with the flags of the compiler at hand."""

    def finalize_options(self) -> None:
        super().finalize_options()
        self.parallel = self.parallel or os.cpu_count()

    def build_extensions(self) -> None:
        if self.compiler.compiler_type == "msvc" and not self.compiler.initialized:
            self.compiler.initialize()  # or else the threads would race to do it
        generate_sources(self.extensions)
        super().build_extensions()

    def build_extension(self, ext: Extension) -> None:
        msvc = self.compiler.compiler_type == "msvc"
        flags = list(MSVC_FLAGS if msvc else UNIX_FLAGS)
        if "._lib.kernels." in ext.name:
            inline = "__forceinline" if msvc else "inline __attribute__((always_inline))"
            ext.define_macros.append(("CYTHON_INLINE", inline))
            # The kernels say where vectors pay. A compiler's own choice slows them down.
            flags += [] if msvc else ["-fno-tree-vectorize", *self.unrolling_flags()]
        if AVX2_MACRO in ext.define_macros:
            flags += ["/arch:AVX2"] if msvc else ["-mavx2", "-mbmi", "-mbmi2", "-mpopcnt"]
        ext.extra_compile_args = flags + os.environ.get("CHECKERS_CXXFLAGS", "").split()
        super().build_extension(ext)

    def unrolling_flags(self) -> list[str]:
        """A loop over directions is fast only when it is unrolled, whatever its size."""
        command = [*self.compiler.compiler_so_cxx, "--version"]
        if b"clang" in subprocess.run(command, capture_output=True, check=False).stdout:
            return ["-mllvm", "-unroll-threshold=20000"]
        return ["--param=max-completely-peeled-insns=20000", "--param=max-peel-branches=1000"]


setup(ext_modules=all_extensions(), cmdclass={"build_ext": BuildExtensions})
