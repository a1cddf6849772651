//! Nim as a list of piles, however it is punctuated or labelled. After `--piles` the text is a list of moves.

use plytree_core::error::quoted;
use plytree_core::notation::{read_player, read_turn};
use plytree_core::{Error, Notation, Options, Player, Setup};
use plytree_games::Nim;
use plytree_games::nim::Piles;
use plytree_games::nim::rules::{MISERE, PILES, TAKE};

use super::mover::TurnStatements;
use super::{Reading, fields};
use crate::literal::{OPENING, Program};
use crate::notes::Notes;
use crate::stated_rules::{Advice, number};
use crate::text::{list_items, words};

pub(super) const LABELS: [&str; 2] = ["piles", "heaps"];
/// The rules that a table may have a column for.
pub(crate) const RULES: [&str; 2] = [TAKE.name(), MISERE.name()];
const PILE_WORDS: [&str; 4] = ["pile", "heap", "row", "stack"];
const STONE_WORDS: [&str; 8] = ["stone", "stick", "object", "coin", "match", "item", "token", "counter"];
const STROKES: [char; 6] = ['|', '*', 'o', 'O', '●', 'I'];

/// Whether words in lower case name the game in which the last move loses.
pub(crate) fn names_losing_game(title: &str) -> bool {
    title.replace(['è', 'é'], "e").replace('\u{300}', "").contains("misere")
}

/// What to do about a title in lower case that states a rule which is not in force.
pub(crate) fn unmet_rule(title: &str, options: &Options) -> Option<Advice<'static>> {
    let words = words(title);
    let has = |stems: &[&str]| words.iter().any(|word| stems.iter().any(|stem| word.starts_with(stem)));
    let is_of_ending = has(&["last", "final", "cannot", "unable"]);
    let is_denied = has(&["false"]) || words.iter().any(|word| ["not", "no", "non"].contains(&word.as_str()));
    // Whoever cannot move has not taken the last stone.
    let last_loses = match (names_losing_game(title), has(&["los"]), has(&["win"])) {
        (true, ..) => Some(!is_denied),
        (_, loses, wins) if is_of_ending && loses != wins => Some(loses != has(&["cannot", "unable"])),
        _ if is_of_ending && has(&["los", "avoid"]) => Some(true),
        _ => title.contains("normal play").then_some(false),
    };
    let counts_takes = has(&["take", "taking", "remov", "pick", "subtract", "max", "most", "limit"])
        && words.iter().any(|word| number(word).is_some() || word == "any");
    match (last_loses, MISERE.is_on(options) == Ok(true)) {
        (Some(true), false) => Some(Advice::Write(MISERE.name())),
        (Some(false), true) => Some(Advice::LeaveOut(MISERE.name())),
        _ => (counts_takes && !TAKE.is_given(options)).then(|| Advice::Write(TAKE.name())),
    }
}

/// Each pile's label and size, in a line such as `Pile 0: 3, Pile 1: 4 stones` or `Row A: |||`.
pub fn labelled(line: &str) -> Option<Vec<(u32, String)>> {
    let pile = |part: &str| {
        let (name, content) = part.split_once([':', '=']).or_else(|| part.split_once(" has "))?;
        let label = match &words(name)[..] {
            [word, label] if PILE_WORDS.contains(&word.as_str()) => label.clone(),
            [letter] if letter.len() == 1 && content.contains(char::is_numeric) => letter.clone(),
            _ => return None,
        };
        let label = label.parse().ok().or_else(|| label.parse::<char>().ok().map(u32::from))?;
        let strokes = content.matches(STROKES).count();
        if strokes > 0 && content.chars().all(|c| c == ' ' || STROKES.contains(&c)) {
            return Some((label, strokes.to_string())).filter(|_| name.trim().len() > 1);
        }
        let is_noun = |word: &&str| STONE_WORDS.iter().any(|noun| word.to_lowercase().starts_with(noun));
        let items = list_items(content).filter(|word| !is_noun(word) && !word.chars().all(|c| STROKES.contains(&c)));
        match items.collect::<Vec<&str>>()[..] {
            [size] if size.parse::<u32>().is_ok() => Some((label, size.to_owned())),
            _ => None,
        }
    };
    let parts = line.split([',', ';']).filter(|part| !part.trim().is_empty());
    parts.map(pile).collect::<Option<Vec<(u32, String)>>>().filter(|piles| !piles.is_empty())
}

fn labelled_sizes(text: &str, notes: &mut Notes) -> Option<Result<Vec<String>, Error>> {
    let lines = text.lines().filter(|line| !line.trim().is_empty());
    let (labels, sizes): (Vec<u32>, Vec<String>) =
        lines.map(labelled).collect::<Option<Vec<_>>>()?.into_iter().flatten().unzip();
    let first = *labels.first()?;
    if ![0, 1, 'a'.into()].contains(&first) || !labels.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1])) {
        return Some(Err(Error::position(
            "the piles' labels do not run on from the first; list each pile once, in order",
        )));
    } else if first != 1 {
        notes.say("The answer counts the piles from 1.");
    }
    Some(Ok(sizes))
}

fn listed_sizes(text: &str) -> Result<Vec<String>, Error> {
    if text.matches(OPENING).count() > 1 {
        return Err(Error::position("the piles are one list, such as 3,4,5, with no lists inside it"));
    }
    if text.trim_start().starts_with(OPENING)
        && let Ok(program) = Program::parse(text)
        && let [list] = program.statements().collect::<Vec<_>>()[..]
        && let Some(sizes) = list.items().map(|item| item.atom().map(String::from)).collect::<Option<Vec<String>>>()
        && sizes.iter().all(|size| size.parse::<u32>().is_ok())
    {
        return Ok(sizes);
    }
    // A diagram draws each pile after its size.
    let is_strokes = |word: &&str| word.chars().all(|c| c == '|');
    let rows: Vec<(Vec<&str>, Vec<&str>)> = text.lines().map(|line| list_items(line).partition(is_strokes)).collect();
    for (line, (strokes, numbers)) in text.lines().zip(&rows) {
        let drawn = strokes.concat().len();
        if drawn > 0 && numbers.len() == 1 && numbers[0] != drawn.to_string() && !line.trim_start().starts_with('|') {
            return Err(Error::position(format!(
                "{} has a number and another count of strokes; give the sizes alone",
                quoted(line.trim())
            )));
        }
    }
    let mut sizes: Vec<&str> = list_items(text).filter(|word| !is_strokes(word)).collect();
    let widths: Vec<usize> = rows.iter().map(|(_, numbers)| numbers.len()).filter(|&width| width > 0).collect();
    let is_table = widths.len() > 1 && widths.iter().all(|&width| width > 1 && width * widths.len() == sizes.len());
    if is_table && !text.contains(OPENING) && !text.contains(",\n") {
        return Err(Error::position(
            "each line could be a position of its own; put the piles on one line, or use plytree solve --batch",
        ));
    }
    if let [joined] = sizes[..]
        && joined.matches('-').count() > 1
    {
        sizes = joined.split('-').collect();
    }
    Ok(sizes.into_iter().map(str::to_owned).collect())
}

fn read_piles(nim: &Nim, text: &str, notes: &mut Notes) -> Result<Piles, Error> {
    let sizes = labelled_sizes(text, notes).unwrap_or_else(|| listed_sizes(text))?;
    let mut words: Vec<&str> = sizes.iter().map(String::as_str).collect();
    if let Some(group) = words.iter().skip(1).find(|word| word.len() == 3 && word.starts_with('0')) {
        return Err(Error::position(format!(
            "{} could be a pile or the end of a number; write 1000 with no comma",
            quoted(group)
        )));
    }
    let to_move = words.last().and_then(|word| read_player(nim.players(), word));
    words.truncate(words.len() - usize::from(to_move.is_some()));
    nim.piles_of(&words, to_move.unwrap_or(Player::First))
}

pub(super) fn read_setup(options: &Options, text: &str, notes: &mut Notes) -> Result<(Nim, Piles, Vec<String>), Error> {
    let (mut said, text) = TurnStatements::take(text);
    let text = fields::position_in(&text, Nim::NAME, options, &mut said, notes)?.unwrap_or(text);
    let (position, moves) = if PILES.is_given(options) { ("", &*text) } else { (&*text, "") };
    let (nim, start) = Nim::set_up(options, position, |nim, text| read_piles(nim, text, notes))?;
    let reading = said.settle(&nim, read_turn(nim.players(), options)?, notes, |turn| {
        let start = start.with_turn(turn);
        Ok(Reading::of_moves(start, list_items(moves).map(str::to_owned).collect()))
    })?;
    Ok((nim, reading.start, reading.moves))
}

pub(super) fn read_position(nim: &Nim, text: &str) -> Result<Piles, Error> {
    let (_, start, _) = read_setup(&nim.options(), text, &mut Notes::default())?;
    Ok(start)
}
