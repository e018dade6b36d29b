"""libcheckers: one set of object files, linked as a static and as a shared library."""

import re
import shutil
import sys
from collections.abc import Iterator
from concurrent.futures import Executor, Future
from pathlib import Path

from setuptools.modified import newer_group

from build_support import sources
from build_support.cpu_paths import entry_name, kernel_table, paths_of
from build_support.flags import Compiler, is_msvc, kernel_flags, library_flags

PREFIX_FILES = Path("build_support/prefix")
_EXPORT = re.compile(r'^cdef public [^("]*"(checkers_\w+)"', re.MULTILINE)


class Library:
    def __init__(self, compiler: Compiler, temporary: Path, folder: Path, windows: bool) -> None:
        self._compiler, self._temporary, self._folder = compiler, temporary, folder
        self._windows = windows
        if is_msvc(compiler):
            names = ("checkers_static.lib", "checkers.dll", "checkers.lib")
        elif windows:
            names = ("libcheckers.a", "checkers.dll", "libcheckers.dll.a")
        else:
            shared = "libcheckers.dylib" if sys.platform == "darwin" else "libcheckers.so"
            names = ("libcheckers.a", shared, shared)
        self._static, self._shared, self.linked = (folder / name for name in names)

    def files(self) -> list[Path]:
        described = [self._folder / path.relative_to(PREFIX_FILES) for path in _prefix_files()]
        return sorted({self._static, self._shared, self.linked, *described})

    def search_path_flags(self, extension: Path) -> list[str]:
        """They let an extension find the shared library, wherever the package is installed."""
        if self._windows:
            return []
        here = "@loader_path" if sys.platform == "darwin" else "$ORIGIN"
        levels = len(extension.relative_to(sources.PACKAGE).parts) - 1
        return [f"-Wl,-rpath,{here}/{'../' * levels}{self._folder.name}"]

    def start_compiling(self, pool: Executor) -> Iterator[Future[str]]:
        """Cython runs in this thread, while the pool compiles what it has generated."""
        compiler = self._compiler
        for kernel in sources.KERNELS:
            generated = sources.generate(kernel)
            for path in paths_of(kernel):
                entry = entry_name(kernel, path)
                flags = [f"-DKERNEL_ENTRY={entry}", *kernel_flags(compiler, path)]
                # Object files are named after their sources, so each path needs a copy.
                copy = generated.with_stem(f"{kernel.stem}_{path.name}")
                sources.write_if_changed(copy, generated.read_text("utf-8"))
                yield pool.submit(self._compile, kernel, copy, flags)
        table = sources.write_if_changed(sources.GENERATED / "built_kernels.h", kernel_table())
        flags = [f'-DPACKAGE_VERSION="{sources.VERSION}"', *library_flags(compiler)]
        more = (str(table), str(sources.PACKAGE / "__init__.py"))
        for unit in sources.LIBRARY_UNITS:
            yield pool.submit(self._compile, unit, sources.generate(unit), flags, *more)

    def _compile(self, source: Path, generated: Path, flags: list[str], *depends: str) -> str:
        [target] = self._compiler.object_filenames([str(generated)], False, str(self._temporary))
        if newer_group([str(generated), *sources.DEPENDS, *depends], target):
            # The one variable that Cython makes global gets a name of ours.
            cythons = "__pyx_module_is_main_" + sources.module_name(source).replace(".", "__")
            ours = "checkers_private_unit_" + "_".join(generated.with_suffix("").parts[-2:])
            self._compiler.compile(
                [str(generated)],
                str(self._temporary),
                macros=[sources.C_LINKAGE, (cythons, ours)],
                include_dirs=[*sources.INCLUDE_DIRS, str(sources.GENERATED)],
                extra_postargs=flags,
            )
        return target

    def link(self, objects: list[str]) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)
        for stale in (self._static, self._shared):
            stale.unlink(missing_ok=True)
        name = self._static.stem.removeprefix("lib")
        self._compiler.create_static_lib(objects, name, str(self._folder))
        self._compiler.link_shared_object(
            objects, str(self._shared), extra_postargs=self._link_flags(), target_lang="c"
        )
        self._describe()

    def _link_flags(self) -> list[str]:
        """They export the functions that the units declare public, and nothing else."""
        texts = (unit.read_text("utf-8") for unit in sources.LIBRARY_UNITS)
        names = sorted(name for text in texts for name in _EXPORT.findall(text))
        if self._windows:
            listed = self._list("exports.def", "EXPORTS\n" + "\n".join(names))
            if is_msvc(self._compiler):
                return [f"/DEF:{listed}", f"/IMPLIB:{self._temporary / self.linked.name}"]
            return [listed, f"-Wl,--out-implib,{self._temporary / self.linked.name}"]
        if sys.platform == "darwin":
            self._compiler.linker_so = [
                "-dynamiclib" if word == "-bundle" else word for word in self._compiler.linker_so
            ]
            listed = self._list("exports.txt", "\n".join(f"_{name}" for name in names))
            return [
                f"-Wl,-exported_symbols_list,{listed}",
                f"-Wl,-install_name,@rpath/{self._shared.name}",
            ]
        listed = self._list("exports.map", f"{{ global: {'; '.join(names)}; local: *; }};")
        return [f"-Wl,--version-script={listed},-soname,{self._shared.name},-Bsymbolic,-z,defs"]

    def _list(self, name: str, text: str) -> str:
        return str(sources.write_if_changed(self._temporary / name, text + "\n"))

    def _describe(self) -> None:
        """Writes the files by which CMake and pkg-config find the library."""
        if self._windows:
            shutil.copy(self._temporary / self.linked.name, self.linked)
        facts = {
            "VERSION": sources.VERSION,
            "STATIC": self._static.name,
            "SHARED": self._shared.name,
            "LINKED": self.linked.name,
        }
        for template in _prefix_files():
            text = re.sub(r"@(\w+)@", lambda found: facts[found[1]], template.read_text("utf-8"))
            sources.write_if_changed(self._folder / template.relative_to(PREFIX_FILES), text)


def _prefix_files() -> list[Path]:
    return [path for path in PREFIX_FILES.rglob("*") if path.is_file()]
