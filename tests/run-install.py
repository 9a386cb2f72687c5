#!/usr/bin/env python3
"""Installs with make from a tarball, and with pip from a clone of this repository's last commit, and then removes the
source and uses what was installed. Usage: run-install.py TARBALL"""
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

from harness import ROOT, attempt, call, conclude, require

BUILD_TIMEOUT = 3000


def succeed(*command, **options):
    done = call(command, **options)
    require(done.returncode == 0, f"{shlex.join(map(str, command))} failed:\n{done.stderr[-3000:]}")
    return done.stdout


def install(prefix):
    source = prefix.parent / "source"
    source.mkdir()
    succeed("tar", "--extract", "--strip-components=1", "--file", sys.argv[1], "--directory", source)
    succeed("./configure", f"--prefix={prefix}", "CFLAGS=-O0", cwd=source)
    succeed("make", f"-j{os.cpu_count()}", "install", cwd=source, timeout=BUILD_TIMEOUT, env={"MAKEFLAGS": ""})
    shutil.rmtree(source)


def embedding_works(prefix):
    flags = succeed("pkg-config", "--cflags", "--libs", "imitak", env={"PKG_CONFIG_PATH": str(prefix / "lib/pkgconfig")})
    program = prefix.parent / "thermostat"
    succeed("cc", prefix / "share/doc/imitak/examples/embedding/thermostat.c", *shlex.split(flags), "-o", program)
    # The first step gains a quarter of 6 - (12 - 4) / 4.
    require("0.25 h  13.00" in succeed(program, env={"LD_LIBRARY_PATH": str(prefix / "lib")}), "a wrong temperature")


def examples_run(prefix):
    examples = [path for path in (prefix / "share/doc/imitak/examples").rglob("*") if path.suffix in (".imt", ".dyn")]
    require(examples, "no example is installed")
    for example in examples:
        succeed(prefix / "bin/imitak", "run", example, cwd=prefix.parent)


def library_is_found(prefix):
    names = [path.name for path in (ROOT / "stdlib").glob("*.imt")]
    require(names, "there is no library")
    for name in names:
        succeed(prefix / "bin/imitak", "check", "-", stdin=f'INCLUDE "{name}"\nA X.K=1\n', cwd=prefix.parent)


def messages_are_translated(prefix):
    for language, word in (("ru", "ошибка"), ("uk", "помилка")):
        said = call([prefix / "bin/imitak", "--nonsense"], env={"LANGUAGE": language}).stderr
        require(word in said, f"not in {language}: {said}")


def extras_are_there(prefix):
    for name in ("man/man1/imitak.1", "bash-completion/completions/imitak", "vim/vimfiles/syntax/imitak.vim",
                 "vim/vimfiles/ftdetect/imitak.vim", "imitak/textmate/imitak.tmLanguage.json", "doc/imitak/README.md"):
        require((prefix / "share" / name).is_file(), f"share/{name} is missing")


def workbench_serves(prefix):
    """The server reads all the files of its page before it prints its address."""
    with subprocess.Popen([prefix / "bin/imitak", "serve", "--listen", "127.0.0.1:0"], stdout=subprocess.PIPE, text=True) as server:
        try:
            url = urlsplit(server.stdout.readline().strip())
            require(url.port, "the server did not start")
            connection = HTTPConnection(url.netloc)
            connection.request("POST", f"{url.path}job?page=1&channel=file&number=1",
                               b'{"task":"start","language":"ru","texts":["Save"]}\n', {"Origin": f"http://{url.netloc}"})
            answer = connection.getresponse().read().decode()
        finally:
            server.terminate()
    require("Сохранить" in answer and "warehouse.imt" in answer, f"no translation or no examples: {answer[:500]}")


PYTHON_TRIAL = """
import sys, imitak
assert imitak.__file__.startswith(sys.argv[1]), imitak.__file__
warehouse = imitak.load(sys.argv[2]).run()
assert len(warehouse.time) > 1
open("tea.mdl", "w").write("Cup Heat = INTEG(-Cup Heat / 2, 64) ~~|\\nINITIAL TIME = 0 ~~|\\nFINAL TIME = 3 ~~|\\n"
                           "TIME STEP = 1 ~~|\\nSAVEPER = 1 ~~|\\n")
assert imitak.load("tea.mdl").run()["cup heat"].tolist() == [64, 32, 16, 8]
assert imitak.load("m.imt", text='INCLUDE "finance.imt"\\nA X.K=K\\nC K=1, LENGTH=0').evaluate("K", [3], of="X") == [3]
try:
    imitak.load("m.imt", text="A X.K=Y")
except imitak.ModelError as error:
    print(error)
"""


def package_works(python, place, env):
    example = shutil.copy(ROOT / "examples/warehouse.imt", place.parent)
    said = succeed(python, "-c", PYTHON_TRIAL, place, example, cwd=place.parent, env={**env, "LANGUAGE": "ru"})
    require("ошибка" in said, f"not in Russian: {said}")


def python_works(prefix):
    package_works(sys.executable, prefix, {"PYTHONPATH": str(next(prefix.glob("lib/python*/*-packages")))})


def tarball_outcomes():
    with tempfile.TemporaryDirectory() as folder:
        prefix = Path(folder) / "prefix"
        if failure := attempt("tarball", install, prefix):
            return [failure]
        found = [attempt("tarball: embedding", embedding_works, prefix)]
        moved = prefix.rename(prefix.with_name("куда угодно"))
        checks = (examples_run, library_is_found, messages_are_translated, extras_are_there, workbench_serves, python_works)
        return found + [attempt(f"tarball: {check.__name__}", check, moved) for check in checks]


def pip_installs_clone():
    with tempfile.TemporaryDirectory() as folder:
        source, place = Path(folder) / "source", Path(folder) / "venv"
        succeed("git", "clone", "--quiet", ROOT.as_uri(), source)
        succeed(sys.executable, "-m", "venv", "--system-site-packages", "--without-pip", place)
        succeed(place / "bin/python", "-m", "pip", "install", "--no-index", "--no-build-isolation", source, timeout=BUILD_TIMEOUT,
                env={"CFLAGS": "-O0", "MAKEFLAGS": ""})
        shutil.rmtree(source)
        package_works(place / "bin/python", place, {})


if __name__ == "__main__":
    conclude("install", [*tarball_outcomes(), attempt("pip", pip_installs_clone)])
