//! Words that say whose turn it is: `O to move`, `Next player: O`, `Yellow's turn`, `X moved last`.

use std::ops::Range;

use plytree_core::Player;

use super::literal::{CLOSING, OPENING};
use super::stated_rules::number;
use super::text::{QUOTES, words};

/// Each `_` is a player's name.
const PHRASES: [(When, &str); 3] = [
    (
        When::Now,
        "_ turn,turn _,turn of _,turn for _,_ to move,_ to play,_ to go,to move _,to play _,_ s move,_ s go,_ next,next _,\
         _ moves next,_ plays next,_ goes next,_ move next,_ to move next,next turn _,next to move _,next to play _,\
         next move _,next up _,current _,curr _,cur _,current turn _,active _,_ your turn,_ your move,your turn _,\
         your move _,_ turn to move,_ turn to play,_ on move,on move _,_ has move,_ up,mark _,mover _,\
         _ enter your move,_ make your move,_ choose your move,_ to win,_ moves and wins,find best move for _,\
         what best move for _,what should _ play,where should _ go,where should _ play,where should _ move",
    ),
    (
        When::First,
        "_ starts,_ started,_ begins,_ began,_ first,first _,starting _,first move _,_ to start,_ to move first,\
         _ moves first,_ moved first,_ plays first,_ played first,_ goes first,_ went first",
    ),
    (
        When::Last,
        "_ just moved,_ just played,_ has just moved,_ moved last,_ played last,last _,last move _,last move by _",
    ),
];
const FILLERS: [&str; 17] = [
    "it", "is", "now", "the", "player", "p", "side", "whose", "will", "please", "let", "var", "const", "char", "int",
    "string", "self",
];
/// Every phrase has one of these, or of their longer forms.
const CUES: [&str; 16] = [
    "turn", "mov", "play", "go", "next", "cur", "active", "up", "mark", "start", "begin", "began", "first", "last",
    "went", "enter",
];
const LONGEST_LINE: usize = 80;
const MOST_WORDS: usize = 9;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum When {
    Now,
    /// The player who began the game.
    First,
    /// The player who has just moved.
    Last,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Name {
    Mark(Player),
    /// A colour or a number.
    Other(Player),
    /// First among stones, and second against red.
    Black,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Turn {
    pub when: When,
    pub name: Name,
}

fn name(word: &str, may_be_number: bool) -> Option<Name> {
    Some(match word {
        "x" | "×" | "❌" | "cross" | "crosses" => Name::Mark(Player::First),
        "o" | "⭕" | "nought" | "noughts" | "circle" => Name::Mark(Player::Second),
        "red" | "r" | "🔴" | "●" => Name::Other(Player::First),
        "yellow" | "y" | "🟡" | "blue" | "🔵" | "white" | "w" | "⚪" | "○" | "-1" => Name::Other(Player::Second),
        "black" | "b" | "⚫" => Name::Black,
        "1" | "one" if may_be_number => Name::Other(Player::First),
        "2" | "two" if may_be_number => Name::Other(Player::Second),
        _ => return None,
    })
}

fn has_cue(text: &str) -> bool {
    text.contains(['t', 'm', 'p', 'g', 'c', 'T', 'M', 'P', 'G', 'C'])
        && words(text).iter().any(|word| CUES.iter().any(|cue| word.starts_with(cue)))
}

/// A puzzle's caption goes on after the turn: `O to move and win in 3`. One of a set begins with its number.
fn strip_goal(words: &mut Vec<&str>) {
    if let [.., "win" | "wins", "in", _, "moves"] = words[..] {
        words.pop();
    }
    if let [.., "win" | "wins", "in", count] = words[..]
        && number(count).is_some()
    {
        words.truncate(words.len() - 2);
    }
    match words[..] {
        [first, _, .., "moves", "and", "wins"] if first.parse::<u32>().is_ok() => _ = words.remove(0),
        [.., "moves", "and", "wins"] => {}
        [.., "and", "win" | "wins" | "draw"] => words.truncate(words.len() - 2),
        _ => {}
    }
}

/// What a text says, if it says nothing else.
pub(super) fn read(text: &str) -> Option<Turn> {
    if text.len() > LONGEST_LINE {
        return None;
    }
    let all = words(text);
    let mut words: Vec<&str> = all.iter().map(String::as_str).collect();
    strip_goal(&mut words);
    // `Turn 2` counts the turns.
    let may_be_number = words.iter().any(|word| ["player", "p", "mark", "to"].contains(word));
    let mut names: Vec<Name> = words.iter().filter_map(|word| name(word, may_be_number)).collect();
    let ordinal = words.iter().position(|word| ["first", "second"].contains(word)).filter(|_| names.is_empty());
    if let Some(at) = ordinal {
        names.push(Name::Mark(if words[at] == "first" { Player::First } else { Player::Second }));
    }
    // `Player 2 (O)` is one player.
    let name = match names[..] {
        [only] => only,
        [mark @ Name::Mark(_), Name::Other(_) | Name::Black] | [Name::Other(_) | Name::Black, mark @ Name::Mark(_)] => {
            mark
        }
        _ => return None,
    };
    let is_name = |at: usize| Some(at) == ordinal || self::name(words[at], may_be_number).is_some();
    let first = (0..words.len()).find(|&at| is_name(at))?;
    let is_kept = |&at: &usize| match words[at] {
        "s" => matches!(words.get(at + 1), Some(&"move" | &"go")) && at > 0 && is_name(at - 1),
        word => at == first || !(is_name(at) || FILLERS.contains(&word)),
    };
    let kept = (0..words.len()).filter(is_kept).map(|at| if at == first { "_" } else { words[at] });
    let phrase = kept.collect::<Vec<&str>>().join(" ");
    let found = PHRASES.iter().find(|(_, phrases)| phrases.split(',').any(|known| known == phrase));
    found.map(|&(when, _)| Turn { when, name })
}

/// The longest run of a line's words that says whose turn it is.
pub(super) fn find(line: &str) -> Option<(Range<usize>, Turn)> {
    if !has_cue(line) && !line.contains("to win") {
        return None;
    }
    let is_balanced = line.matches(OPENING).count() == line.matches(CLOSING).count();
    // A row of dots beside the words is no part of them.
    let is_alone = !line.contains(['/', '|']) && line.matches(['.', '_', '-']).count() < 3;
    if let Some(turn) = read(line).filter(|_| is_balanced && is_alone) {
        return Some((0..line.len(), turn));
    }
    let span = |word: &str| {
        let start = word.as_ptr().addr() - line.as_ptr().addr();
        start..start + word.len()
    };
    let pieces = line.split(|c: char| c.is_whitespace() || ",;()".contains(c));
    let spans: Vec<Range<usize>> = pieces.filter(|word| !word.is_empty()).map(span).collect();
    let cue = spans.iter().rposition(|span| has_cue(&line[span.clone()]))?;
    let is_edge = |word: &str| !words(word).is_empty() && !word.contains(['/', '|']) && word.matches('.').count() < 2;
    let ends = cue..spans.len().min(cue + MOST_WORDS);
    let runs = (cue.saturating_sub(MOST_WORDS)..=cue).flat_map(|first| ends.clone().map(move |last| (first, last)));
    let runs = runs.filter(|&(first, last)| spans[first..=last].iter().all(|span| is_edge(&line[span.clone()])));
    let found = runs.map(|(first, last)| spans[first].start..spans[last].end).filter_map(|span| {
        let text = &line[span.clone()];
        let is_code = text.contains(['[', ']', '{', '}', '"', '=']) || text.matches(QUOTES).count() > 2;
        let is_cut = text.matches('(').count() != text.matches(')').count();
        let turn = read(text).filter(|_| !is_code && !is_cut && !text.starts_with(char::is_numeric))?;
        // Beside a row of cells, only the plainest words name a player.
        (text.len() > "x first".len() || text.contains(':')).then_some((span, turn))
    });
    let (span, turn) = found.max_by_key(|(span, _)| span.len())?;
    let is_bracketed = line[..span.start].ends_with('(') && line[span.end..].starts_with(')');
    Some((span.start - usize::from(is_bracketed)..span.end + usize::from(is_bracketed), turn))
}

/// Whether words speak of the turn, whether or not they can be [read].
pub(super) fn is_spoken_of(text: &str) -> bool {
    let all = words(text);
    let words: Vec<&str> = all.iter().map(String::as_str).collect();
    let is_count = matches!(words[..], ["turn", number] if number.parse::<u32>().is_ok()) && !text.contains(['=', ':']);
    let has_phrase = words.windows(2).any(|pair| {
        matches!(
            pair,
            ["to" | "s" | "your", "move" | "play"]
                | ["next" | "current" | "active" | "first" | "starting", "player"]
                | ["is", "next"]
                | ["moves" | "goes" | "plays" | "went" | "moved", "first" | "second" | "next"]
        )
    });
    let is_heading = matches!(words[..], ["player" | "next" | "mark" | "mover", _] | [_, "starts" | "begins"]);
    !is_count && (has_phrase || is_heading || words.contains(&"turn"))
}

/// Whether words have a player and a move in them, as `you play O` does.
pub(super) fn is_hinted_at(text: &str) -> bool {
    is_spoken_of(text)
        || (has_cue(text) && words(text).iter().any(|word| matches!(name(word, false), Some(Name::Mark(_)))))
}
