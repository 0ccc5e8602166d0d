"""Has CMake build the extension, and puts the libraries that it needs into the package."""

import os
import subprocess
import sys
from pathlib import Path

import pybind11
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

ROOT = Path(__file__).resolve().parent


def cmake(*arguments: object) -> None:
    subprocess.run(["cmake", *map(str, arguments)], cwd=ROOT, check=True)


class BuildWithCMake(build_ext):  # type: ignore[misc]
    def build_extension(self, extension: Extension) -> None:
        build = ROOT / "build-wheel"
        package = Path(self.get_ext_fullpath(extension.name)).resolve().parent
        cmake("--preset", "release", "-B", build, "-DCMAKE_INSTALL_LIBDIR=lib",
              "-DSHAPESEEK_BUILD_PYTHON=ON", "-DSHAPESEEK_BUILD_CLI=OFF",
              "-DSHAPESEEK_BUILD_TESTS=OFF", "-DSHAPESEEK_BUILD_FRONT_END=OFF",
              f"-DPython_EXECUTABLE={sys.executable}", f"-Dpybind11_DIR={pybind11.get_cmake_dir()}")
        cmake("--build", build, "--parallel",
              os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL", os.cpu_count()))
        for component in ("libraries", "python"):
            cmake("--install", build, "--prefix", package, "--component", component, "--strip")
        # A wheel cannot hold links, so each library takes the name that it is loaded by.
        for link in [path for path in (package / "lib").iterdir() if path.is_symlink()]:
            link.resolve().replace(link)


setup(ext_modules=[Extension("shapeseek._core", [])], cmdclass={"build_ext": BuildWithCMake})
