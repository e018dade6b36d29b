"""Linux: glibc and musl, Arm, old processors, and other Pythons."""

import functools
import sys
import sysconfig
from pathlib import Path

from workshop import CHECKOUT, PYTHON, WHEEL_TESTS, Workshop, expect

_LARGEST_WHEEL = 25_000_000
_DEBIAN_SOURCES = """\
Types: deb-src
URIs: http://deb.debian.org/debian
Suites: {suite}
Components: main
Signed-By: /usr/share/keyrings/debian-archive-keyring.gpg
"""


def _venv(shop: Workshop, name: str, base: str | Path, *wanted: str | Path) -> Path:
    python = shop.scratch / name / "bin/python"
    shop.run(base, "-m", "venv", shop.scratch / name)
    shop.run(python, "-m", "pip", "install", *wanted)
    return python


def _gcc(prefix: str | Path) -> dict[str, str | Path]:
    return {"CMAKE_C_COMPILER": f"{prefix}gcc", "CMAKE_CXX_COMPILER": f"{prefix}g++"}


@functools.cache
def _installed(shop: Workshop) -> Path:
    """With the compiler and the glibc of the manylinux_2_28 image."""
    prefix = shop.conda("manylinux", "gxx_linux-64=14", "sysroot_linux-64=2.28")
    wheel = shop.wheel(
        "manylinux",
        _gcc(prefix / "bin/x86_64-conda-linux-gnu-"),
        # setuptools adds this machine's folder of libraries, so the wanted C library comes first.
        f"-shared -L{prefix}/x86_64-conda-linux-gnu/sysroot/usr/lib64",
        CPPFLAGS=f"-I{shop.python_for('linux-64')}/include/python{PYTHON}",
    )
    wheel = shop.repaired(wheel, "linux", "--plat", "manylinux_2_28_x86_64")
    expect(wheel.stat().st_size < _LARGEST_WHEEL, "the wheel is too large")
    shop.tool("twine", "check", "--strict", shop.sdist, wheel)
    return _venv(shop, "installed", sys.executable, f"{wheel}[test]")


def manylinux(shop: Workshop) -> None:
    """The sdist builds a manylinux_2_28 wheel that passes auditwheel, twine and its tests."""
    shop.check_counts([_installed(shop)])
    shop.check_tests([_installed(shop)], [*WHEEL_TESTS, "tests/libcheckers"])


def old_cpus(shop: Workshop) -> None:
    """That wheel counts on processors without POPCNT or AVX2, and on the first with both."""
    for model, path in (("core2duo", "baseline"), ("Nehalem", "baseline"), ("Haswell", "avx2")):
        shop.check_counts(["qemu-x86_64", "-cpu", model, _installed(shop)], path)


def aarch64(shop: Workshop) -> None:
    """An aarch64 wheel passes auditwheel, and its tests under qemu."""
    prefix = shop.python_for("linux-aarch64")
    wheel = shop.wheel(
        "aarch64",
        {"CMAKE_SYSTEM_NAME": "Linux", "CMAKE_SYSTEM_PROCESSOR": "aarch64"}
        | _gcc("aarch64-linux-gnu-"),
        "-shared",
        CPPFLAGS=f"-I{prefix}/include/python{PYTHON}",
        SETUPTOOLS_EXT_SUFFIX=".so",
        _PYTHON_HOST_PLATFORM="linux-aarch64",
    )
    wheel = shop.repaired(wheel, "linux")
    tags = (*wheel.stem.rpartition("-")[2].split("."), "manylinux_2_28_aarch64")
    site = shop.unpacked(wheel, *tags, "manylinux2014_aarch64")
    qemu = ("qemu-aarch64", "-L", "/usr/aarch64-linux-gnu")
    # The tests start `sys.executable`, which must be emulated too.
    python = shop.work / "bin/python-aarch64"
    shop.script(python.name, *qemu, "-0", python, prefix / f"bin/python{PYTHON}")
    places = {"PYTHONHOME": str(prefix), "PYTHONPATH": str(site)}
    shop.check_library(site / "checkers", ["aarch64-linux-gnu-gcc"], *qemu)
    shop.check_counts([python], "baseline", **places)
    shop.check_tests([python], WHEEL_TESTS, **places)


def _musl_python(shop: Workshop) -> Path:
    """Neither Debian nor conda-forge has one, so it is built from Debian's sources."""
    prefix = shop.work / "envs/python-musl"
    if (prefix / "bin/python3").exists():
        return prefix
    folder = shop.scratch / "debian"
    (folder / "lists/partial").mkdir(parents=True)
    suite = shop.run("sh", "-c", ". /etc/os-release && echo $VERSION_CODENAME").strip()
    (folder / "debian.sources").write_text(_DEBIAN_SOURCES.format(suite=suite))
    places = {"Etc::sourcelist": "/dev/null", "Etc::sourceparts": folder, "Cache": folder}
    places["State::lists"] = folder / "lists"
    apt = ["apt-get", *(f"-oDir::{key}={value}" for key, value in places.items())]
    shop.run(*apt, "update")
    recipes = {
        "zlib": "./configure --static --prefix=$P && make -j2 install",
        "bzip2": "make -j2 CC=$CC CFLAGS=-fPIC libbz2.a && cp *.a $P/lib && cp bzlib.h $P/include",
        "libffi": "./configure --disable-shared --disable-docs --disable-exec-static-tramp"
        " --disable-multi-os-directory --prefix=$P && make -j2 install",
        # The sed stops Python's build from asking for the folders of glibc.
        f"python{PYTHON}": "sed -i 's/--print-multiarch/--none/; /self.add_multiarch_paths()/d'"
        " configure $(find . -maxdepth 1 -name setup.py)"
        " && ./configure --prefix=$P --without-ensurepip --disable-test-modules"
        " --with-pkg-config=no OPT=-O1 && make -j2 install COMPILEALL_OPTS=-q",
    }
    for package, recipe in recipes.items():
        shop.run(*apt, "source", "--download-only", "--tar-only", package, cwd=folder)
        (folder / package).mkdir()
        archive = next(folder.glob(f"{package}_*.orig.tar.*[z2]"))
        shop.run("tar", "xf", archive, "--strip-components=1", cwd=folder / package)
        flags = {"CFLAGS": "-O1 -fPIC", "CPPFLAGS": f"-I{prefix}/include"}
        flags |= {"CC": "musl-gcc", "LDFLAGS": f"-L{prefix}/lib", "P": str(prefix)}
        shop.run("sh", "-c", recipe, cwd=folder / package, **flags)
    return prefix


def _alpine_libc(shop: Workshop) -> Path:
    """A folder with Debian's musl under Alpine's name for it, which is the one auditwheel knows."""
    folder, name = shop.work / "alpine", "libc.musl-x86_64.so.1"
    folder.mkdir(exist_ok=True)
    renamed = ("--set-soname", name, "--output", folder / "libc.so")
    shop.run(shop.tools.with_name("patchelf"), *renamed, "/usr/lib/x86_64-linux-musl/libc.so")
    shop.run("ln", "--force", folder / "libc.so", folder / name)
    return folder


def musllinux(shop: Workshop) -> None:
    """A musllinux wheel passes auditwheel, and its tests on a Python that is built for musl."""
    prefix, libc = _musl_python(shop), _alpine_libc(shop)
    compiler = shop.script("musl-g++", "env", "REALGCC=g++", "musl-gcc")
    cpp = shop.run("sh", "-c", "g++ -xc++ -E -v /dev/null 2>&1 | grep '^ .*/c++/'").split()
    # Those headers were configured for glibc, and ask for its version.
    cpp_headers = ["-D__GLIBC_PREREQ(major,minor)=0", *(f"-I{folder}" for folder in cpp)]
    wheel = shop.wheel(
        "musllinux",
        {"CMAKE_C_COMPILER": "musl-gcc", "CMAKE_CXX_COMPILER": compiler},
        "-shared",
        LDFLAGS=f"-L{libc}",
        CPPFLAGS=" ".join([f"-I{prefix}/include/python{PYTHON}", *cpp_headers]),
        SETUPTOOLS_EXT_SUFFIX=sysconfig.get_config_var("EXT_SUFFIX").replace("gnu", "musl"),
    )
    wheel = shop.repaired(wheel, "linux", "--ldpaths", str(libc))
    expect("musllinux_1_2" in wheel.name, f"auditwheel made {wheel.name}")
    site = shop.unpacked(wheel, "musllinux_1_2_x86_64", "musllinux_1_1_x86_64")
    shop.check_library(site / "checkers", ["musl-gcc"])
    shop.check_counts([prefix / "bin/python3"], PYTHONPATH=str(site))
    shop.check_tests([prefix / "bin/python3"], WHEEL_TESTS, PYTHONPATH=str(site))


def git(shop: Workshop) -> None:
    """The last commit installs from a git+file:// URL, and counts."""
    shop.check_counts([_venv(shop, "git", sys.executable, f"git+{CHECKOUT.as_uri()}")])


def _check_python(shop: Workshop, name: str, package: str) -> None:
    base = shop.conda(name, package) / "bin/python"
    python = _venv(shop, name, base, f"{shop.source}[test]")
    print("  ", shop.run(python, "-VV").strip())
    shop.check_tests([python])


def newest(shop: Workshop) -> None:
    """The tests pass on the newest CPython of conda-forge."""
    _check_python(shop, "newest", "python")


def free_threaded(shop: Workshop) -> None:
    """The tests pass on free-threaded CPython; test_threads.py checks that the GIL stays off."""
    _check_python(shop, "free-threaded", "python-freethreading")
