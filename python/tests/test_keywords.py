"""Keywords are checked by their declarations, and errors name them as Python does."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

import plytree
from plytree._arguments import Rules, TraceOptions


def flags_under(heading):
    """The command's help is made from the declarations of the rules and of the search options."""
    command = [sys.executable, "-m", "plytree", "trace", "--help"]
    help = subprocess.run(command, capture_output=True, check=True, encoding="utf-8").stdout
    section = re.search(rf"^{heading}:\n(.*?)(?=^\S|\Z)", help, re.M | re.S).group(1)
    return set(re.findall(r"^ +--([a-z0-9-]+)", section, re.M))


def test_the_types_know_every_rule_and_search_option():
    assert {flag.replace("-", "_") for flag in flags_under("Rules")} == Rules.__optional_keys__
    assert {"algorithm", "seed"} <= flags_under("Search") <= TraceOptions.__optional_keys__


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: plytree.solve("ttt", line=9), "give line= from 1 to 3"),
        (lambda: plytree.solve("ttt", misere=True), 'has no option "misere="'),
        (lambda: plytree.solve("ttt", no_book="yes"), 'no_book= is True or False, not "yes"'),
        (lambda: plytree.solve("ttt", seconds=-1), "seconds= is a number"),
        (lambda: plytree.solve("ttt", threads=0), "threads= is a whole number, at least 1"),
        (lambda: plytree.count("ttt", no_book=True), 'count has no option "no_book="'),
        (lambda: plytree.count("ttt", depth=-1), 'depth= is a number of moves, or "all"'),
        (lambda: plytree.tree("ttt", width=10), "width= is a whole number, at least 200"),
        (lambda: plytree.review("ttt"), "give the moves"),
        (lambda: plytree.trace(), "give a tree"),
        (lambda: plytree.trace([1, 2], random=(2, 2, 1)), "not both"),
        (lambda: plytree.trace(random=(2, 2)), "random= is three whole numbers"),
        (lambda: plytree.check("ttt", lambda board: 0, depth=0), "depth= should be from 1 to 100"),
        (lambda: plytree.check("ttt", lambda board: 0, depth=1, fastest=True), "depth= without fastest="),
    ],
)
def test_a_bad_keyword_is_named_as_a_keyword(call, words):
    with pytest.raises(plytree.UsageError, match=words):
        call()


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: plytree.solve("nim", "The last stone loses\n3,4,5"), "write misere= for the rule"),
        (lambda: plytree.solve("gomoku", "Freestyle\nh8 i9", renju=True), "leave out renju= for the rule"),
        (lambda: plytree.solve(plytree.tree("ttt", merge=True, depth=2)), 'again with depth="all"'),
        (lambda: plytree.solve("#game=nim&piles=x&v=1"), "the link is damaged: piles="),
        (lambda: plytree.trace([[(1, 2, 6), (4, 2, 3)], [(1, 2, 6), (4, 2, 3)]]), 'choose algorithm="maxn"'),
    ],
)
def test_bad_input_is_told_which_keyword_would_help(call, words):
    with pytest.raises(plytree.InputError, match=words):
        call()


def test_what_is_given_in_the_place_of_a_game_is_told_where_it_belongs():
    with pytest.raises(plytree.UsageError, match="give it as a pathlib.Path"):
        plytree.solve(__file__)
    with pytest.raises(TypeError, match="merge=True"):
        plytree.solve(plytree.tree("ttt"))
    with pytest.raises(TypeError, match="to trace"):
        plytree.solve([[3, 5], [2, 9]])


def test_dashes_in_the_input_are_quoted_as_they_were_given():
    with pytest.raises(plytree.InputError, match="my --old-game.txt"):
        plytree.solve(Path("my --old-game.txt"))


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: plytree.count("gomoku", seconds=0), "seconds= gives more"),
        (lambda: plytree.trace([1, 2], iterations=5), "iterations= makes no difference"),
        (lambda: plytree.tree("connect4", size=(4, 4), merge=True, seconds=0), 'depth="all" gives more'),
    ],
)
def test_a_note_names_keywords_and_points_at_the_callers_line(call, words):
    with pytest.warns(plytree.Note, match=words) as caught:
        call()
    assert caught[0].filename == __file__


def test_a_picture_takes_its_title():
    assert "Week 3" in plytree.tree("nim", 3, title="Week 3", sideways=True).svg()
    assert "Week 3" in plytree.trace([1, 2], title="Week 3", width=600).svg()


def test_a_merged_tree_is_saved_as_the_command_writes_it(tmp_path):
    plytree.tree("nim", 5, merge=True).save(tmp_path / "nim.json")
    command = [sys.executable, "-m", "plytree", "tree", "nim", "5", "--merge", "--json"]
    written = subprocess.run(command, capture_output=True, check=True, encoding="utf-8").stdout
    assert (tmp_path / "nim.json").read_text(encoding="utf-8") == written
