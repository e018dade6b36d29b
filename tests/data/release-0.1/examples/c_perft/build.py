"""Builds perft.c with cc or $CC, on Linux or macOS: `python build.py [OUTPUT]`."""

import json
import os
import shlex
import subprocess
import sys
import sysconfig
from pathlib import Path

import checkers


def embedding_flags() -> list[str]:
    """What `python3-config --ldflags --embed` gives, for this very interpreter."""
    config = sysconfig.get_config_vars()
    flags = [f"-L{config['LIBDIR']}", f"-L{config['LIBPL']}", f"-Wl,-rpath,{config['LIBDIR']}"]
    flags += shlex.split(f"-lpython{config['LDVERSION']} {config['LIBS']} {config['SYSLIBS']}")
    if not config["Py_ENABLE_SHARED"] and not config["PYTHONFRAMEWORK"]:
        flags += shlex.split(config["LINKFORSHARED"])  # extensions find Python in the program
    return flags


command = [
    *shlex.split(os.environ.get("CC", "cc")),
    *("-std=c99", "-O2", "-Wall"),
    f"-I{checkers.get_include()}",
    f"-I{sysconfig.get_path('include')}",
    f"-DPYTHON={json.dumps(sys.executable, ensure_ascii=False)}",
    str(Path(__file__).with_name("perft.c")),
    *("-o", sys.argv[1] if len(sys.argv) > 1 else "perft"),
    *embedding_flags(),
]
sys.exit(subprocess.call(command))
