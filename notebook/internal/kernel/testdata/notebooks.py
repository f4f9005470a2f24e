"""Runs the project's notebooks under nbclient, and compares the text that comes out."""

import pathlib
import unittest

import nbclient
import nbformat

FOLDER = pathlib.Path(__file__).resolve().parents[3]


def text(cell):
    """Returns a cell's output as text, however its streams were cut into messages."""
    parts = []
    for output in cell.get("outputs", []):
        if output.output_type == "stream":
            parts.append(output.text)
        elif output.output_type == "error":
            parts.append(output.ename)
        else:
            parts.append(output.data["text/plain"])
    return "".join(parts)


class Notebooks(unittest.TestCase):
    maxDiff = None

    def test_outputs_match_the_committed_ones(self):
        paths = sorted(FOLDER.glob("*.ipynb"))
        self.assertTrue(paths, f"no notebook in {FOLDER}")
        for path in paths:
            with self.subTest(path.name):
                notebook = nbformat.read(path, as_version=4)
                committed = [text(cell) for cell in notebook.cells]
                nbclient.execute(notebook, cwd=FOLDER, timeout=120)
                nbformat.validate(notebook)
                for cell, want in zip(notebook.cells, committed):
                    if "output-varies" not in cell.metadata.get("tags", []):
                        self.assertEqual(text(cell), want, cell.source)


if __name__ == "__main__":
    unittest.main()
