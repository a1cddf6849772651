//! Cuts a file of several games, in SGF or psq, into one text for each.

use plytree_core::Error;

use super::{psq, sgf};

/// For a reader of one game.
pub(super) fn second_game() -> Error {
    Error::file("a second game begins; solve --batch takes them all, and the window offers a choice")
}

/// Whether an SGF or psq game begins with this line.
pub(crate) fn begins_record(line: &str) -> bool {
    let line = line.trim_start_matches('\u{feff}').trim_start();
    sgf::is_start(line) || line.trim_end() == "(" || psq::is_header(line)
}

/// Each game's first line number and its text, which runs up to the next game. A damaged game is among them.
/// `None` if the text has neither SGF nor psq.
pub fn games(text: &str) -> Option<Vec<(usize, &str)>> {
    let text = text.trim_start_matches('\u{feff}');
    if sgf::start_in(text).is_none() && !text.lines().any(psq::is_header) {
        return None;
    }
    let starts = starts(text);
    let ends = starts.iter().copied().skip(1).chain([text.len()]);
    let (mut line, mut counted) = (1, 0);
    let games = starts.iter().zip(ends).map(|(&start, end)| {
        line += text[std::mem::replace(&mut counted, start)..start].matches('\n').count();
        (line, &text[start..end])
    });
    Some(games.collect())
}

fn starts(text: &str) -> Vec<usize> {
    let (mut starts, mut at, mut line_start) = (Vec::new(), 0, Some(0));
    let mut is_in_psq = false;
    while let Some(c) = text[at..].chars().next() {
        let rest = &text[at..];
        let begins_line = line_start == Some(at);
        // A player's name in a psq may have any signs in it.
        let is_whole = sgf::is_start(rest) && (begins_line || !is_in_psq);
        let lacks_its_start = line_start.filter(|_| !is_in_psq && sgf::is_move(rest));
        if let Some(start) = is_whole.then_some(at).or(lacks_its_start) {
            starts.push(start);
            at += sgf::length_of_game(rest);
            (is_in_psq, line_start) = (false, Some(at).filter(|&at| text[..at].ends_with('\n')));
            continue;
        }
        if begins_line && rest.lines().next().is_some_and(psq::is_header) {
            starts.push(at);
            is_in_psq = true;
        }
        at += c.len_utf8();
        line_start = if c == '\n' { Some(at) } else { line_start };
    }
    starts
}

#[cfg(test)]
mod tests {
    use super::*;

    const PSQ: &str = "Piskvorky 15x15, 11:11, 0\n8,8,0\none (;.zip\n-1\n";

    #[test]
    fn each_game_has_its_line_and_its_text() {
        let (nested, quoting) = ("(;B[hh]C[) \\] (;]\n(;W[ig])(;W[aa]))", "(;C[\n(;FF[4\\]\nPiskvorky 9x9\n]) Enjoy\n");
        let text = format!("\u{feff}From a friend:\n{nested}{quoting}{PSQ}{PSQ}(\n;B[aa])");
        assert_eq!(games(&text).unwrap(), [(2, nested), (3, quoting), (7, PSQ), (11, PSQ), (15, "(\n;B[aa])")]);
        assert_eq!(games("x.o/.../... (a note)\n[[1,2],[3]]"), None);
    }

    #[test]
    fn a_damaged_game_hides_no_other() {
        let whole = "(;FF[4]GM[4];B[hh](;W[ig])(;W[aa]))\n";
        let cut = (2..whole.len() - 2).map(|length| format!("{}\n", &whole[..length]));
        for damaged in cut.chain([whole[1..].to_owned(), whole.replacen(';', "", 1), whole.replace("))", ")))")]) {
            for next in [whole, PSQ].into_iter().filter(|next| *next == whole || !damaged.contains('[')) {
                let text = format!("{whole}{damaged}{next}");
                assert_eq!(games(&text).unwrap(), [(1, whole), (2, &damaged), (3, next)], "{damaged}");
            }
        }
    }

    #[test]
    fn a_record_is_known_by_its_first_line() {
        assert!(["(;GM[4]", " ( ;B[hh])", "(", "\u{feff}(;", "Piskvorky 20x20, 7:7, 0"].into_iter().all(begins_record));
        assert!(!["", "(1, 2)", "gomoku h8", ";B[hh]", "Piskvorky is a program"].into_iter().any(begins_record));
    }
}
