import shutil
import sys
from pathlib import Path

import pytest

import plytree

EXAMPLES = Path(__file__).parents[2] / "examples/check"


@pytest.fixture
def work(tmp_path):
    folder = tmp_path / "work"
    folder.mkdir()
    shutil.copy(EXAMPLES / "solver.py", folder / "ada.py")
    (folder / "bo.py").write_text("raise SystemExit(1)")
    return {
        "each": folder,
        "out": tmp_path / "out",
        "command": [sys.executable, "{}"],
        "trust": sys.platform != "linux",
    }


def test_a_folder_is_marked_into_a_gradebook(work, tmp_path):
    book = tmp_path / "book.csv"
    book.write_text("Name,Username\nAda Quill,ada\nBo Reyes,bo\n")
    with pytest.warns(plytree.Note) as notes:
        marks = plytree.check_each("tictactoe", "b2 a1", gradebook=book, column="Lab", points=3, **work)
    silent, filled = (str(note.message) for note in notes)
    assert '"bo" gave no answer' in silent
    assert "2 of 2 students" in filled
    assert [(mark.name, mark.passed, mark.fault) for mark in marks] == [("ada", True, None), ("bo", False, "crashed")]
    assert book.read_text() == "Name,Username,Lab\nAda Quill,ada,3\nBo Reyes,bo,0\n"
    with pytest.warns(plytree.Note, match="No program gave an answer"):
        assert [mark.passed for mark in plytree.check_each("tree", **work)] == [False, False]


def test_a_tournament_gives_its_standings(work):
    standings = plytree.tournament("tictactoe", levels=["random"], seconds=30, **work)
    assert [(row.name, row.games, row.forfeits) for row in standings] == [("ada", 8, 0), ("random", 8, 0), ("bo", 8, 8)]
    assert (work["out"] / "index.html").is_file()
    with pytest.raises(plytree.UsageError, match="levels="):
        plytree.tournament("tictactoe", levels=["level9"], **work)
