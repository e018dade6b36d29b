"""What the steps share: environments, builds, a log, and the checks that every wheel gets."""

import itertools
import json
import os
import shlex
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
PROJECT = tomllib.loads((CHECKOUT / "pyproject.toml").read_text("utf-8"))
WHEEL_OPTIONS = PROJECT["tool"]["cibuildwheel"]
WHEEL_TESTS = WHEEL_OPTIONS["test-command"][-1].split()[3:]
PYTHON = f"{sys.version_info.major}.{sys.version_info.minor}"  # every wheel here is for this one
_PERFT_10 = 18391564
_COUNTS = (("american", "9", "3963680"), ("frisian", "7", "540126"), ("canadian", "6", "584100"))
_CLIENTS = CHECKOUT / "tests/libcheckers/clients"
_SHOWN_LINES = 30

Command = Sequence[str | Path]
Settings = Mapping[str, str | Path]  # CMake's variables


class CheckError(Exception):
    """A step has failed."""


def expect(condition: object, complaint: str) -> None:
    if not condition:
        raise CheckError(complaint)


class Workshop:
    """Environments and compiled objects are kept between runs. The rest is made afresh."""

    def __init__(self, work: Path, name: str, tests: list[str]) -> None:
        self.work, self.tests = work, tests
        self.scratch = work / "scratch" / name  # so that different steps can run at once
        self.log = work / "logs/setup.log"
        shutil.rmtree(self.scratch, ignore_errors=True)
        self.scratch.mkdir(parents=True)
        self.log.parent.mkdir(exist_ok=True)

    def start_log(self, step: str) -> None:
        self.log = self.log.with_stem(step)
        self.log.write_text("")

    def run(self, *command: str | Path, cwd: Path | None = None, **variables: str) -> str:
        """Returns the standard output. The checkout is never on the command's import path."""
        line = shlex.join(map(str, command))
        inherited = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        inherited["PATH"] = f"{self.work}/tools/bin:{inherited['PATH']}"
        try:
            result = subprocess.run(
                command,
                cwd=cwd or self.scratch,
                env=inherited | variables,
                input="",
                capture_output=True,
                encoding="utf-8",
                errors="replace",
                check=False,
            )
        except FileNotFoundError:
            raise CheckError(f"{command[0]} is not installed: see --help") from None
        output = result.stdout + result.stderr
        with self.log.open("a", encoding="utf-8") as log:
            log.write(f"$ {line}\n{output}")
        tail = "\n".join(output.splitlines()[-_SHOWN_LINES:])
        expect(result.returncode == 0, f"{tail}\n   {line} exited with {result.returncode}")
        return result.stdout

    def tool(self, module: str, *arguments: str | Path, **options: object) -> str:
        return self.run(self.tools, "-m", module, *arguments, **options)

    def conda(self, name: str, *packages: str, platform: str = "linux-64") -> Path:
        prefix = self.work / "envs" / name
        if not (prefix / "conda-meta/history").exists():
            shutil.rmtree(prefix, ignore_errors=True)  # what a failed attempt has left
            where = ("--prefix", prefix, "--platform", platform, "--channel", "conda-forge")
            # Packages for macOS ask which version the machine has.
            self.run("micromamba", "create", "--yes", *where, *packages, CONDA_OVERRIDE_OSX="14")
        return prefix

    def python_for(self, platform: str) -> Path:
        return self.conda(f"python-{platform}", f"python={PYTHON}", platform=platform)

    def script(self, name: str, *command: str | Path) -> Path:
        """A program that runs `command` with more arguments. CMake wants a compiler as one word."""
        path = self.work / "bin" / name
        text = f'#!/bin/sh\nexec {shlex.join(map(str, command))} "$@"\n'
        if not path.exists() or path.read_text() != text:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
            path.chmod(0o755)
        return path

    def package(self, name: str) -> Path:
        """The folder of one of the tools."""
        return self.tools.parents[1] / f"lib/python{PYTHON}/site-packages" / name

    def build_folder(self, name: str, cmake: Settings) -> Path:
        """It holds the sdist's files and toolchain.cmake, and an earlier run's build/ with them."""
        folder = self.work / "builds" / name
        toolchain = folder / "toolchain.cmake"
        text = "".join(f'set({key} "{value}" CACHE STRING "")\n' for key, value in cmake.items())
        if not toolchain.exists() or toolchain.read_text() != text:
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir(parents=True)
            toolchain.write_text(text)
        kept = ("--exclude=/build", "--exclude=/toolchain.cmake")
        self.run("rsync", "--recursive", "--checksum", "--delete", *kept, f"{self.source}/", folder)
        return folder

    @cached_property
    def tools(self) -> Path:
        """A Python with the tools for building and checking."""
        python = self.work / "tools/bin/python"
        if not python.exists():
            self.run(sys.executable, "-m", "venv", self.work / "tools")
            self.run(python, "-m", "pip", "install", "--upgrade", "pip")
        groups = ("--group", f"{CHECKOUT}/pyproject.toml:platforms")
        self.run(python, "-m", "pip", "install", *groups, *PROJECT["build-system"]["requires"])
        return python

    @cached_property
    def clang(self) -> Path:
        """The programs of LLVM, and Apple's linker and binary tools."""
        llvm = ("clang", "clangxx", "lld", "llvm-tools")
        return self.conda("clang", *llvm, "ld64_osx-arm64", "cctools_osx-arm64") / "bin"

    @cached_property
    def sdist(self) -> Path:
        # setuptools would add whatever an earlier build has listed, and hide a gap in MANIFEST.in.
        (CHECKOUT / "src/fast_checkers.egg-info/SOURCES.txt").unlink(missing_ok=True)
        self.tool("build", "--sdist", "--no-isolation", "--outdir", self.scratch, CHECKOUT)
        return next(self.scratch.glob("*.tar.gz"))

    @cached_property
    def source(self) -> Path:
        """The unpacked sdist."""
        self.run("tar", "xf", self.sdist)
        return self.scratch / self.sdist.name.removesuffix(".tar.gz")

    def archive(self, name: str, cmake: Settings) -> Path:
        """The static library, built by CMake alone from the sources that users can export."""
        folder = self.build_folder(name, cmake)
        code = "from build_support import library; library.write_plain_sources()"
        self.run(self.tools, "-c", code, cwd=folder)
        options = ["-G", "Ninja", "--toolchain", folder / "toolchain.cmake"]
        options += [f"-DCHECKERS_CXXFLAGS={os.environ.get('CHECKERS_CXXFLAGS', '')}"]
        options += ["-DCMAKE_BUILD_TYPE=Release", "-S", "build/generated/libcheckers"]
        self.run("cmake", *options, "-B", "build/library", cwd=folder)
        self.run("cmake", "--build", "build/library", "--target", "checkers_archive", cwd=folder)
        [archive] = folder.glob("build/library/*checkers*.[al]*")
        return archive

    def wheel(
        self, name: str, cmake: Settings, link: str, compiler: Path | None = None, **variables: str
    ) -> Path:
        """Builds the sdist with the compilers of `cmake`, or its modules with `compiler`."""
        folder = self.build_folder(name, cmake)
        for packed in folder.glob("build/lib.*"):  # it may hold modules that have gone since
            shutil.rmtree(packed)
        cpp = str(compiler or cmake["CMAKE_CXX_COMPILER"])
        linker = f"{compiler or cmake['CMAKE_C_COMPILER']} {link}"
        self.tool(
            *("build", "--wheel", "--no-isolation", "--outdir", self.scratch / name, folder),
            **{"CC": cpp, "CXX": cpp, "LDSHARED": linker, "LDCXXSHARED": linker},
            CMAKE_TOOLCHAIN_FILE=str(folder / "toolchain.cmake"),
            **variables,
        )
        [wheel] = (self.scratch / name).glob("*.whl")
        return wheel

    def repaired(self, wheel: Path, system: str, *more: str, **variables: str) -> Path:
        """By the command that cibuildwheel runs. It must find nothing to add to the wheel."""
        defaults = self.package("cibuildwheel") / "resources/defaults.toml"
        options = tomllib.loads(defaults.read_text("utf-8"))["tool"]["cibuildwheel"][system]
        command = (options | WHEEL_OPTIONS.get(system, {}))["repair-wheel-command"]
        folder = wheel.parent / "repaired"
        archs = wheel.stem.rpartition("_0_")[2].replace("universal2", "x86_64,arm64")
        fields = {"wheel": wheel, "dest_dir": folder, "delocate_archs": archs}
        self.run(*(word.format(**fields) for word in command.split()), *more, **variables)
        [result] = folder.glob("*.whl")
        names = self.run("unzip", "-Z1", result).split()
        added = [name for name in names if ".libs/" in name or ".dylibs/" in name]
        expect(not [name for name in added if not name.endswith("/")], f"it needs {added}")
        print(f"   {result.name}: {result.stat().st_size / 1e6:.1f} MB")
        return result

    def unpacked(self, wheel: Path, *platforms: str, more: Sequence[str] = ()) -> Path:
        """A folder with the wheel and what its tests need, for a Python that cannot run pip."""
        folder = wheel.parent / "site"
        tags = [word for tag in platforms for word in ("--platform", tag)]
        wanted = (wheel, *WHEEL_OPTIONS["test-requires"], *more)
        self.tool("pip", "install", "--target", folder, "--only-binary", ":all:", *tags, *wanted)
        return folder

    def check_counts(self, python: Command, cpu: str = "", **variables: str) -> None:
        """Runs the published counts of every variant, and perft 10 by the plain walk."""
        checkers = [*python, "-m", "checkers"]
        version = self.run(*checkers, "--version", **variables)
        expect(cpu in version, f"expected the {cpu} path, not {version}")
        self.run(*checkers, "verify", "--nodes", "1e6", **variables)
        output = self.run(*checkers, "perft", "10", "--hash", "0", "--json", **variables)
        expect(json.loads(output)["nodes"] == _PERFT_10, f"perft 10 gave {output}")

    def check_archive(self, archive: Path, compiler: Command, *runner: str, **more: str) -> None:
        """A C program counts on boards of every width, on the best CPU path and the baseline."""
        program, headers = self.scratch / "count.exe", f"-I{CHECKOUT}/src/libcheckers/include"
        self.run(*compiler, _CLIENTS / "count.c", headers, archive, "-o", program)
        for cpu, (variant, depth, nodes) in itertools.product(("", "baseline"), _COUNTS):
            printed = self.run(*runner, program, variant, depth, CHECKERS_CPU=cpu, **more)
            expect(printed.strip() == nodes, f"{variant} gave {printed}")

    def check_library(
        self,
        package: Path,
        compiler: Command,
        *runner: str,
        linkings: Sequence[Command] = (),
        **more: str,
    ) -> None:
        """A C program makes every call of the static library and of the shared one."""
        client, lib = _CLIENTS / "library_client.c", package / "lib"
        found = {"LD_LIBRARY_PATH": str(lib), "WINEPATH": f"Z:{lib}"}
        for linking in linkings or ([lib / "libcheckers.a"], [f"-L{lib}", "-lcheckers"]):
            self.run(*compiler, client, f"-I{package}/include", *linking, "-o", "client.exe")
            output = self.run(*runner, self.scratch / "client.exe", **more | found)
            expect(output.strip() == "ok", f"the C client printed {output}")

    def check_tests(self, python: Command, tests: Sequence[str] = (), **variables: str) -> None:
        """All the tests, or these, unless the command line has chosen others."""
        pytest = (*python, "-m", "pytest", "-q", "-p", "no:cacheprovider", *(self.tests or tests))
        print("  ", self.run(*pytest, cwd=self.source, **variables).splitlines()[-1])
