"""The Cython sources, and the C++ that is generated from them."""

import re
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension

PACKAGE = Path("src/checkers")
LIBRARY = PACKAGE / "_lib"
GENERATED = Path("build/generated")
HEADERS = sorted(PACKAGE.rglob("*.h"))
INCLUDE_DIRS = sorted({header.parent.as_posix() for header in HEADERS})
DEPENDS = [path.as_posix() for path in (*HEADERS, *sorted(Path("build_support").glob("*.py")))]
VERSION = re.findall(r'__version__ = "(.+)"', (PACKAGE / "__init__.py").read_text("utf-8"))[0]

KERNELS = sorted(LIBRARY.glob("kernels/*.pyx"))
LIBRARY_UNITS = sorted(set(LIBRARY.rglob("*.pyx")) - set(KERNELS))
EXTENSIONS = sorted(set(PACKAGE.rglob("*.pyx")) - set(LIBRARY.rglob("*.pyx")))

C_LINKAGE = ("CYTHON_EXTERN_C", 'extern "C"')
DIRECTIVES = {
    "language_level": 3,
    "auto_pickle": False,
    "binding": False,
    "cdivision": True,
    "embedsignature": True,
    "embedsignature.format": "clinic",
    "freethreading_compatible": True,
}


def module_name(source: Path) -> str:
    return ".".join(source.relative_to("src").with_suffix("").parts)


def generate(source: Path) -> Path:
    """Runs Cython, unless the C++ is up to date."""
    [module] = cythonize(
        Extension(module_name(source), [source.as_posix()], language="c++"),
        build_dir=GENERATED.as_posix(),
        include_path=["src"],
        compiler_directives=DIRECTIVES,
    )
    return Path(module.sources[0])


def write_if_changed(path: Path, text: str) -> Path:
    """A file that keeps its time causes no rebuild."""
    if not path.exists() or path.read_text("utf-8") != text:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")
    return path
