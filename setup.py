"""Lets pip build a wheel that holds the library, which the project's own Makefile compiles."""
import os
import re
import shutil
import subprocess
import sysconfig
from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py

ROOT = Path(__file__).resolve().parent
BUILD = ROOT / "build-wheel"


class BuildWithLibrary(build_py):
    def run(self) -> None:
        BUILD.mkdir(exist_ok=True)
        if not (ROOT / "configure").exists():
            subprocess.run(["autoreconf", "--install"], cwd=ROOT, check=True)
        subprocess.run([ROOT / "configure", "--quiet"], cwd=BUILD, check=True)
        subprocess.run(["make", f"-j{os.cpu_count()}", "python-package"], cwd=BUILD, check=True)
        shutil.copytree(BUILD / "python-package", self.build_lib, dirs_exist_ok=True, ignore=shutil.ignore_patterns("__pycache__"))


setup(
    name="imitak",
    version=re.findall(r"AC_INIT\(\[imitak\], \[(.*?)\]", (ROOT / "configure.ac").read_text(encoding="utf-8"))[0],
    description="Runs IMITAK, DYNAMO, Vensim and Stella models",
    license="GPL-3.0-or-later",
    python_requires=">=3.10",
    install_requires=["numpy"],
    extras_require={"pandas": ["pandas"]},
    package_dir={"": "python"},
    packages=["imitak"],
    cmdclass={"build_py": BuildWithLibrary},
    # The library needs no particular Python, but it does need this kind of machine.
    options={"build": {"build_base": str(BUILD / "setuptools")}, "bdist_wheel": {"plat_name": sysconfig.get_platform()}},
)
