"""Windows, under Wine."""

import itertools
from pathlib import Path

from workshop import CHECKOUT, PYTHON, WHEEL_OPTIONS, Workshop, expect

_GNU = "x86_64-w64-mingw32"
_MINGW = Path("/usr", _GNU)
# What Microsoft's runtime has, as mingw-w64's calls it. _fltused is only a mark.
_ALIASES = [
    f"/alternatename:{names}"
    for names in ("__chkstk=___chkstk_ms", "_fltused=__ImageBase", "__image_base__=__ImageBase")
]
# pip reads markers for the system that it runs on, so it would not fetch pytest's colorama.
# NumPy 2 calls functions of the C runtime that Wine 8 lacks.
_FOR_THE_TESTS = (*WHEEL_OPTIONS["test-requires"], "colorama", "numpy<2", "starlette", "uvicorn")


def _wine(shop: Workshop) -> dict[str, str]:
    return {
        "WINEPREFIX": str(shop.work / "wine"),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "mscoree,mshtml=",  # or it offers to download them
        "LC_ALL": "C.UTF-8",  # for file names
    }


def _as_for_msvc(shop: Workshop, machine: str) -> list[str | Path]:
    """Microsoft's own headers are not free. Those of mingw-w64 declare the same functions."""
    headers = ("/imsvc", _MINGW / "include", f"/FI{Path(__file__).parent}/msvc_headers.h")
    return [shop.clang / "clang-cl", f"--target={machine}-pc-windows-msvc", *headers, "/GS-"]


def _msvc_mode(shop: Workshop, machine: str) -> dict[str, str | Path]:
    """CMake's variables for clang-cl, with mingw-w64's start-up code in place of Microsoft's."""
    runtime = shop.work / "runtime"
    runtime.mkdir(exist_ok=True)
    start_up = (_MINGW / "lib/crt2.o", _MINGW / "lib/dllcrt2.o")
    shop.run(shop.clang / "llvm-lib", f"/out:{runtime}/libcmt.lib", *start_up)
    shop.run("cp", _MINGW / "lib/libmoldname.a", runtime / "oldnames.lib")
    libraries = [f"{_MINGW}/lib/lib{name}.a" for name in ("mingw32", "mingwex", "ucrt", "kernel32")]
    libraries.append(shop.run(f"{_GNU}-gcc", "-print-libgcc-file-name").strip())
    link = f"/lldmingw /manifest:no /libpath:{runtime} {' '.join(_ALIASES)}"
    library_link = f"{link} /entry:DllMainCRTStartup"
    compiler = shop.script(f"{machine}-clang-cl", *_as_for_msvc(shop, machine))
    return {
        "CMAKE_SYSTEM_NAME": "Windows",
        "CMAKE_TRY_COMPILE_TARGET_TYPE": "STATIC_LIBRARY",
        "CMAKE_C_COMPILER": compiler,
        "CMAKE_CXX_COMPILER": compiler,
        "CMAKE_AR": shop.clang / "llvm-lib",
        "CMAKE_LINKER": shop.clang / "lld-link",
        "CMAKE_RC_COMPILER": shop.clang / "llvm-rc",
        "CMAKE_C_STANDARD_LIBRARIES": " ".join(libraries),
        "CMAKE_EXE_LINKER_FLAGS": link,
        "CMAKE_SHARED_LINKER_FLAGS": library_link,
        "CMAKE_MODULE_LINKER_FLAGS": library_link,
    }


def windows(shop: Workshop) -> None:
    """A win_amd64 wheel passes delvewheel, installs under Wine, and passes the tests there."""
    prefix = shop.python_for("win-64")
    # As in a released wheel, clang-cl builds libcheckers. Here setuptools can only drive a gcc.
    flags = ("--no-default-config", f"--target={_GNU}", "--sysroot=/usr", "-Qunused-arguments")
    flags += ("-D_UCRT", "-D__MSVCRT_VERSION__=0xE00", "-lucrt", "-fuse-ld=lld")
    flags += tuple(f"-Wl,-Xlink={alias}" for alias in _ALIASES)
    gcc = shop.script(f"{_GNU}-clang", shop.clang / "clang", *flags)
    wheel = shop.wheel(
        "windows",
        _msvc_mode(shop, "x86_64"),
        f"-shared {prefix}/libs/python{PYTHON.replace('.', '')}.lib",
        compiler=gcc,
        CPPFLAGS=f"-I{prefix}/include -DMS_WIN64= -fno-stack-protector",  # Debian's Python has it
        SETUPTOOLS_EXT_SUFFIX=".pyd",
        _PYTHON_HOST_PLATFORM="win-amd64",
    )
    wheel = shop.repaired(wheel, "windows")
    shop.tool(
        *("pip", "download", "--dest", wheel.parent, "--only-binary", ":all:"),
        *("--platform", "win_amd64", wheel, *_FOR_THE_TESTS),
    )
    home = shop.scratch / "Python für Windows"  # as users' folders have spaces and accents
    shop.run("cp", "--archive", "--link", prefix, home)
    if PYTHON != "3.11":  # Wine 8 aborts in the WMI query that `platform` makes
        (home / "DLLs/_wmi.pyd").unlink()
    wine = _wine(shop) | {"WINEPATH": f"Z:{home};Z:{home}/Scripts;Z:{home}/Library/bin"}
    python = ["wine", home / "python.exe"]
    pip = (*python, next(home.glob("Lib/ensurepip/_bundled/pip-*.whl")) / "pip")
    from_folder = ("--no-index", "--no-compile", "--find-links", f"Z:{wheel.parent}")
    shop.run(*pip, "install", *from_folder, "fast-checkers", *_FOR_THE_TESTS, **wine)

    _run_the_readme(shop, ["wine", home / "Scripts/checkers.exe"], wine)
    lib = home / "Lib/site-packages/checkers/lib"
    _check_runtime_is_free(lib / "checkers_static.lib")
    linkings = ([lib / "checkers_static.lib"], [lib / "checkers.lib"])
    shop.check_library(lib.parent, [gcc], "wine", linkings=linkings, **_wine(shop))
    shop.check_counts(python, **wine)
    shop.check_counts(python, "baseline", CHECKERS_CPU="baseline", **wine)
    # Under Wine 8, a ProcessPoolExecutor hangs whatever it is given to run.
    shop.check_tests(python, ["-k", "not test_jobs_run_in_other_processes"], **wine)


def _run_the_readme(shop: Workshop, checkers: list[str | Path], wine: dict[str, str]) -> None:
    expect("388623673" in shop.run(*checkers, "perft", "12", **wine), "perft 12 is wrong")
    commands = (
        "checkers verify --template python -o adapter.py",
        'checkers verify --engine "python adapter.py" --all',
        "echo status %errorlevel%",
    )
    (shop.scratch / "readme.bat").write_text("".join(f"@{line}\r\n" for line in commands))
    report = shop.run("wine", "cmd", "/c", "readme.bat", **wine)
    expect(report.split()[-1] == "0", f"verify did not pass its own template:\n{report}")


def _check_runtime_is_free(archive: Path) -> None:
    """Or a program that is built for debugging, or with /MT, could not link it."""
    content = archive.read_bytes().upper()
    expect(b"/FAILIFMISMATCH" not in content, "the library is tied to one C++ runtime")
    expect(b"/DEFAULTLIB" not in content, "the library names a C runtime")


def mingw(shop: Workshop) -> None:
    """The exported sources build with mingw-w64's gcc, and count under Wine."""
    compilers = {"CMAKE_C_COMPILER": f"{_GNU}-gcc", "CMAKE_CXX_COMPILER": f"{_GNU}-g++"}
    system = {"CMAKE_SYSTEM_NAME": "Windows", "CMAKE_SYSTEM_PROCESSOR": "AMD64"}
    archive = shop.archive("mingw", system | compilers)
    shop.check_archive(archive, [f"{_GNU}-gcc"], "wine", **_wine(shop))


def windows_arm64(shop: Workshop) -> None:
    """clang-cl compiles the library for Arm64."""
    _check_runtime_is_free(shop.archive("windows-arm64", _msvc_mode(shop, "aarch64")))


def msvc_branches(shop: Workshop) -> None:
    """The branches that only MSVC itself takes compile, with GCC's extensions forbidden."""
    avx512 = ["x86_64", "-mavx512f", "-mavx512vpopcntdq", "-DLANES_AVX512"]
    avx2 = ["x86_64", "-mavx2", "-DLANES_AVX2"]
    targets = (["x86_64"], avx2, avx512, ["aarch64"], ["i686", "-D_X86_"])
    folders = [f"-I{CHECKOUT}/src/libcheckers/{name}" for name in ("platform", "include", "hub")]
    for (machine, *flags), bits in itertools.product(targets, (32, 64, 128)):
        shop.run(
            *(*_as_for_msvc(shop, machine), "/std:c++17", "/Zs", "-fno-delayed-template-parsing"),
            *(*flags, *folders, f"-DWORD_BITS={bits}"),
            *("--", Path(__file__).parent / "msvc_probe.cpp"),
        )
