"""Build with `python setup.py build_ext --inplace`."""

from Cython.Build import cythonize
from setuptools import Extension, setup

import checkers

extension = Extension("fast_bot", ["fast_bot.pyx"], include_dirs=[checkers.get_include()])
setup(ext_modules=cythonize(extension))
