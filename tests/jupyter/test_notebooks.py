"""Whole notebooks: nbclient runs and saves them, and `hornbook check` reads them."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

import nbclient
import nbformat

EXAMPLE = Path(__file__).parents[2] / "programs/river_crossing.ipynb"


class Notebooks(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.path = Path(folder.name, "saved.ipynb")

    def check(self, *options: str) -> int:
        command = [os.environ["HORNBOOK"], "check", *options, self.path]
        return subprocess.run(command, capture_output=True, check=False).returncode

    def run_and_save(self, notebook: nbformat.NotebookNode) -> str:
        nbclient.NotebookClient(
            notebook, kernel_name="hornbook", timeout=60, allow_errors=True
        ).execute()
        nbformat.write(notebook, self.path)
        return self.path.read_text()

    def test_check_accepts_the_example_as_the_kernel_saves_it(self) -> None:
        saved = self.run_and_save(nbformat.read(EXAMPLE, 4))
        self.assertIn("Moves = [goat, alone, both]", saved)
        self.assertNotIn('"error"', saved)
        self.assertEqual(self.check(), 0)

    def test_update_restores_the_bytes_that_jupyter_saved(self) -> None:
        cells = [
            "p(1, 'é'). p(2, \"<b>\").",
            "?- p(X, Y), Z is X + 40.",
            ":- X is 6 * 7, writeln(X).",
            "?- N is 100 + 23, throw(ball(N)).",
        ]
        cells = [nbformat.v4.new_code_cell(cell) for cell in cells]
        saved = self.run_and_save(nbformat.v4.new_notebook(cells=cells))
        for old, new in [("Z = 41", "Z = 5"), ('"42\\n"', '"5"'), ("(123)", "(5)")]:
            with self.subTest(old):
                self.path.write_text(saved.replace(old, new))
                self.assertEqual(self.check(), 1)
                self.assertEqual(self.check("--update"), 0)
                self.assertEqual(self.path.read_text(), saved)

    def test_an_updated_course_notebook_is_valid(self) -> None:
        self.path.write_text(EXAMPLE.read_text().replace("Ten = 914", "Ten = 915"))
        self.assertEqual(self.check("--update"), 0)
        self.assertIn("Ten = 914", self.path.read_text())
        nbformat.validate(nbformat.read(self.path, nbformat.NO_CONVERT))
        self.assertEqual(self.check(), 0)
