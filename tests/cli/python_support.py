"""Helpers for the tests of the Python package, which is used where it was built."""
import os
import sys
import unittest
import warnings

from support import BUILD, SANITIZED, Case, call

PACKAGES = BUILD / "python-package"
MISSING = "Python cannot load a library that is built with a sanitizer" if SANITIZED else None

# The package's language is chosen as it is imported.
os.environ.update(LC_ALL="C.UTF-8", LANGUAGE="")
sys.path.insert(0, str(PACKAGES))
imitak = np = pd = None
if not MISSING:
    try:
        import numpy as np
        import pandas as pd  # noqa: F401
        import scipy  # noqa: F401
    except ImportError as error:
        MISSING = str(error)
    else:
        import imitak


@unittest.skipIf(MISSING, MISSING)
class PythonCase(Case):
    """It works in its own folder, and any warning that it does not expect is an error."""

    def setUp(self):
        super().setUp()
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(self.folder)
        caught = warnings.catch_warnings()
        caught.__enter__()
        self.addCleanup(caught.__exit__)
        warnings.simplefilter("error", imitak.ModelWarning)

    def load(self, text, name="m.imt", **options):
        return imitak.load(self.write(name, text), **options)

    def same(self, found, expected):
        self.assertEqual(np.shape(found), np.shape(expected))
        np.testing.assert_array_equal(found, expected)

    def script(self, text, **env):
        """Runs Python in a process of its own, and returns what it prints."""
        done = call([sys.executable, "-c", text], cwd=self.folder, env={"PYTHONPATH": str(PACKAGES), **env})
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout
