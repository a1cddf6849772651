//! A stream of many positions: tells each row from the titles, the header and the comments round it.
//! No row vanishes. Each is a text to read or an error, and what is no row is reported.

mod fields;
mod header;
mod scores;

use std::collections::VecDeque;

use header::Header;
use plytree_core::error::quoted;
use plytree_core::{Error, Options, Place};
use plytree_games::catalog::Kind;

use super::documents::{collection, link};
use super::margins::{could_be_moves, is_title, without_label, words_about_turn};
use super::notes::Notes;
use super::positions::is_sign;
use super::text::{content_lines, is_plain_word, is_prose, list_items};
use super::{read_game, stated_rules, turn};

/// Of a quoted field with line breaks in it.
const MOST_LINES_TO_A_ROW: usize = 40;
const MOST_RECORD_BYTES: usize = 16 << 20;
const SPREADSHEET_ERRORS: [&str; 7] = ["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"];

pub enum Entry {
    /// The line that it begins on, and a position's text.
    Row(usize, Result<String, Error>),
    Note(String),
}

pub struct Batch {
    /// The game that the command names.
    pub kind: Option<Kind>,
    pub flags: Options,
    /// Otherwise every line is a position, and is answered before the next is read.
    pub is_file: bool,
    /// Each row's text is to be the bare moves of a `MOVES SCORE` line.
    pub has_scores: bool,
}

impl Batch {
    /// An error ends the stream.
    pub fn entries(
        self,
        lines: impl Iterator<Item = Result<String, Error>>,
    ) -> impl Iterator<Item = Result<Entry, Error>> {
        let lines = (1..).zip(lines).map(|(number, line): (usize, Result<String, Error>)| {
            line.map(|line| (number, line)).map_err(|error| error.at(Place::Line(number)))
        });
        let (ahead, ready) = (VecDeque::new(), VecDeque::new());
        let mut reader =
            Reader { batch: self, lines, ahead, ready, header: None, turns: String::new(), stage: Stage::Above };
        std::iter::from_fn(move || reader.next().transpose())
    }

    fn reads(&self, text: &str) -> bool {
        read_game(text, &self.flags, self.kind).is_ok_and(|source| source.check().is_ok())
    }

    fn check_title(&self, title: &str) -> Result<(), Error> {
        self.kind.map_or(Ok(()), |kind| stated_rules::check(kind.name(), &[], &self.flags, title))
    }

    /// The one field, or run of cells, that is a position where the others are plainly names and numbers.
    fn by_content(&self, fields: &[String]) -> Option<String> {
        let is_number = |field: &String| field.parse::<f64>().is_ok();
        let is_words = |field: &String| field.is_empty() || (is_prose(field) && !could_be_moves(field));
        let is_letter =
            |field: &String| !field.is_empty() && !is_number(field) && is_sign(field) && !is_plain_word(field);
        let cells = fields
            .iter()
            .position(is_letter)
            .zip(fields.iter().rposition(is_letter))
            .map(|(first, last)| first..last + 1);
        let single =
            (0..fields.len()).filter(|&at| fields[at].len() > 2 && !is_words(&fields[at])).map(|at| at..at + 1);
        let mut found = cells.filter(|cells| cells.len() > 1).into_iter().chain(single).filter_map(|span| {
            let (position, others) =
                (fields[span.clone()].join(","), [&fields[..span.start], &fields[span.end..]].concat());
            let has_numbers = !position.contains(char::is_alphabetic);
            let is_apart = others.iter().all(|field| is_words(field) || (is_number(field) && !has_numbers));
            // Words that could matter go above it, to be honoured or refused.
            let matters = |field: &&String| turn::is_spoken_of(field) || self.check_title(field).is_err();
            let titles: String = others.iter().filter(matters).flat_map(|title| [title, "\n"]).collect();
            (is_apart && self.reads(&position)).then(|| titles + &position)
        });
        found.next().filter(|_| found.next().is_none())
    }
}

#[derive(PartialEq)]
enum Stage {
    Above,
    Rows,
    Over,
}

struct Reader<Lines> {
    batch: Batch,
    lines: Lines,
    ahead: VecDeque<(usize, String)>,
    ready: VecDeque<Entry>,
    header: Option<Header>,
    /// The lines above the rows that say whose turn it is, in all of them.
    turns: String,
    stage: Stage,
}

impl<Lines: Iterator<Item = Result<(usize, String), Error>>> Reader<Lines> {
    fn next(&mut self) -> Result<Option<Entry>, Error> {
        while self.ready.is_empty() && self.stage != Stage::Over {
            match self.next_line()? {
                Some((number, line)) => self.read(number, line)?,
                None => {
                    if self.stage == Stage::Above && self.batch.is_file {
                        self.ready.push_back(Entry::Note("there is no position in it".to_owned()));
                    }
                    self.stage = Stage::Over;
                }
            }
        }
        Ok(self.ready.pop_front())
    }

    fn next_line(&mut self) -> Result<Option<(usize, String)>, Error> {
        self.ahead.pop_front().map(Ok).or_else(|| self.lines.next()).transpose()
    }

    fn note(&mut self, number: usize, note: &str) {
        self.ready.push_back(Entry::Note(format!("line {number}: {note}")));
    }

    fn read(&mut self, number: usize, line: String) -> Result<(), Error> {
        let is_record = self.header.is_none() && !self.batch.has_scores && collection::begins_record(&line);
        if is_record {
            return self.read_records(number, line);
        } else if !self.batch.is_file {
            self.stage = Stage::Rows;
            let text = if self.batch.has_scores { scores::moves_of(&line).map(String::from) } else { Ok(line) };
            self.ready.push_back(Entry::Row(number, text.and_then(refuse_nul)));
            return Ok(());
        }
        let has_error = SPREADSHEET_ERRORS.iter().any(|error| line.trim_start_matches([' ', '"']).starts_with(error));
        let content = link::address_in(&line).or_else(|| content_lines(&line).next()).map(str::to_owned);
        let Some(content) = content.or(has_error.then(|| line.clone())) else { return Ok(()) };
        if self.stage == Stage::Above && !has_error && self.read_above(number, &line, &content)? {
            return Ok(());
        }
        self.stage = Stage::Rows;
        let line = self.with_its_other_lines(line)?;
        let text = self.position_in(number, &line).and_then(refuse_nul);
        let text = text.map(|text| if self.turns.is_empty() { text } else { format!("{text}\n{}", self.turns) });
        self.ready.push_back(Entry::Row(number, text));
        Ok(())
    }

    /// Whether a line above the first row is a title or a header.
    fn read_above(&mut self, number: usize, line: &str, content: &str) -> Result<bool, Error> {
        let is_words = is_title(without_label(content));
        let is_due = self.header.as_ref().is_none_or(Header::could_be_title);
        if let Some(header) = Header::read(line).filter(|_| is_due && (is_words || !self.batch.reads(line))) {
            header.summary(self.batch.has_scores).inspect(|summary| self.note(number, summary));
            self.header = Some(header);
            return Ok(true);
        } else if self.header.is_some() || link::address_in(content).is_some() {
            return Ok(false);
        } else if content.to_ascii_lowercase().starts_with("sep=") {
            return Ok(true);
        }
        let fields = fields::split(content, fields::separator_in(content));
        let has_number = fields.len() > 1 && fields.iter().any(|field| field.parse::<f64>().is_ok());
        // Where the command names the game, that name alone is no position.
        let is_bare_name = self.batch.kind.is_some() && list_items(content).nth(1).is_none();
        let names_game = !is_bare_name && read_game(content, &self.batch.flags, None).is_ok();
        if names_game
            || has_number
            || could_be_moves(content)
            || (fields.len() > 1 && self.batch.by_content(&fields).is_some())
        {
            return Ok(false);
        } else if words_about_turn(content).is_some() && !self.batch.has_scores {
            self.batch.check_title(content).map_err(|error| error.at(Place::Line(number)))?;
            self.turns += &format!("{content}\n");
            return Ok(true);
        } else if !is_words || (self.batch.reads(content) && !is_bare_name) {
            return Ok(false);
        }
        self.batch.check_title(content).map_err(|error| error.at(Place::Line(number)))?;
        let mut notes = Notes::default();
        notes.pass_over(content);
        notes.into_sentences().iter().for_each(|note| self.note(number, note));
        Ok(true)
    }

    /// A quoted field may go on over several lines. A stray quote takes none, unless the row comes out whole.
    fn with_its_other_lines(&mut self, line: String) -> Result<String, Error> {
        let is_open = |text: &str| !text.matches('"').count().is_multiple_of(2);
        if self.header.is_none() || !is_open(&line) {
            return Ok(line);
        }
        let mut row = line.clone();
        for count in 1..MOST_LINES_TO_A_ROW {
            if self.ahead.len() < count {
                let Some(next) = self.lines.next().transpose()? else { break };
                self.ahead.push_back(next);
            }
            row = format!("{row}\n{}", self.ahead[count - 1].1);
            if !is_open(&row) {
                let is_whole = self.header.as_ref().is_some_and(|header| header.fits(&row));
                self.ahead.drain(..if is_whole { count } else { 0 });
                return Ok(if is_whole { row } else { line });
            }
        }
        Ok(line)
    }

    fn position_in(&mut self, number: usize, line: &str) -> Result<String, Error> {
        if let Some(position) = self.header.as_ref().and_then(|header| header.position_in(line, &self.batch)) {
            return position;
        } else if let Some(error) = SPREADSHEET_ERRORS.iter().find(|error| line.contains(**error)) {
            return Err(Error::position(format!(
                "{} is a spreadsheet's error, and no part of a position",
                quoted(error)
            )));
        } else if self.batch.has_scores {
            return scores::moves_of(line).map(String::from);
        }
        let fields = fields::split(line, fields::separator_in(line));
        let part = (fields.len() > 1 && !self.batch.reads(line)).then(|| self.batch.by_content(&fields)).flatten();
        if let Some(part) = &part {
            self.note(number, &format!("Read {}, and passed over the other columns.", quoted(part)));
        }
        Ok(part.unwrap_or_else(|| line.to_owned()))
    }

    /// A game of SGF or psq that goes on past its first line takes the rest of the stream with it.
    fn read_records(&mut self, number: usize, mut text: String) -> Result<(), Error> {
        let may_go_on = self.batch.is_file || self.stage == Stage::Above;
        if may_go_on && !text.trim_end().ends_with(')') {
            while let Some((_, line)) = self.next_line()? {
                text.extend(["\n", &line]);
                if text.len() > MOST_RECORD_BYTES {
                    return Err(Error::file(format!(
                        "a file of game records may have at most {} MiB",
                        MOST_RECORD_BYTES >> 20
                    )));
                }
            }
        }
        self.stage = Stage::Rows;
        let games = collection::games(&text).filter(|games| !games.is_empty()).unwrap_or_else(|| vec![(1, &text)]);
        self.ready.extend(games.into_iter().map(|(line, game)| Entry::Row(number + line - 1, Ok(game.to_owned()))));
        Ok(())
    }
}

fn refuse_nul(text: String) -> Result<String, Error> {
    match text.contains('\0') {
        true => {
            Err(Error::position("this row has a NUL byte: it is no text, or is UTF-16 without its byte-order mark"))
        }
        false => Ok(text),
    }
}
