//! A title may state a rule. One that is not in force is refused, because the answer would be to another question.

use plytree_core::error::quoted;
use plytree_core::{Error, Options, Setup};
use plytree_games::grid::GridRules;
use plytree_games::grid::rules::{EXACT, LINE, RENJU, SIZE};
use plytree_games::{Gomoku, Nim};

use super::positions::{grid_rules, piles};
use super::text::words;

/// Games on the same boards that plytree does not play.
const OTHER_GAMES: [&str; 7] = ["caro", "pente", "connect6", "popout", "notakto", "ultimate", "othello"];
const NUMBERS: [&str; 7] = ["zero", "one", "two", "three", "four", "five", "six"];

/// `game` is the game's name, and `switches` its [`Setup::SWITCHES`].
pub(super) fn check(game: &str, switches: &[&str], options: &Options, title: &str) -> Result<(), Error> {
    let lower = title.to_lowercase();
    let advice = match (game, grid_rules(game, options)) {
        (Nim::NAME, _) => piles::unmet_rule(&lower, options),
        (_, Some(rules)) => unmet_grid_rule(game, rules, &lower, options),
        _ => switches.iter().find(|name| lower.contains(**name) && options.get(name).is_none()).map(|name| write(name)),
    };
    advice.map_or(Ok(()), |advice| {
        let title = quoted(title.trim());
        Err(Error::position(format!("{title} could be a title or a rule; {advice}, or begin a title with #")))
    })
}

pub(super) fn write(flag: &str) -> String {
    format!("write --{flag} for the rule")
}

pub(super) fn leave_out(flag: &str) -> String {
    format!("leave out --{flag} for the rule")
}

pub(super) fn number(word: &str) -> Option<usize> {
    word.parse().ok().or_else(|| NUMBERS.iter().position(|name| *name == word))
}

fn unmet_grid_rule(game: &str, rules: GridRules, title: &str, options: &Options) -> Option<String> {
    let all = words(&title.replace('×', "x"));
    let words: Vec<&str> = all.iter().map(String::as_str).collect();
    let has = |known: &[&str]| words.iter().any(|word| known.contains(word));
    let is_other = |word: &str| OTHER_GAMES.contains(&word);
    let is_reversed = piles::names_losing_game(title) || (has(&["row", "line"]) && has(&["loses"]));
    if is_reversed || words.iter().any(|word| is_other(word)) || words.windows(2).any(|pair| is_other(&pair.concat())) {
        return Some("plytree does not play by that rule, so leave it out".to_owned());
    }
    let is_renju = RENJU.is_on(options) == Ok(true);
    if has(&["renju"]) && !is_renju {
        return Some(if game == Gomoku::NAME { write(RENJU.name()) } else { "Renju is a rule of gomoku".to_owned() });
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
        return Some(write(SIZE.name()));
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
        return Some(write(LINE.name()));
    }
    // No line on a small board is longer than it need be.
    let is_exact = title.contains("exact")
        || title.contains("overline")
        || (has(&["standard"]) && has(&["rule", "rules", "gomoku"]));
    let is_free = has(&["freestyle"]) || title.contains("or more");
    if is_renju {
        return has(&["freestyle"]).then(|| leave_out(RENJU.name()));
    }
    if game != Gomoku::NAME {
        return None;
    }
    match EXACT.read(options) {
        Ok(None) if is_exact && !is_free => Some(write(EXACT.name())),
        Ok(Some(true)) if is_free && !is_exact => Some(leave_out(EXACT.name())),
        _ => None,
    }
}
