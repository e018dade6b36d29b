"""Building clients of the native API as a user would: in a folder of their own."""

import importlib.machinery
import importlib.util
import os
import shutil
import subprocess
import sys
import sysconfig

import pytest

COMPILER = (os.environ.get("CC") or sysconfig.get_config_var("CC") or "cl").split()[0]
needs_compiler = pytest.mark.skipif(not shutil.which(COMPILER), reason="there is no C compiler")


def run(*command, **options):
    """The output of a command that has to succeed."""
    result = subprocess.run(command, capture_output=True, text=True, timeout=300, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def build_extensions(source, folder):
    pytest.importorskip("Cython")
    pytest.importorskip("setuptools")
    shutil.copytree(source, folder, dirs_exist_ok=True)
    # Optimising would take most of the tests' time.
    quick = {} if sys.platform == "win32" else {"CFLAGS": "-O0"}
    run(sys.executable, "setup.py", "build_ext", "--inplace", cwd=folder, env=os.environ | quick)
    return folder


def load(folder, name):
    spec = importlib.machinery.PathFinder.find_spec(name, [str(folder)])
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
