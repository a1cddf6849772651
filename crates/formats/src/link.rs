//! A line of play as the part of a web address after `#`. `docs/formats.md` describes it.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use plytree_core::error::quoted;
use plytree_core::words::is_code;
use plytree_core::{Error, LinkDamage, Notation, Options, Setup};

use super::packed;
use crate::Line;

/// The bytes of a link or a typed position. The longest game of Nim needs a quarter of them.
pub const LONGEST_POSITION: usize = 256 << 10;
/// The names that are kept for the options of a search, so that no game's rule is taken for one. By the alphabet.
pub const SEARCH_FIELDS: &[&str] = &[
    "algorithm",
    "ask",
    "bounds",
    "compare",
    "convention",
    "depth",
    "evaluation",
    "exploration",
    "fail",
    "fold",
    "iterations",
    "order",
    "range",
    "root",
    "seed",
    "sort",
    "strict",
    "uct",
    "update",
];
/// A student's work on a quiz of that search.
pub const WORK_FIELDS: [&str; 7] =
    [field::SET, field::TITLE, field::STUDENT, field::NAME, field::ANSWERS, field::AT, field::CHECK];

/// The names of the [`WORK_FIELDS`], in saves too.
pub mod field {
    /// The id of a class set.
    pub const SET: &str = "set";
    /// What the teacher called it.
    pub const TITLE: &str = "title";
    /// The student's number in it.
    pub const STUDENT: &str = "student";
    /// The student's name.
    pub const NAME: &str = "name";
    pub const ANSWERS: &str = "answers";
    /// The time of a hand-in.
    pub const AT: &str = "at";
    /// The seal of a hand-in.
    pub const CHECK: &str = "check";
}

/// In the place of `name`, where that is much shorter.
const NAME_IN_BASE64: &str = "name64";
/// A name that is no longer than this when it is escaped stays readable.
const LONGEST_ESCAPED_NAME: usize = 50;
/// Only a class's sheets are of this version, so that an earlier site opens all else.
const SHEET_VERSION: usize = 3;
/// With the path after it.
const LONGEST_HOST: usize = 200;
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b',').remove(b'/').remove(b'_');

/// What a link says, before any game has read it.
#[derive(Clone, Debug, Default)]
pub struct Link {
    pub game: String,
    pub options: Options,
    pub start: String,
    /// With commas between them.
    pub moves: String,
    /// With the work on its quiz.
    pub search: Options,
    pub view: View,
    /// Its tree of numbers is in the notation of version 2.
    pub is_second_version: bool,
}

/// A link to a class's sheet, as it was found among other text.
#[derive(Clone, Debug)]
pub struct FoundLink {
    /// Such as `line 12`.
    pub place: String,
    /// Or why there is none to read.
    pub link: Result<Link, Error>,
    /// Its set and its student, as far as even a damaged one shows them.
    pub sheet: Option<(String, usize)>,
    /// It has a hand-in's seal, whole or not.
    pub is_sealed: bool,
    /// It stands in what a reply quotes.
    pub is_quoted: bool,
}

/// How a link's game or tree is first shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, nanoserde::SerJson, nanoserde::DeJson)]
pub struct View {
    /// With the answers hidden.
    pub is_quiz: bool,
    /// At this step of its search. The last is [`View::LAST_STEP`].
    pub step: Option<u32>,
    /// In its review, at the move of this number, or at [`View::KEY_MOVE`].
    pub review: Option<u32>,
    /// With no bars, inside another page.
    pub is_embedded: bool,
}

impl View {
    pub const QUIZ: View = View { is_quiz: true, step: None, review: None, is_embedded: false };
    pub const LAST_STEP: u32 = u32::MAX;
    pub const KEY_MOVE: u32 = 0;
    const FIELDS: [&str; 4] = ["quiz", "step", "review", "embed"];

    fn write(self, fields: &mut FieldWriter) {
        if self.is_quiz {
            fields.add("quiz", "true");
        }
        match self.step {
            Some(View::LAST_STEP) => fields.add("step", "end"),
            Some(step) => fields.add("step", &step.to_string()),
            None => {}
        }
        match self.review {
            Some(View::KEY_MOVE) => fields.add("review", "key"),
            Some(number) => fields.add("review", &number.to_string()),
            None => {}
        }
        if self.is_embedded {
            fields.add("embed", "true");
        }
    }

    fn of(fields: &Options) -> Result<View, Error> {
        let step = |text: &str| match text {
            "end" => Ok(View::LAST_STEP),
            _ => text.parse().map_err(|_| Error::rules(format!("the step is a number or end, not {}", quoted(text)))),
        };
        let step = fields.get("step").map(step).transpose()?;
        let review = |text: &str| match text.parse() {
            Ok(number @ 1..) => Ok(number),
            _ if text == "key" => Ok(View::KEY_MOVE),
            _ => Err(Error::rules(format!("the review is a move's number or key, not {}", quoted(text)))),
        };
        let review = fields.get("review").map(review).transpose()?;
        Ok(View { is_quiz: fields.switch("quiz")?, step, review, is_embedded: fields.switch("embed")? })
    }
}

#[derive(Default)]
struct FieldWriter {
    written: Vec<String>,
}

impl FieldWriter {
    /// An empty field is left out.
    fn add(&mut self, name: &str, value: &str) {
        if !value.is_empty() {
            self.written.push(format!("{name}={}", utf8_percent_encode(value, ESCAPED)));
        }
    }
}

fn read_fields(fragment: &str) -> Result<Options, Error> {
    let mut fields = Options::new();
    for (name, value) in form_urlencoded::parse(fragment.as_bytes()) {
        fields = match name.to_lowercase().as_str() {
            NAME_IN_BASE64 => fields.merge(field::NAME, &name_from_base64(&value)?)?,
            name => fields.merge(name, &value)?,
        };
    }
    Ok(fields)
}

/// The version comes last, so a link that lost its end is noticed.
fn read_version(fields: &Options) -> Result<usize, LinkDamage> {
    match fields.get("v") {
        Some("1") => Ok(1),
        Some("2") => Ok(2),
        Some("3") if fields.get(field::SET).is_some() => Ok(SHEET_VERSION),
        None | Some("") => Err(LinkDamage::CutShort),
        Some(other) if other.bytes().all(|byte| byte.is_ascii_digit()) => Err(LinkDamage::Newer(other.to_owned())),
        Some(other) => Err(LinkDamage::BadVersion(other.to_owned())),
    }
}

impl Link {
    /// That of the notation in which its tree of numbers is written.
    pub fn tree_version(&self) -> usize {
        1 + usize::from(self.is_second_version)
    }

    /// Its rules alone may be more than a link can have.
    pub fn is_out_of_reach(&self) -> bool {
        self.options.iter().any(|(_, value)| value.len() > LONGEST_POSITION)
    }

    pub fn write(&self) -> String {
        let is_sheet = self.search.get(field::SET).is_some();
        let mut fields = FieldWriter::default();
        fields.add("game", &self.game);
        for (name, value) in self.options.iter().chain(self.search.iter()) {
            if is_sheet
                && name == field::NAME
                && let Some(encoded) = name_in_base64(value)
            {
                fields.add(NAME_IN_BASE64, &encoded);
            } else {
                fields.add(name, value);
            }
        }
        let packed = if is_sheet { packed::pack(&self.start) } else { None };
        fields.add("start", packed.as_deref().unwrap_or(&self.start));
        fields.add("moves", &self.moves);
        self.view.write(&mut fields);
        let version = if is_sheet { SHEET_VERSION } else { self.tree_version() };
        fields.add("v", &version.to_string());
        format!("#{}", fields.written.join("&"))
    }

    pub fn parse(address: &str) -> Result<Link, Error> {
        if address.len() > LONGEST_POSITION {
            return Err(LinkDamage::TooLong(LONGEST_POSITION).into());
        }
        let fragment = address.split_once('#').map_or("", |(_, fragment)| fragment);
        let fields = read_fields(fragment).map_err(LinkDamage::around)?;
        let game = fields.get("game").ok_or(LinkDamage::NoGame)?;
        let version = read_version(&fields)?;
        let start = fields.get("start").unwrap_or_default();
        let unpacked = if version == SHEET_VERSION { packed::unpack(start) } else { None };
        let rules_and_search = fields.without(&["game", "start", "moves", "v"]).without(&View::FIELDS);
        let rules = rules_and_search.without(SEARCH_FIELDS).without(&WORK_FIELDS);
        let rule_names: Vec<&str> = rules.iter().map(|(name, _)| name).collect();
        Ok(Link {
            game: game.to_owned(),
            search: rules_and_search.without(&rule_names),
            options: rules,
            start: unpacked.unwrap_or_else(|| start.to_owned()),
            moves: fields.get("moves").unwrap_or_default().to_owned(),
            view: View::of(&fields).map_err(LinkDamage::around)?,
            is_second_version: version > 1,
        })
    }

    pub fn to_line<G: Setup>(&self) -> Result<Line<G>, Error> {
        let (game, start) = G::parse_setup(&self.options, &self.start)?;
        Line::replay(game, start, self.move_words())
    }

    pub fn move_words(&self) -> impl Iterator<Item = &str> {
        self.moves.split_terminator(',')
    }
}

/// An escaped letter of Russian or Greek takes six characters, and in base64 under three.
fn name_in_base64(name: &str) -> Option<String> {
    let escaped = utf8_percent_encode(name, ESCAPED).to_string();
    let encoded = BASE64_URL_SAFE_NO_PAD.encode(name);
    (escaped.len() > LONGEST_ESCAPED_NAME.max(encoded.len())).then_some(encoded)
}

fn name_from_base64(encoded: &str) -> Result<String, Error> {
    let name = BASE64_URL_SAFE_NO_PAD.decode(encoded).ok().and_then(|bytes| String::from_utf8(bytes).ok());
    name.ok_or_else(|| Error::position("its name cannot be read"))
}

/// What links begin with, from an address as it is typed or copied.
pub fn site_address(text: &str) -> Result<String, Error> {
    let address = text.trim().split('#').next().unwrap_or_default();
    let host = ["https://", "http://"].iter().find_map(|scheme| address.strip_prefix(scheme));
    let is_bad_sign = |c: char| c.is_whitespace() || is_code(c);
    if host.is_none_or(|host| host.is_empty() || host.len() > LONGEST_HOST || host.contains(is_bad_sign)) {
        let cause = format!("a site's address is such as https://example.org/plytree/, not {}", quoted(text));
        return Err(Error::rules(cause));
    }
    Ok(address.to_owned())
}

impl<G: Notation> Line<G> {
    /// What to put after the address of a plytree site to open this line there.
    ///
    /// ```
    /// use plytree::{Line, Options, games::Nim};
    ///
    /// let line = Line::<Nim>::read(&Options::new(), "--piles 16 2 1")?;
    /// assert_eq!(line.to_link(), "#game=nim&piles=16&moves=1-2,1-1&v=1");
    /// assert_eq!(Line::from_link(&format!("https://example.org/{}", line.to_link())), Ok(line));
    /// # Ok::<(), plytree::Error>(())
    /// ```
    pub fn to_link(&self) -> String {
        self.link().write()
    }

    /// The fields of its link.
    pub fn link(&self) -> Link {
        let (options, start) = self.game.write_setup(&self.start);
        let moves = self.moves.iter().map(|&mv| self.game.write_move(mv).replace(',', ";"));
        let moves = moves.collect::<Vec<String>>().join(",");
        Link { game: self.game.name().to_owned(), options, start, moves, ..Link::default() }
    }
}
