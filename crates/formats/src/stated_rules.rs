//! A title may state a rule. One that is not in force is refused, because the answer would be to another question.

use plytree_core::error::quoted;
use plytree_core::{Error, ErrorKind, Options, Setup};
use plytree_games::grid::GridRules;
use plytree_games::grid::rules::{EXACT, LINE, RENJU, SIZE};
use plytree_games::{Gomoku, Nim};

use super::positions::{grid_rules, piles};
use super::text::words;

/// Games on the same boards that plytree does not play.
const OTHER_GAMES: [&str; 7] = ["caro", "pente", "connect6", "popout", "notakto", "ultimate", "othello"];
const NUMBERS: [&str; 7] = ["zero", "one", "two", "three", "four", "five", "six"];

/// What to do about a title that states a rule which is not in force.
pub(super) enum Advice<'a> {
    Write(&'a str),
    LeaveOut(&'a str),
    /// No option would help, for this reason.
    Unplayable(&'static str),
}

/// `game` is the game's name, and `switches` its [`Setup::SWITCHES`].
pub(super) fn check(game: &str, switches: &[&str], options: &Options, title: &str) -> Result<(), Error> {
    let lower = title.to_lowercase();
    let advice = match (game, grid_rules(game, options)) {
        (Nim::NAME, _) => piles::unmet_rule(&lower, options),
        (_, Some(rules)) => unmet_grid_rule(game, rules, &lower, options),
        _ => {
            switches.iter().copied().find(|name| lower.contains(name) && options.get(name).is_none()).map(Advice::Write)
        }
    };
    advice.map_or(Ok(()), |advice| Err(refusal(title, advice)))
}

fn refusal(title: &str, advice: Advice) -> Error {
    const OTHERWISE: &str = "or begin a title with #";
    let doubt = format!("{} could be a title or a rule", quoted(title.trim()));
    let (verb, rule) = match advice {
        Advice::Write(rule) => ("write", rule),
        Advice::LeaveOut(rule) => ("leave out", rule),
        Advice::Unplayable(reason) => return Error::position(format!("{doubt}; {reason}, {OTHERWISE}")),
    };
    Error::about_option(ErrorKind::Position, format!("{doubt}; {verb} "), rule, format!(" for the rule, {OTHERWISE}"))
}

pub(super) fn number(word: &str) -> Option<usize> {
    word.parse().ok().or_else(|| NUMBERS.iter().position(|name| *name == word))
}

fn unmet_grid_rule(game: &str, rules: GridRules, title: &str, options: &Options) -> Option<Advice<'static>> {
    let all = words(&title.replace('×', "x"));
    let words: Vec<&str> = all.iter().map(String::as_str).collect();
    let has = |known: &[&str]| words.iter().any(|word| known.contains(word));
    let is_other = |word: &str| OTHER_GAMES.contains(&word);
    let is_reversed = piles::names_losing_game(title) || (has(&["row", "line"]) && has(&["loses"]));
    if is_reversed || words.iter().any(|word| is_other(word)) || words.windows(2).any(|pair| is_other(&pair.concat())) {
        return Some(Advice::Unplayable("plytree does not play by that rule, so leave it out"));
    }
    let is_renju = RENJU.is_on(options) == Ok(true);
    if has(&["renju"]) && !is_renju {
        if game != Gomoku::NAME {
            return Some(Advice::Unplayable("Renju is a rule of gomoku"));
        }
        return Some(Advice::Write(RENJU.name()));
    }
    let sides = [rules.columns, rules.rows].map(usize::from);
    let size = words
        .windows(3)
        .find_map(|three| number(three[0]).zip(number(three[2])).filter(|_| ["x", "by"].contains(&three[1])));
    let names_size = has(&["size", "boardsize", "gametype", "rows", "columns", "cols", "width", "height"]);
    let side = words.iter().rev().find_map(|word| word.parse::<usize>().ok()).filter(|_| names_size && size.is_none());
    if size.is_some_and(|(one, other)| sides != [one, other] && sides != [other, one])
        || side.is_some_and(|side| !sides.contains(&side) && side != sides[0] * sides[1])
    {
        return Some(Advice::Write(SIZE.name()));
    }
    let line = (0..words.len()).find_map(|at| match words[at..] {
        [count, "in", "a", "row" | "line", ..] | [count, "to", "win", ..] | ["inarow" | "k", count, ..] => {
            number(count)
        }
        ["connect", count, ..] if game != Gomoku::NAME => number(count),
        ["win", "length", count, ..] => number(count),
        _ => None,
    });
    if line.is_some_and(|line| line != usize::from(rules.line)) {
        return Some(Advice::Write(LINE.name()));
    }
    // No line on a small board is longer than it need be.
    let is_exact = title.contains("exact")
        || title.contains("overline")
        || (has(&["standard"]) && has(&["rule", "rules", "gomoku"]));
    let is_free = has(&["freestyle"]) || title.contains("or more");
    if is_renju {
        return has(&["freestyle"]).then(|| Advice::LeaveOut(RENJU.name()));
    }
    if game != Gomoku::NAME {
        return None;
    }
    match EXACT.read(options) {
        Ok(None) if is_exact && !is_free => Some(Advice::Write(EXACT.name())),
        Ok(Some(true)) if is_free && !is_exact => Some(Advice::LeaveOut(EXACT.name())),
        _ => None,
    }
}
