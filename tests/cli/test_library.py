"""libimitak as a shared library: what it exports, its first functions through ctypes, and the C of its manual."""
import ctypes
import os
import re
import shlex
import unittest

from support import BUILD, ROOT, SANITIZED, Case, call, needs

LIBRARY = BUILD / ".libs/libimitak.so"


class Diagnostic(ctypes.Structure):
    _fields_ = [("severity", ctypes.c_int), ("file", ctypes.c_char_p), ("line", ctypes.c_size_t), ("column", ctypes.c_size_t),
                ("message", ctypes.c_char_p), ("hint", ctypes.c_char_p)]


@unittest.skipIf(SANITIZED, "Python cannot load a library that is built with a sanitizer")
class Library(unittest.TestCase):
    def compile(self, text):
        self.library = ctypes.CDLL(str(LIBRARY))
        self.library.imitak_compile.restype = self.library.imitak_start.restype = ctypes.c_void_p
        model = ctypes.c_void_p(self.library.imitak_compile(b"m.imt", text.encode()))
        self.addCleanup(self.library.imitak_model_free, model)
        return model

    def test_a_run(self):
        model = self.compile("У ВКЛАД.Н=ВКЛАД.П*К\nИ ВКЛАД=3, К=2, ДЛИНА=3\n")
        run, value = ctypes.c_void_p(self.library.imitak_start(model, ctypes.c_uint64(0))), ctypes.c_double()
        self.library.imitak_step(run)
        self.library.imitak_set(run, b"k", ctypes.c_double(10))
        self.assertEqual([self.library.imitak_step(run) for _ in range(3)], [0, 0, 1])
        self.library.imitak_get(run, "вклад".encode(), ctypes.byref(value))
        self.library.imitak_run_free(run)
        self.assertEqual(value.value, 600)

    def test_diagnostics(self):
        model, first = self.compile("Д А.Н=1\nД Б.Н=Я.Н\n"), Diagnostic()
        self.assertFalse(self.library.imitak_model_is_valid(model))
        self.library.imitak_model_diagnostic(model, ctypes.c_size_t(0), ctypes.byref(first))
        self.assertEqual((first.file, first.line, first.column), (b"m.imt", 2, 7))

    @needs("objdump")
    def test_it_exports_only_its_header_and_needs_no_readline(self):
        exported = [line.split()[-1] for line in call(["nm", "-D", "--defined-only", LIBRARY]).stdout.splitlines()]
        declared = re.findall(r"^\w.*?\b(imitak_\w+)\(", (ROOT / "src/library/imitak.h").read_text(encoding="utf-8"), re.MULTILINE)
        self.assertEqual(sorted(exported), sorted(declared))
        self.assertNotIn("readline", call(["objdump", "-p", LIBRARY]).stdout)


@unittest.skipIf(SANITIZED, "the program would need the sanitizer's own start")
class Manual(Case):
    def test_its_program_prints_what_the_page_shows(self):
        page = (ROOT / "docs/embedding.md").read_text(encoding="utf-8")
        for name, text in re.findall(r"^```(?:c|imt) (\S+)\n(.*?)^```", page, re.MULTILINE | re.DOTALL):
            self.write(name, text)
        built = call([*shlex.split(os.environ.get("CC", "cc")), "-Wall", "-Werror", "tank.c", "-I", ROOT / "src/library", LIBRARY,
                      "-o", "tank"], cwd=self.folder)
        self.assertEqual(built.stderr, "")
        done = call([self.folder / "tank"], cwd=self.folder, env={"LD_LIBRARY_PATH": str(LIBRARY.parent)})
        self.assertEqual(done.stdout, re.search(r"^\./tank\n```\n\n```\n(.*?)^```", page, re.MULTILINE | re.DOTALL)[1])
