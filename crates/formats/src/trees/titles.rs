//! What stands round a tree in any dialect: mail's `>`, a chat's fences, titles and comments.

use std::borrow::Cow;

use plytree_core::tree::numbers::Kind;

use super::number::is_number;
use crate::literal::{CLOSING, OPENING, declaration};
use crate::prose::table::trees::{TreeWord, claims};
use crate::text::{double_slashes, is_date, opening};

/// With spaces in the place of `>` and of fences, so that each sign keeps its line and column.
pub(super) fn unframed(text: &str) -> Cow<'_, str> {
    fn frame(line: &str) -> usize {
        let rest = line.trim_start_matches(['>', ' ']);
        let is_fence = (rest.starts_with("```") || rest.starts_with("~~~")) && !rest.contains(OPENING);
        if is_fence { line.trim_end().len() } else { line[..line.len() - rest.len()].rfind('>').map_or(0, |at| at + 1) }
    }
    let is_old_mac = text.contains('\r') && !text.contains('\n');
    let text: Cow<str> = if is_old_mac { text.replace('\r', "\n").into() } else { text.into() };
    if text.lines().all(|line| frame(line) == 0) {
        return text;
    }
    let mut plain = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        let length = frame(line);
        plain.extend(std::iter::repeat_n(' ', length));
        plain.push_str(&line[length..]);
    }
    plain.into()
}

/// A line without its comment, and the comment.
pub(super) fn split_comment(line: &str) -> (&str, &str) {
    let slashes =
        double_slashes(line).next().filter(|&at| !line[..at].ends_with(|c: char| !c.is_whitespace() && c != ';'));
    line.split_at(line.find('#').into_iter().chain(slashes).min().unwrap_or(line.len()))
}

fn pieces(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || ",;".contains(c)).filter(|piece| !piece.is_empty())
}

/// Three in a row are data, and no part of a sentence.
pub(super) fn has_run_of_numbers(text: &str) -> bool {
    let mut run = 0;
    pieces(text).any(|piece| {
        run = if is_number(piece) { run + 1 } else { 0 };
        run == 3
    })
}

/// Whether a text begins with numbers in a row, and with words about a tree's shape or its leaves.
pub(super) fn has_bare_leaves(text: &str) -> bool {
    use TreeWord::{Branching, Depth, Leaves, Levels};
    let start = opening(text);
    has_run_of_numbers(start)
        && claims(start).iter().any(|claim| matches!(claim.meaning, Branching(_) | Depth | Levels | Leaves))
}

/// Whether a comment is a list of numbers, and has no word before it.
pub(super) fn is_like_a_branch(comment: &str) -> bool {
    let before_words = comment.split(char::is_alphabetic).next().unwrap_or_default();
    let numbers =
        before_words.split(|c: char| !c.is_numeric() && c != '.').filter(|piece| piece.contains(char::is_numeric));
    before_words.contains(['[', '{', '(', ',']) && numbers.count() > 1
}

/// Where a line's first list opens. An aside such as `(a)` or `[10 points]` is none.
pub(super) fn first_list(line: &str) -> Option<usize> {
    let is_aside = |at: usize| {
        let (before, after) = (&line[..at], &line[at + 1..]);
        let Some(length) = after.find(|c| OPENING.contains(&c) || CLOSING.contains(&c)) else { return false };
        let (inside, rest) = after.split_at(length);
        let is_value = before.ends_with(char::is_alphabetic) || before.trim_end().ends_with(['=', '\'']);
        let is_words = pieces(inside).any(|piece| !is_number(piece)) || pieces(inside).count() == 1;
        let is_among_words = if before.trim().is_empty() {
            inside.chars().all(char::is_alphanumeric)
                && rest[1..].starts_with(' ')
                && rest.contains(char::is_alphanumeric)
        } else {
            !before.trim_end().ends_with(':')
        };
        rest.starts_with([')', ']']) && !is_value && is_words && is_among_words
    };
    line.match_indices(OPENING).map(|(at, _)| at).find(|&at| !is_aside(at))
}

/// Whether a line is `depth = 3`, `int depth = 3;`, `b: 3` or `min:`.
pub(super) fn is_entry(line: &str) -> bool {
    let Some((key, value)) = line.split_once([':', '=']) else { return false };
    let is_one_word = pieces(key).count() == 1;
    if line[key.len()..].starts_with('=') {
        return is_one_word || declaration(line).is_some_and(|(_, value)| pieces(value).count() <= 1);
    }
    let first = pieces(value).next();
    is_one_word && first.map_or(Kind::named(key).is_some(), |first| is_number(first) && pieces(value).count() == 1)
}

/// Whether it begins with a word, or with the number of an exercise and then a word.
pub(super) fn begins_with_words(text: &str) -> bool {
    let is_word = |piece: &str| piece.contains(char::is_alphabetic) && !is_number(piece);
    pieces(text).next().is_some_and(|first| !is_number(first) || first.ends_with('.')) && pieces(text).any(is_word)
}

/// As much of the start of a program's line as is a title: all of a line of words, or the words before a list.
pub(super) fn title_of(line: &str) -> &str {
    let (code, _) = split_comment(line);
    if code.trim_start().starts_with("def ") || is_date(code) {
        return code;
    }
    let list = first_list(code);
    let head = &code[..list.unwrap_or(code.len())];
    let label = head.split_inclusive(':').next().unwrap_or_default();
    if list.is_none() {
        let is_rule = !code.contains(|c: char| c.is_alphanumeric() || c == '∞' || CLOSING.contains(&c));
        let rest = &code[label.len()..];
        return match code {
            // `assert minimax(tree) == 3`
            _ if code.starts_with("== ") => code,
            _ if is_entry(code) || !(is_rule || begins_with_words(code)) => "",
            // `Leaves: 3, 5, 2, 9`
            _ if has_run_of_numbers(rest) && pieces(rest).all(is_number) => label,
            _ => code,
        };
    }
    let words = pieces(label.trim_end_matches(':')).count();
    let ends_title = if label.ends_with(':') {
        words > 1
    } else {
        label.ends_with(' ') && !pieces(label).last().is_some_and(is_number)
    };
    let is_code = label.contains(['"', '=', '>']) || label.starts_with("return ") || declaration(code).is_some();
    if ends_title && !is_code && begins_with_words(label) { label } else { "" }
}
