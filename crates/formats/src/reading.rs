//! The one way in: decides what a text is, a tree or a game, and which game.

use plytree_core::{Error, Options};
use plytree_games::catalog::Kind;

use super::documents::{Document, Input, link};
use super::positions::LABELS;
use super::text::{content_lines, without_byte_order_mark, words};
use super::{SearchCheck, Source, TreeSource, guess, trees};

#[derive(Clone, Debug)]
pub enum Imported {
    Game(Source),
    Tree(TreeSource),
}

/// What the user is looking at, with its rules.
#[derive(Clone, Debug, PartialEq)]
pub enum OnTable {
    Game(Kind, Options),
    Tree(Options),
}

/// What a text may be. Only in the window is a game guessed.
#[derive(Clone, Debug, PartialEq)]
pub enum Expected {
    /// This game, or with `None` the one that the text names.
    Game(Option<Kind>),
    /// A tree to search with these options, or the game that the text names.
    TreeOrNamedGame(Options),
    /// Nothing but a tree, with no save or link round it. It takes the place of one with this search.
    TypedTree(Options),
    /// The address that a browser has gone to.
    Address,
    /// Whatever is pasted or dropped.
    Anything(Option<OnTable>),
}

/// `flags` are rules that were given beside the text.
pub fn read(text: &str, flags: &Options, expected: &Expected, check_search: SearchCheck) -> Result<Imported, Error> {
    let text = without_byte_order_mark(text);
    let last_rules =
        if let Expected::Anything(Some(OnTable::Game(_, rules))) = expected { rules } else { &Options::new() };
    let document = match expected {
        Expected::TypedTree(_) => None,
        Expected::Address => Some(Document::Link(link::read(text)?)),
        _ => Document::find(&Input { text, flags, last_rules, is_game_name: |name| Kind::named(name).is_ok() })?,
    };
    let imported = match document {
        Some(document) => match TreeSource::of(&document, check_search)? {
            Some(tree) => Imported::Tree(tree),
            None => Imported::Game(Source::of(document)?),
        },
        None => read_unnamed(text, flags, expected, check_search)?,
    };
    match (&imported, expected) {
        (Imported::Game(source), Expected::Game(Some(kind))) if source.kind != *kind => {
            Err(Error::position(format!("this is a game of {}, not of {}", source.kind.name(), kind.name())))
        }
        (Imported::Tree(_), Expected::Game(_)) => {
            Err(Error::position("this is a tree of numbers and no game; trace and play open it"))
        }
        (Imported::Tree(_), _) if let Some((name, _)) = flags.iter().next() => {
            Err(Error::rules(format!("a tree has no option --{name}")))
        }
        _ => Ok(imported),
    }
}

/// For a command that takes no tree, and may have named the game itself.
pub fn read_game(text: &str, flags: &Options, kind: Option<Kind>) -> Result<Source, Error> {
    match read(text, flags, &Expected::Game(kind), |_, _| Ok(()))? {
        Imported::Game(source) => Ok(source),
        Imported::Tree(_) => unreachable!("a tree is refused where a game is expected"),
    }
}

fn read_unnamed(
    text: &str,
    flags: &Options,
    expected: &Expected,
    check_search: SearchCheck,
) -> Result<Imported, Error> {
    match expected {
        Expected::Game(Some(kind)) => Ok(Imported::Game(Source::typed(*kind, flags.clone(), text))),
        Expected::TypedTree(last) => TreeSource::replacing(text, last, check_search).map(Imported::Tree),
        Expected::TreeOrNamedGame(search) if trees::is_possible(text) => {
            TreeSource::typed(text, search.clone()).map(Imported::Tree)
        }
        Expected::TreeOrNamedGame(_) => Err(Error::rules(format!(
            "{}. A tree is a nested list, DOT, or an outline whose last lines are such as \"B: 3, 12, 8\" or \"D: 3\"",
            names_no_game()
        ))),
        Expected::Anything(on_table) => guess_tree_or_game(text, on_table.as_ref(), check_search),
        _ => Err(names_no_game()),
    }
}

fn names_no_game() -> Error {
    plytree_core::Cause::NoGameNamed { choices: Kind::choices() }.into()
}

fn guess_tree_or_game(text: &str, on_table: Option<&OnTable>, check_search: SearchCheck) -> Result<Imported, Error> {
    if content_lines(text).next().is_none() {
        return Err(Error::position("there is no position in it"));
    }
    let (game_on_table, search_on_table) = match on_table {
        Some(OnTable::Game(kind, rules)) => (Some((*kind, rules)), None),
        Some(OnTable::Tree(options)) => (None, Some(options)),
        None => (None, None),
    };
    let tree =
        || TreeSource::replacing(text, search_on_table.unwrap_or(&Options::new()), check_search).map(Imported::Tree);
    let game = || guess::game(text, game_on_table).map(Imported::Game);
    // Programs write grids as nested lists too, of marks or of 0, 1 and 2.
    let could_be_grid = !text.contains(|c: char| ('3'..='9').contains(&c)) || speaks_of_board(text);
    let is_tree_wanted = search_on_table.is_some() && trees::is_possible(text) && text.trim().parse::<f64>().is_err();
    match (is_tree_wanted, trees::is_meant(text), could_be_grid) {
        (true, _, true) => tree().or_else(|error| game().map_err(|_| error)),
        (false, true, true) => game().or_else(|error| tree().map_err(|_| error)),
        (true, _, false) | (false, true, false) => tree(),
        (false, false, _) => game(),
    }
}

fn speaks_of_board(text: &str) -> bool {
    let start = &text[..text.floor_char_boundary(4 << 10)];
    words(start)
        .iter()
        .any(|word| ["x", "o"].contains(&word.as_str()) || (word != "game" && LABELS.concat().contains(&word.as_str())))
}

impl Imported {
    /// How the text was taken and what was passed over, in whole sentences.
    pub fn notes(&self) -> Vec<String> {
        match self {
            Imported::Game(source) => source.notes(),
            Imported::Tree(source) => source.notes.clone(),
        }
    }
}
