//! What may share a line with a position, or follow it: flags, a label, the turn, and the answer of `solve`.

use plytree_core::{Error, Options};

use super::shapes::{are_prose, is_prose};
use crate::positions::LABELS;
use crate::prose::turn;
use crate::tokens::{self, Kind, Token, Tokens, is_number};

/// Moves every `--name value` into the options. `switches` are the flags that take no value.
pub(super) fn take_flags(tokens: &mut Vec<Token>, switches: &[&str], options: &mut Options) -> Result<(), Error> {
    // A grid's first cells may be dashes too.
    let is_flag = |token: &Token| {
        token.text.starts_with("--swap")
            || (token.kind == Kind::Word
                && token.text.strip_prefix("--").is_some_and(|name| {
                    name.split('-').all(|part| !part.is_empty() && part.chars().all(char::is_alphanumeric))
                }))
    };
    if !tokens.iter().any(is_flag) {
        return Ok(());
    }
    let all = std::mem::take(tokens);
    let mut words = all.split(|token| token.kind == Kind::Space || token.text == "\t").filter(|word| !word.is_empty());
    while let Some(word) = words.next() {
        if !is_flag(&word[0]) {
            tokens.extend(word.iter().chain([&Token::SPACE]));
            continue;
        }
        let flag = word.text()[2..].to_ascii_lowercase();
        let (name, value) = match flag.split_once('=') {
            Some((name, value)) => (name, value.to_owned()),
            None if switches.contains(&flag.as_str()) => (flag.as_str(), "true".to_owned()),
            None => (flag.as_str(), words.next().map(Tokens::text).unwrap_or_default()),
        };
        *options = std::mem::take(options).merge(name, value.trim_matches(['"', '\'']))?;
    }
    Ok(())
}

/// The word of `Moves: h8 i9` or `Game 2: 4453`, and the place of its colon.
pub(super) fn label(tokens: &[Token]) -> Option<(&'static str, usize)> {
    let colon = tokens.iter().position(|token| token.kind == Kind::Colon)?;
    let word = tokens[..colon].trimmed(&[Kind::Space, Kind::Quote, Kind::Number]).text();
    let label = LABELS.into_iter().find(|label| label.eq_ignore_ascii_case(word.trim_end_matches(char::is_numeric)))?;
    (!are_prose(&tokens[colon + 1..])).then_some((label, colon))
}

/// A row, and the words about the turn that begin or end it.
pub(super) struct WithTurn<'a> {
    pub before: Option<&'a str>,
    pub row: &'a str,
    pub after: Option<&'a str>,
}

/// As every word has.
fn has_two_letters_running(text: &str) -> bool {
    text.chars().zip(text.chars().skip(1)).any(|(one, next)| one.is_alphabetic() && next.is_alphabetic())
}

pub(super) fn split_off_turn(line: &str) -> WithTurn<'_> {
    let whole = WithTurn { before: None, row: line, after: None };
    let has_words = |text: &str| has_two_letters_running(text) && tokens::cut(text).has(Kind::Word);
    let statements = if line.contains(' ') && has_words(line) { turn::statements(line) } else { Vec::new() };
    let Some(statement) = statements.iter().find(|statement| statement.turn.is_some()) else { return whole };
    let is_gap = |c: char| c.is_whitespace() || ",;:!()\"".contains(c);
    let is_row = |text: &str| text.contains(|c: char| !is_gap(c) && c != '.') && !has_words(text) && !is_prose(text);
    let before = &line[..statement.span.start];
    let after = &line[statement.span.end..];
    let is_puzzle_number = before.trim().strip_suffix(['.', ')']).is_some_and(is_number);
    let is_question = after.trim_end().ends_with([':', '?', '>']);
    if is_row(before) && before.ends_with(is_gap) && !is_row(after) && !is_puzzle_number {
        let row = before.trim_end_matches([' ', ',', ';', '(']);
        WithTurn { row, after: Some(&line[row.len()..]), ..whole }
    } else if is_row(after) && after.starts_with(is_gap) && before.chars().all(is_gap) && !is_question {
        WithTurn {
            before: Some(&line[..statement.span.end]),
            row: after.trim_start_matches([' ', ',', ';', ':', ')']),
            ..whole
        }
    } else {
        whole
    }
}

/// Whether a line is the first of what `solve` says below a position.
pub(super) fn is_verdict(line: &str) -> bool {
    let words: Vec<&str> = line.split_whitespace().collect();
    matches!(words[..], ["Draw." | "Unknown."] | [_, "wins."] | ["The", "game", "is", "over:", ..])
        || matches!(words[..], ["Unknown.", "Estimate:", ..])
        || matches!(words[..], [_, "wins", .., last] if last.ends_with('.'))
}

/// Whether it is one of those that follow a verdict.
pub(super) fn is_answer(line: &str) -> bool {
    let words: Vec<&str> = line.split_whitespace().collect();
    matches!(
        words[..],
        ["Move", "Then"]
            | ["Searched", _, _]
            | [_, "Draw" | "Unknown" | "Wins" | "Estimate:", ..]
            | [_, _, "wins" | "has", ..]
    )
}
