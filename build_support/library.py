"""libcheckers: its plain sources, and building them with CMake."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import zipfile
from pathlib import Path

from Cython.Build.Dependencies import create_dependency_tree

from build_support import kernels, weights
from build_support.plain import NotPlainError, plain_cpp
from build_support.sources import GENERATED, LIBRARY, VERSION, run_cython, write_if_changed

PLAIN_SOURCES = GENERATED / "libcheckers"
_PUBLIC = re.compile(r'^cdef public [^("]*"(checkers_(?!private_)\w+)"', re.MULTILINE)
_CYTHON = (".pyx", ".pxd", ".pxi")
_VISUAL_STUDIO_PLATFORMS = {"win32": "Win32", "win-amd64": "x64", "win-arm64": "ARM64"}


def write_plain_sources() -> Path:
    """The folder that `checkers config --export-source` gives to users."""
    files: dict[str, str | bytes] = {"LICENSE": Path("LICENSE").read_bytes()}
    public = ["checkers_private_fail_allocation"]  # for the tests
    for source in sorted(LIBRARY.rglob("*.*")):
        place = source.relative_to(LIBRARY)
        if source.suffix in _CYTHON:
            public += _PUBLIC.findall(source.read_text("utf-8"))
        if source.suffix == ".pyx":
            suffix = ".inc" if source.stem in kernels.SOURCES.values() else ".cpp"
            files[place.with_suffix(suffix).as_posix()] = translated(source)
        elif source.suffix not in (*_CYTHON, ".toml") and "weights" not in place.parts:
            files[place.as_posix()] = source.read_bytes()
    files.update(kernels.kernel_files())
    with tempfile.TemporaryDirectory() as folder:
        weights.write_sources(Path(folder))
        for path in filter(Path.is_file, Path(folder).rglob("*")):
            files[path.relative_to(folder).as_posix()] = path.read_bytes()
    files["version.h"] = f'#define PACKAGE_VERSION "{VERSION}"\n'
    files["cmake/facts.cmake"] = _facts(list(files), public)
    wanted = {write_if_changed(PLAIN_SOURCES / name, content) for name, content in files.items()}
    for stale in set(filter(Path.is_file, PLAIN_SOURCES.rglob("*"))) - wanted:
        stale.unlink()
    return PLAIN_SOURCES


def _facts(files: list[str], public: list[str]) -> str:
    """Each item has a line of its own, so that an export for some variants can leave it out."""
    lists = {"CHECKERS_VERSION": re.findall(r"^[\d.]*\d", VERSION), "CHECKERS_PUBLIC_NAMES": public}
    for name in files:
        if name.endswith(".cpp") and not name.startswith("programs/"):
            path = re.match(r"kernels/(\w+)/", name)
            key = f"CHECKERS_KERNELS_{path[1]}" if path else "CHECKERS_SOURCES"
            lists.setdefault(key, []).append(name)
    return "".join("\n  ".join([f"set({key}", *sorted(lists[key])]) + "\n)\n" for key in lists)


def translated(source: Path) -> str:
    module = run_cython(source).read_text("utf-8")
    read = map(Path, create_dependency_tree().all_dependencies(source.as_posix()))
    try:
        return plain_cpp(module, sorted(read, key=lambda path: (path != source, path)))
    except NotPlainError as error:
        sys.exit(f"error: {error}")


def pack_plain_sources(archive: Path) -> None:
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as packed:
        for path in sorted(filter(Path.is_file, PLAIN_SOURCES.rglob("*"))):
            entry = zipfile.ZipInfo(path.relative_to(PLAIN_SOURCES).as_posix())  # without a date
            packed.writestr(entry, path.read_bytes(), zipfile.ZIP_DEFLATED)


def build_library(temporary: Path, prefix: Path, platform: str, jobs: int) -> None:
    """Installs include/, lib/ and bin/ under `prefix`."""
    paths = os.environ.get("CHECKERS_CPU_PATHS", "avx2,avx512").replace(",", ";")
    options = [
        "-DCMAKE_BUILD_TYPE=Release",
        "-DCMAKE_INSTALL_MESSAGE=NEVER",
        f"-DCHECKERS_CPU_PATHS={paths}",
        f"-DCHECKERS_CXXFLAGS={os.environ.get('CHECKERS_CXXFLAGS', '')}",
        *_target_options(platform),
    ]
    _cmake("-S", PLAIN_SOURCES, "-B", temporary, "--log-level=WARNING", *options)
    _cmake("--build", temporary, "--config", "Release", "--parallel", jobs)
    _cmake("--install", temporary, "--config", "Release", "--prefix", prefix.absolute())


def _target_options(platform: str) -> list[str]:
    """They make CMake build for the same machine as setuptools does."""
    if sys.platform == "win32" and "CMAKE_GENERATOR" not in os.environ:
        # CMake then takes the newest Visual Studio, but it ignores the variable for the toolset.
        toolset = os.environ.get("CMAKE_GENERATOR_TOOLSET")
        return ["-A", _VISUAL_STUDIO_PLATFORMS[platform], *(["-T", toolset] if toolset else [])]
    options = ["-G", "Ninja"] if "CMAKE_GENERATOR" not in os.environ else []
    options += ["-UCMAKE_MAKE_PROGRAM"]  # pip has deleted the Ninja that an earlier build found
    if platform.startswith("macosx"):
        flags = os.environ.get("ARCHFLAGS") or sysconfig.get_config_var("CFLAGS")
        architectures = ";".join(dict.fromkeys(re.findall(r"-arch (\w+)", flags)))
        name = "MACOSX_DEPLOYMENT_TARGET"
        oldest = os.environ.get(name) or sysconfig.get_config_var(name)
        options += [f"-DCMAKE_OSX_ARCHITECTURES={architectures}"]
        options += [f"-DCMAKE_OSX_DEPLOYMENT_TARGET={oldest}"]
    return options


def _cmake(*arguments: object) -> None:
    subprocess.run([shutil.which("cmake") or "cmake", *map(str, arguments)], check=True)
