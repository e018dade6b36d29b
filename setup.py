"""Builds libcheckers and the extensions. The package's metadata is in pyproject.toml."""

import copy
import os
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

sys.path.insert(0, str(Path(__file__).parent))

from build_support import sources
from build_support.flags import extension_flags, is_msvc
from build_support.library import Library


def extension(source: Path) -> Extension:
    return Extension(
        sources.module_name(source),
        [source.as_posix()],
        language="c++",
        include_dirs=sources.INCLUDE_DIRS,
        define_macros=[sources.C_LINKAGE],
        depends=sources.DEPENDS,
    )


class BuildExtensions(build_ext):
    """Builds the library and then the extensions, on all cores."""

    def finalize_options(self) -> None:
        super().finalize_options()
        self.parallel = self.parallel or os.cpu_count()

    def library(self) -> Library:
        # Linking the library changes the compiler's settings on macOS.
        compiler, folder = copy.copy(self.compiler), Path(self.build_lib, "checkers/lib")
        windows = os.environ.get("SETUPTOOLS_EXT_SUFFIX") == ".pyd" or sys.platform == "win32"
        return Library(compiler, Path(self.build_temp), folder, windows)

    def build_extensions(self) -> None:
        if is_msvc(self.compiler) and not self.compiler.initialized:
            self.compiler.initialize()  # or else the threads would race to do it
        library = self.library()
        with ThreadPoolExecutor(self.parallel) as pool:
            objects = list(library.start_compiling(pool))
            for module in self.extensions:
                source = Path(module.sources[0])
                module.sources = [sources.generate(source).as_posix()]
                module.extra_compile_args = extension_flags(self.compiler)
                module.extra_link_args = [str(library.linked), *library.search_path_flags(source)]
            library.link([compiled.result() for compiled in objects])
        self.library_files = library.files()
        super().build_extensions()

    def copy_extensions_to_source(self) -> None:
        super().copy_extensions_to_source()
        for built in self.library_files:
            place = "src" / built.relative_to(self.build_lib)
            place.parent.mkdir(parents=True, exist_ok=True)
            place.unlink(missing_ok=True)  # a running program may have it mapped
            shutil.copy(built, place)


setup(
    ext_modules=[extension(source) for source in sources.EXTENSIONS],
    cmdclass={"build_ext": BuildExtensions},
)
