"""What the steps of check_platforms.py share: environments, builds and a log."""

import os
import shlex
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent
PROJECT = tomllib.loads((CHECKOUT / "pyproject.toml").read_text("utf-8"))
SHOWN_LINES = 30


class CheckError(Exception):
    """A step has failed."""


def expect(condition: bool, complaint: str) -> None:
    if not condition:
        raise CheckError(complaint)


def compilers(name: str) -> dict[str, str]:
    """The variables that make setuptools use a compiler."""
    cached = f"ccache {name}" if shutil.which("ccache") else name
    linker = f"{name} -shared"
    return {"CC": cached, "CXX": cached, "LDSHARED": linker, "LDCXXSHARED": linker}


class Bench:
    """Downloaded environments are kept between runs. What is built is made afresh, once a run."""

    def __init__(self, work: Path, tests: list[str]) -> None:
        self.work, self.tests = work, tests
        self.scratch = work / "scratch"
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
            raise CheckError(f"{command[0]} is not installed: see docs/platforms.md") from None
        output = result.stdout + result.stderr
        with self.log.open("a", encoding="utf-8") as log:
            log.write(f"$ {line}\n{output}")
        tail = "\n".join(output.splitlines()[-SHOWN_LINES:])
        expect(result.returncode == 0, f"{tail}\n   {line} exited with {result.returncode}")
        return result.stdout

    def tool(self, module: str, *arguments: str | Path, cwd: Path | None = None) -> str:
        return self.run(self.tools, "-m", module, *arguments, cwd=cwd)

    def conda(self, name: str, *packages: str, platform: str = "linux-64") -> Path:
        prefix = self.work / "envs" / name
        if not (prefix / "conda-meta/history").exists():
            where = ("--prefix", prefix, "--platform", platform, "--channel", "conda-forge")
            self.run("micromamba", "create", "--yes", *where, *packages)
        return prefix

    def venv(self, name: str, base: str | Path) -> Path:
        """The Python of a clean virtual environment."""
        self.run(base, "-m", "venv", self.scratch / name)
        return self.scratch / name / "bin/python"

    @cached_property
    def tools(self) -> Path:
        """A Python with the tools for building and checking."""
        python = self.work / "tools/bin/python"
        if not python.exists():
            self.run(sys.executable, "-m", "venv", self.work / "tools")
        packages = [*PROJECT["build-system"]["requires"], *PROJECT["dependency-groups"]["wheels"]]
        self.run(python, "-m", "pip", "install", "auditwheel", "build", "twine", *packages)
        return python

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

    @cached_property
    def wheel(self) -> Path:
        self.run(self.tools, "-m", "pip", "wheel", "--no-deps", self.sdist, **compilers("g++"))
        return next(self.scratch.glob("*.whl"))

    @cached_property
    def installed(self) -> Path:
        """The Python of a clean virtual environment with the wheel."""
        python = self.venv("installed", sys.executable)
        self.run(python, "-m", "pip", "install", self.wheel)
        return python

    def build(
        self, name: str, compiler: str, flags: str = "", link: Sequence[str] = (), **variables: str
    ) -> Path:
        """Builds the sdist with another compiler, and returns the folder to import it from."""
        library = self.scratch / name
        self.run(
            *(self.tools, "setup.py", "build", "--build-lib", library),
            *("--build-temp", f"build/{name}", "build_ext", *link),
            cwd=self.source,
            CHECKERS_CXXFLAGS=f"{flags} {os.environ.get('CHECKERS_CXXFLAGS', '')}",
            **compilers(compiler),
            **variables,
        )
        return library
