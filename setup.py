"""Compiles every module that uses C types: one with a .pxd header, or with `cython.cimports`."""

import os
import sys
import sysconfig
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

# Headers give the C types and locals are inferred, so annotations are for readers and mypy. A
# module without a header switches `annotation_typing` on in its first line.
DIRECTIVES = {
    "language_level": 3,
    "annotation_typing": False,
    "infer_types": True,
    "cdivision": True,
    "auto_pickle": False,
    "binding": False,
}

# The sanitizers of a checked build, such as "address,undefined". See docs/architecture.md.
SANITIZERS = os.environ.get("SOKOBAN_SANITIZERS")
CHECKED = [f"-fsanitize={SANITIZERS}", "-fno-sanitize-recover=all"] if SANITIZERS else []


def compiler_flags() -> list[str]:
    if CHECKED:
        return [*CHECKED, "-DSOKOBAN_CHECKED", "-Og", "-g1", "-fno-wrapv"]
    if sys.platform == "win32":
        return []
    # The loops run over a few words, too few for the vector code of -O3 to pay.
    quick_build = {"-O0", "-Og"} & set(os.environ.get("CFLAGS", "").split())
    flags = ["-g0"] if quick_build else ["-O2", "-g0"]
    # This is the target's platform, in a cross build too.
    if sysconfig.get_platform() == "linux-x86_64":
        flags.append("-mpopcnt")
    else:
        # A fused multiply-add rounds differently, which would change the order of a search.
        flags.append("-ffp-contract=off")
    return flags


def extensions() -> list[Extension]:
    return [
        Extension(
            ".".join(source.with_suffix("").parts),
            [source.as_posix()],
            extra_compile_args=compiler_flags(),
            extra_link_args=CHECKED,
        )
        for source in sorted(Path("sokoban").rglob("*.py"))
        if source.with_suffix(".pxd").exists() or b"cython.cimports" in source.read_bytes()
    ]


class TranslateAndBuild(build_ext):
    """Runs Cython only for a build, and not for an sdist or pip's questions about the project."""

    def run(self) -> None:
        # Set here, because an editable install does not pass the options of `setup` on.
        self.parallel = self.parallel or os.cpu_count() or 1
        translated = cythonize(
            self.extensions,
            build_dir="build/cython",
            compiler_directives=DIRECTIVES,
            nthreads=self.parallel if sys.platform == "linux" else 0,
            quiet=True,
        )
        for extension, result in zip(self.extensions, translated, strict=True):
            extension.sources, extension.depends = result.sources, result.depends
        super().run()


if __name__ == "__main__":
    setup(
        ext_modules=extensions(),
        cmdclass={"build_ext": TranslateAndBuild},
    )
