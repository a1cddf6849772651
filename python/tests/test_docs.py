"""The notebook and the manual's examples run."""

import doctest
import re
from pathlib import Path

import nbformat
from nbclient import NotebookClient

ROOT = Path(__file__).parents[2]


def test_the_notebook_runs_and_draws():
    notebook = NotebookClient(nbformat.read(ROOT / "examples/tour.ipynb", as_version=4), timeout=300).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert sum("image/svg+xml" in output.get("data", {}) for output in outputs) >= 5
    assert not [output for output in outputs if output.get("name") == "stderr"]


def test_the_manuals_examples(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for page in ["README.md", "docs/python.md", "docs/search-log.md"]:
        examples = "\n".join(re.findall(r"```pycon\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.S))
        failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(
            doctest.DocTestParser().get_doctest(examples, {}, page, page, 0)
        )
        assert tried > 0 and failed == 0
