//! The one way in: decides what a text is, a tree or a game, and which game.

use plytree_core::{Cause, Error, ErrorKind, Options};
use plytree_games::catalog::Kind;

use crate::documents::{self, Document, Input, link};
use crate::guess;
use crate::imported::ImportedGame;
use crate::log::{self, ImportedLog};
use crate::notes::Notes;
use crate::page::Page;
use crate::positions::LABELS;
use crate::prose::words;
use crate::text::{content_lines, opening, without_byte_order_mark};
use crate::tokens;
use crate::trees::{self, ImportedTree, SearchCheck};

#[derive(Clone, Debug)]
pub enum Imported {
    Game(ImportedGame),
    Tree(ImportedTree),
    Log(ImportedLog),
}

impl Imported {
    pub fn notes(&self) -> &Notes {
        match self {
            Imported::Game(source) => &source.notes,
            Imported::Tree(source) => &source.notes,
            Imported::Log(source) => &source.notes,
        }
    }
}

/// What the user is looking at, with its rules.
#[derive(Clone, Debug, PartialEq)]
pub enum OnScreen {
    Game { kind: Kind, rules: Options },
    Tree { search: Options },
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
    Anything(Option<OnScreen>),
}

/// `flags` are rules that were given beside the text.
pub fn read(text: &str, flags: &Options, expected: &Expected, check_search: SearchCheck) -> Result<Imported, Error> {
    let text = without_byte_order_mark(text);
    if !matches!(expected, Expected::TypedTree(_) | Expected::Address) && log::is_meant(text) {
        let imported = Imported::Log(ImportedLog::read(text)?);
        return check_is_expected(&imported, flags, expected).map(|()| imported);
    }
    let last_rules = match expected {
        Expected::Anything(Some(OnScreen::Game { rules, .. })) => rules,
        _ => &Options::new(),
    };
    let document = match expected {
        Expected::TypedTree(_) => None,
        Expected::Address => Some(Document::Link(link::read(text)?)),
        _ => documents::find(&Input { text, flags, last_rules })?,
    };
    let imported = match document {
        Some(document) if let Some(log) = ImportedLog::of(&document) => Imported::Log(log?),
        Some(document) => match ImportedTree::of(&document, check_search)? {
            Some(tree) => Imported::Tree(tree),
            None => Imported::Game(ImportedGame::of(document)?),
        },
        None => read_unnamed(text, flags, expected, check_search)?,
    };
    check_is_expected(&imported, flags, expected)?;
    Ok(imported)
}

/// For a command that takes no tree, and may have named the game itself.
pub fn read_game(text: &str, flags: &Options, kind: Option<Kind>) -> Result<ImportedGame, Error> {
    match read(text, flags, &Expected::Game(kind), |_, _| Ok(()))? {
        Imported::Game(source) => Ok(source),
        Imported::Tree(_) | Imported::Log(_) => unreachable!("all else is refused where a game is expected"),
    }
}

fn check_is_expected(imported: &Imported, flags: &Options, expected: &Expected) -> Result<(), Error> {
    match (imported, expected) {
        (Imported::Game(source), Expected::Game(Some(kind))) if source.kind != *kind => {
            Err(Error::position(format!("this is a game of {}, not of {}", source.kind.name(), kind.name())))
        }
        (Imported::Tree(_), Expected::Game(_)) => {
            Err(Error::position("this is a tree of numbers and no game; trace and play open it"))
        }
        (Imported::Log(_), Expected::Game(_)) => Err(Error::about_option(
            ErrorKind::Position,
            "this is a search's log and no game; check ",
            "log",
            " judges it",
        )),
        (Imported::Log(_), _) => flags.allow_only("a log", &[]),
        (Imported::Tree(_), _) if let Some((name, _)) = flags.iter().next() => {
            Err(Cause::UnknownOption { owner: "a tree".to_owned(), name: name.to_owned() }.into())
        }
        _ => Ok(()),
    }
}

/// A text that names no game.
fn read_unnamed(
    text: &str,
    flags: &Options,
    expected: &Expected,
    check_search: SearchCheck,
) -> Result<Imported, Error> {
    let names_no_game = || Cause::NoGameNamed { choices: Kind::choices() };
    match expected {
        Expected::Game(Some(kind)) => Ok(Imported::Game(ImportedGame::typed(*kind, flags.clone(), text))),
        Expected::TypedTree(last) => ImportedTree::replacing(text, last, check_search).map(Imported::Tree),
        Expected::TreeOrNamedGame(search) if trees::is_possible(text) || search.get(trees::BRANCHING).is_some() => {
            ImportedTree::typed(text, search.clone()).map(Imported::Tree)
        }
        Expected::TreeOrNamedGame(_) if text.trim_start().starts_with(|c: char| c.is_ascii_digit() || c == '-') => {
            let before = "numbers alone name no game and have no levels; put nim or connect4 before them, or give ";
            Err(Error::about_option(ErrorKind::Rules, before, trees::BRANCHING, " for the leaves of a tree"))
        }
        Expected::TreeOrNamedGame(_) => Err(Error::rules(format!(
            "{}. A tree is a nested list, DOT, or an outline whose last lines are such as \"B: 3, 12, 8\" or \"D: 3\"",
            names_no_game()
        ))),
        Expected::Anything(on_screen) => guess_tree_or_game(text, on_screen.as_ref(), check_search),
        Expected::Game(None) | Expected::Address => Err(names_no_game().into()),
    }
}

/// What a pasted text is taken for.
#[derive(Clone, Copy)]
enum Guess {
    Tree,
    Game,
}

/// The likeliest guess, and the one to try if that fails.
struct Guesses {
    first: Guess,
    second: Option<Guess>,
}

fn guesses(text: &str, is_tree_on_screen: bool) -> Guesses {
    // Programs write grids as nested lists too, of marks or of 0, 1 and 2.
    let has_low_digits = |page: Page| !tokens::text_of(&page.rows).contains(|c: char| ('3'..='9').contains(&c));
    let could_be_grid = Page::read(text, &Options::new(), &[]).is_ok_and(has_low_digits) || speaks_of_board(text);
    let is_number = text.trim().parse::<f64>().is_ok();
    if is_tree_on_screen && trees::is_possible(text) && !is_number {
        Guesses { first: Guess::Tree, second: could_be_grid.then_some(Guess::Game) }
    } else if !trees::is_meant(text) {
        Guesses { first: Guess::Game, second: None }
    } else if could_be_grid {
        Guesses { first: Guess::Game, second: Some(Guess::Tree) }
    } else {
        Guesses { first: Guess::Tree, second: None }
    }
}

fn guess_tree_or_game(text: &str, on_screen: Option<&OnScreen>, check_search: SearchCheck) -> Result<Imported, Error> {
    if content_lines(text).next().is_none() {
        Page::read(text, &Options::new(), &[])?;
        return Err(Error::position("there is no position in it"));
    }
    let last_game = match on_screen {
        Some(OnScreen::Game { kind, rules }) => Some((*kind, rules)),
        _ => None,
    };
    let last_search = match on_screen {
        Some(OnScreen::Tree { search }) => Some(search),
        _ => None,
    };
    let read_as = |guess: Guess| match guess {
        Guess::Game => guess::game(text, last_game).map(Imported::Game),
        Guess::Tree => {
            ImportedTree::replacing(text, last_search.unwrap_or(&Options::new()), check_search).map(Imported::Tree)
        }
    };
    let Guesses { first, second } = guesses(text, last_search.is_some());
    let likeliest = read_as(first);
    // If both fail, the likelier one's refusal is the one to show.
    if let Err(refusal) = &likeliest
        && let Some(Ok(mut other)) = second.map(read_as)
    {
        if let (Cause::Unreachable(_), Imported::Tree(tree)) = (refusal.cause(), &mut other) {
            tree.notes.assume("Read the list as a tree, since no game reaches it as a grid.");
        }
        return Ok(other);
    }
    likeliest
}

fn speaks_of_board(text: &str) -> bool {
    let is_label = |word: &str| word != "game" && LABELS.contains(&word);
    words(opening(text)).iter().any(|word| word.text == "x" || word.text == "o" || is_label(&word.text))
}
