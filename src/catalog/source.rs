//! Works out which game a text is about, and whether it is a save or a typed position.

use super::{AnyGame, Kind};
use crate::notation::link::Link;
use crate::notation::margins::without_label;
use crate::notation::text::{content_lines, content_rows, is_empty_row, is_prose, is_verdict};
use crate::record::{Record, Save};
use crate::{Error, Line, Options, Setup};

const MOST_LINES_TO_GUESS_BY: usize = 100;

#[derive(Clone, Debug)]
enum Body {
    Save(Box<Save>),
    /// Another program's record, which says nothing of seats.
    Foreign(Box<Save>),
    Typed(Options, String),
}

/// A game that has been named, but whose moves are not yet checked.
#[derive(Clone, Debug)]
pub struct Source {
    pub kind: Kind,
    body: Body,
    /// A link asks for the best move.
    pub(super) is_quiz: bool,
}

impl Source {
    pub fn typed(kind: Kind, options: Options, position: &str) -> Source {
        Source { kind, body: Body::Typed(options, position.to_owned()), is_quiz: false }
    }

    pub fn saved(save: Save) -> Result<Source, Error> {
        let kind = Kind::named(save.game()).map_err(|error| error.in_file("\"game\""))?;
        Ok(Source { kind, body: Body::Save(Box::new(save)), is_quiz: false })
    }

    /// The game of a link. Whatever is wrong with it is the link's fault, and no flag's.
    pub fn linked(address: &str) -> Result<Source, Error> {
        if let Some(moves) = Link::foreign_moves(address) {
            return Ok(Source::typed(Kind::ConnectFour, Options::new(), moves));
        }
        let link = Link::read(address)?;
        let source = Kind::named(&link.game)
            .map(|kind| Source { is_quiz: link.is_quiz, ..Source::typed(kind, link.options, &link.position) });
        source
            .and_then(|source| source.preview().map(|_| source))
            .map_err(|error| Error::position(format!("the link is damaged: {error}")))
    }

    /// Reads a text that names its own game: a save, a link, or a command such as Ctrl+C copies.
    /// `None` if it names none.
    pub fn named_in(text: &str, options: &Options) -> Result<Option<Source>, Error> {
        let json = without_wrapping(text);
        let is_save = json.trim_start().starts_with('{');
        let foreign = match Save::sgf_start(text) {
            _ if is_save => None,
            Some(_) => Some(Save::from_sgf(text, options)?),
            None => Save::is_psq(text).then(|| Save::from_psq(text, options)).transpose()?,
        };
        if let Some(save) = foreign {
            return Ok(Some(Source { kind: Kind::Gomoku, body: Body::Foreign(Box::new(save)), is_quiz: false }));
        }
        let links: Vec<&str> = text.lines().filter(|_| !is_save).filter_map(Link::find).take(2).collect();
        if let Some((name, _)) = options.iter().next().filter(|_| is_save || !links.is_empty()) {
            return Err(Error::rules(format!("a save or a link has its own rules: leave out --{name}")));
        }
        match links[..] {
            [] if is_save => return Source::saved(Save::from_json(&json)?).map(Some),
            [] => {}
            [link] => return Source::linked(link).map(Some),
            _ => return Err(Error::position("there is more than one link")),
        }
        let mut lines = content_rows(text);
        while let Some(line) = lines.next() {
            let line = line.trim().trim_matches('"');
            let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
            match Kind::named(first.trim_end_matches([':', ',', ';', '"'])) {
                // "Nim positions" is a title.
                Ok(kind) if !is_prose(rest) => {
                    let position: String = std::iter::once(rest).chain(lines).flat_map(|line| [line, "\n"]).collect();
                    return Ok(Some(Source::typed(kind, options.clone(), &position)));
                }
                _ if is_prose(line) || is_empty_row(line) => {}
                _ => break,
            }
        }
        Ok(None)
    }

    /// Reads a text for a command that may have named the game itself.
    pub fn read(text: &str, kind: Option<Kind>, options: &Options) -> Result<Source, Error> {
        match (Source::named_in(text, options)?, kind) {
            (Some(source), Some(kind)) if source.kind != kind => {
                Err(Error::position(format!("this is a game of {}, not of {}", source.kind.name(), kind.name())))
            }
            (Some(source), _) => Ok(source),
            (None, Some(kind)) => Ok(Source::typed(kind, options.clone(), text)),

            (None, None) => {
                Err(Error::rules(format!("the position does not name its game: give {} first", Kind::choices())))
            }
        }
    }

    /// Reads a text that names no game: with the rules on the table if it can, or else as the one game that can.
    pub fn guess(text: &str, on_table: Option<(Kind, Options)>) -> Result<Source, Error> {
        let read = |kind: Kind, options: Options| {
            let source = Source::typed(kind, options, text);
            source.preview().map(|preview| (source, preview.title))
        };
        let content: String = content_lines(text)
            .map(without_label)
            .skip_while(|line| is_prose(line))
            .take_while(|line| !is_verdict(line))
            .take(MOST_LINES_TO_GUESS_BY)
            .collect::<Vec<&str>>()
            .join("\n");
        let is_numeric = !content.contains(|c: char| c.is_alphabetic() || "/🔴🟡".contains(c));
        let digits = content.matches(|c: char| c.is_ascii_digit()).count();
        let refusal = match on_table.map(|(kind, options)| read(kind, options)) {
            Some(Ok((source, _))) => return Ok(source),
            // A few numbers could be meant for any game, so they never change the game.
            Some(Err(refusal)) if is_numeric && digits < 4 => return Err(refusal),
            Some(Err(refusal)) => Some(refusal),
            None => None,
        };
        // The likeliest game comes first, because its refusal is the one to show.
        let kinds: &[Kind] = match is_numeric {
            true if digits < 3 && !content.trim().contains(|c: char| !c.is_ascii_digit()) => &[Kind::Nim],
            true if digits < 4 || content.contains(['0', '8', '9']) && content.contains([' ', ',']) => {
                &[Kind::Nim, Kind::ConnectFour, Kind::TicTacToe]
            }
            true => &[Kind::ConnectFour, Kind::Nim, Kind::TicTacToe],
            // Any list of cells is a game of Gomoku, so that takes only what no smaller board has room for.
            false if needs_big_board(&content) => &[Kind::Gomoku],
            false if content.len() > 40 => &[Kind::ConnectFour, Kind::TicTacToe, Kind::Nim],
            false => &[Kind::TicTacToe, Kind::ConnectFour, Kind::Nim],
        };
        let readings: Vec<Result<(Source, String), Error>> =
            kinds.iter().map(|&kind| read(kind, Options::new())).collect();
        match &readings.iter().flatten().collect::<Vec<&(Source, String)>>()[..] {
            [] => refusal.map_or_else(|| readings[0].clone().map(|(source, _)| source), Err),
            [(source, _)] => Ok(source.clone()),
            [(one, one_title), (other, other_title), ..] => Err(Error::position(format!(
                "it could be {one_title} or {other_title}. Open that game first, or put {} or {} before it",
                one.kind.name(),
                other.kind.name()
            ))),
        }
    }

    /// Only a save says who plays.
    pub fn has_seats(&self) -> bool {
        matches!(self.body, Body::Save(_))
    }

    pub fn any_record(&self) -> Result<Record<AnyGame>, Error> {
        match &self.body {
            Body::Save(save) | Body::Foreign(save) => save.replay(self.kind.read_rules(save.rules_and_start().0)),
            Body::Typed(options, position) => self.kind.read_line(options, position).map(Record::from),
        }
    }

    pub fn record<G: Setup>(&self) -> Result<Record<G>, Error> {
        match &self.body {
            Body::Save(save) | Body::Foreign(save) => save.to_record(),
            Body::Typed(options, position) => Line::read(options, position).map(Record::from),
        }
    }
}

/// Blanks the comment lines and Markdown fences that a save picks up on its way through a chat.
pub(super) fn without_wrapping(text: &str) -> String {
    let is_wrapping = |line: &str| ["#", "//", "```"].iter().any(|mark| line.trim_start().starts_with(mark));
    text.trim_start_matches('\u{feff}')
        .lines()
        .flat_map(|line| [if is_wrapping(line) { "" } else { line }, "\n"])
        .collect()
}

/// Whether a text names a cell beyond g6, or is a grid of many rows.
fn needs_big_board(text: &str) -> bool {
    let is_far = |cell: &[u8]| match (cell[0].to_ascii_lowercase(), cell[1], cell[2]) {
        (b'a'..=b'z', b'7'..=b'9', _) | (b'a'..=b'z', b'1'..=b'2', b'0'..=b'9') => true,
        (column @ b'h'..=b'z', b'1'..=b'9', _) => !b"xo".contains(&column),
        _ => false,
    };
    let is_row = |row: &&str| row.matches(['.', 'x', 'X', 'o', 'O', '_']).count() > 10;
    format!("{text} ").as_bytes().windows(3).any(is_far) || text.split(['/', '\n']).filter(is_row).count() > 10
}
