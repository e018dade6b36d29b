"""macOS. Nothing here can run it, so the wheels are built and then read."""

import os
import re
from pathlib import Path

from workshop import PYTHON, WHEEL_OPTIONS, Workshop, expect

_OLDEST = WHEEL_OPTIONS["macos"]["environment"]["MACOSX_DEPLOYMENT_TARGET"]
_TOOLS = ("ar", "install_name_tool", "ld", "libtool", "lipo", "nm", "otool", "ranlib", "strip")


def macos_arm64(shop: Workshop) -> None:
    """An arm64 wheel links with Apple's linker, and passes delocate."""
    _check_wheel(shop, "arm64", ["arm64"])


def macos_x86_64(shop: Workshop) -> None:
    """So does an x86-64 wheel."""
    _check_wheel(shop, "x86_64", ["x86_64"])


def macos_universal(shop: Workshop) -> None:
    """So does a build for both, as python.org's Python makes it, and it has the AVX2 path."""
    _check_wheel(shop, "universal2", ["arm64", "x86_64"])


def _system_root(shop: Workshop) -> Path:
    """Apple's SDK is not free. zig has its open headers, and a list of libSystem's symbols."""
    libc = shop.package("ziglang") / "lib/libc"
    root = shop.work / "MacOSX.sdk"
    if not root.exists():
        (root / "usr/lib").mkdir(parents=True)
        (root / "usr/include").symlink_to(libc / "include/any-darwin-any")
        stub = (libc / "darwin/libSystem.tbd").read_text()
        # This linker does not know the newest kind of processor that the list names.
        (root / "usr/lib/libSystem.tbd").write_text(re.sub(r",\s*arm64e\.x1-\w+", "", stub))
    return root


def _check_wheel(shop: Workshop, name: str, machines: list[str]) -> None:
    apple = {t: shop.script(f"apple/{t}", next(shop.clang.glob(f"*-darwin*-{t}"))) for t in _TOOLS}
    tools = apple["ld"].parent
    path = f"{tools}:{shop.work}/tools/bin:{os.environ['PATH']}"
    root, python = _system_root(shop), shop.python_for("osx-arm64" if name == "arm64" else "osx-64")
    cpp = shop.conda("libcxx", "libcxx-devel=20", platform="osx-64") / "include/c++/v1"
    target = ("--no-default-config", f"--target={machines[0]}-apple-macos{_OLDEST}")
    target += ("-isysroot", root, f"-B{tools}", "-mlinker-version=900", "-Qunused-arguments")
    flags = " ".join(f"-arch {machine}" for machine in machines)
    cmake = {
        "CMAKE_SYSTEM_NAME": "Darwin",
        "CMAKE_OSX_SYSROOT": root,
        "CMAKE_C_COMPILER": shop.script(f"{name}-macos-clang", shop.clang / "clang", *target),
        "CMAKE_CXX_COMPILER": shop.script(
            f"{name}-macos-clang++", shop.clang / "clang++", *target, "-nostdlib++", "-I", cpp
        ),
        **{f"CMAKE_{t.upper()}": apple[t] for t in ("ar", "ranlib", "install_name_tool")},
    }
    wheel = shop.wheel(
        f"macos-{name}",
        cmake,
        f"-bundle -undefined dynamic_lookup {flags}",  # as Python's own settings have it
        ARCHFLAGS=flags,
        CPPFLAGS=f"-I{python}/include/python{PYTHON} {flags}",
        MACOSX_DEPLOYMENT_TARGET=_OLDEST,
        PATH=path,
        SETUPTOOLS_EXT_SUFFIX=f".cpython-{PYTHON.replace('.', '')}-darwin.so",
        _PYTHON_HOST_PLATFORM=f"macosx-{_OLDEST}-{name}",
    )
    wheel = shop.repaired(wheel, "macos", PATH=path, MACOSX_DEPLOYMENT_TARGET=_OLDEST)
    shop.run("unzip", "-q", wheel, "-d", wheel.parent)
    package = wheel.parent / "checkers"
    [extension], library = package.glob("_core*.so"), package / "lib/libcheckers.dylib"
    for binary in (extension, library, *package.glob("bin/*")):
        built = shop.run(apple["lipo"], "-archs", binary).split()
        expect(sorted(built) == machines, f"{binary.name} is for {built}")
        for machine in machines:
            _check_binary(shop, apple, binary, machine, is_extension=binary == extension)
    name_in_it = shop.run(apple["otool"], "-D", library).split()[-1]
    expect(name_in_it == "@rpath/libcheckers.dylib", f"the install name is {name_in_it}")
    has_avx2 = b"perft_american_avx2" in (package / "lib/libcheckers.a").read_bytes()
    expect(has_avx2 == ("x86_64" in machines), "the AVX2 path belongs to x86-64, and only there")


def _check_binary(
    shop: Workshop, apple: dict[str, Path], binary: Path, machine: str, is_extension: bool
) -> None:
    commands = shop.run(apple["otool"], "-arch", machine, "-l", binary)
    expect(re.findall(r"minos (\S+)", commands) == [_OLDEST], f"{binary.name} needs a later macOS")
    needed = set(re.findall(r"LC_LOAD_DYLIB\n.*\n *name (\S+)", commands))
    expect(needed == {"/usr/lib/libSystem.B.dylib"}, f"{binary.name} needs {needed}")
    symbols = shop.run(shop.clang / "llvm-nm", f"--arch={machine}", "-m", "-u", binary)
    loose = re.findall(r"(\S+) \(dynamically looked up\)", symbols)
    strays = [name for name in loose if not (is_extension and re.match("__?Py", name))]
    expect(not strays, f"{binary.name} leaves {strays} undefined")
    expect("(from libSystem)" in symbols, f"nm printed nothing of {binary.name}")
