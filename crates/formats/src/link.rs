//! A line of play as the part of a web address after `#`. `docs/formats.md` describes it.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use plytree_core::error::quoted;
use plytree_core::{Error, Notation, Options, Setup};

use super::packed;
use crate::Line;

/// The bytes of a link or a typed position. The longest game of Nim needs a quarter of them.
pub const LONGEST_POSITION: usize = 256 << 10;
/// The names that are kept for the options of a search, so that no game's rule is taken for one. By the alphabet.
pub const SEARCH_FIELDS: &[&str] = &[
    "algorithm",
    "ask",
    "bounds",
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
    "update",
];
/// A student's work on a quiz of that search.
pub const WORK_FIELDS: [&str; 6] = ["set", "student", "name", "answers", "at", "check"];
/// In the place of `name`, where that is much shorter.
const NAME_IN_BASE64: &str = "name64";
/// A name that is no longer than this when it is escaped stays readable.
const LONGEST_ESCAPED_NAME: usize = 50;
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
    /// At this step of its search. The last is `u32::MAX`.
    pub step: Option<u32>,
    /// With no bars, inside another page.
    pub is_embedded: bool,
}

impl View {
    pub const QUIZ: View = View { is_quiz: true, step: None, is_embedded: false };
    const FIELDS: [&str; 3] = ["quiz", "step", "embed"];

    /// In the order of [`FIELDS`](View::FIELDS). Those that are left out are empty.
    fn values(self) -> [String; 3] {
        let switch = |is_on: bool| if is_on { "true" } else { "" }.to_owned();
        let step = |step: u32| if step == u32::MAX { "end".to_owned() } else { step.to_string() };
        [switch(self.is_quiz), self.step.map_or_else(String::new, step), switch(self.is_embedded)]
    }

    fn of(fields: &Options) -> Result<View, Error> {
        let step = |text: &str| match text {
            "end" => Ok(u32::MAX),
            _ => text.parse().map_err(|_| Error::rules(format!("the step is a number or end, not {}", quoted(text)))),
        };
        let step = fields.get("step").map(step).transpose()?;
        Ok(View { is_quiz: fields.switch("quiz")?, step, is_embedded: fields.switch("embed")? })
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
        // Only a class's sheets are of version 3, so that an earlier site opens all else.
        let is_sheet = self.search.get("set").is_some();
        let (view, version) = (self.view.values(), if is_sheet { 3 } else { self.tree_version() }.to_string());
        let packed = is_sheet.then(|| packed::pack(&self.start)).flatten();
        let encoded_name = self.search.get("name").filter(|_| is_sheet).and_then(name_in_base64);
        let search = self.search.iter().map(|field| match (field, &encoded_name) {
            (("name", _), Some(encoded)) => (NAME_IN_BASE64, encoded.as_str()),
            _ => field,
        });
        let fields = [("game", self.game.as_str())].into_iter().chain(self.options.iter()).chain(search);
        let fields = fields.chain([("start", packed.as_deref().unwrap_or(&self.start)), ("moves", &self.moves)]);
        let fields = fields.chain(View::FIELDS.into_iter().zip(view.iter().map(String::as_str)));
        let written = fields
            .chain([("v", &*version)])
            .filter(|(_, value)| !value.is_empty())
            .map(|(name, value)| format!("{name}={}", utf8_percent_encode(value, ESCAPED)));
        format!("#{}", written.collect::<Vec<String>>().join("&"))
    }

    pub fn parse(address: &str) -> Result<Link, Error> {
        let refusal = |cause: String| Error::position(format!("the link {cause}"));
        let damaged = |error: Error| refusal(format!("is damaged: {error}"));
        if address.len() > LONGEST_POSITION {
            return Err(refusal(format!("is too long: the most is {} KiB", LONGEST_POSITION >> 10)));
        }
        let fragment = address.split_once('#').map_or("", |(_, fragment)| fragment);
        let mut fields = Options::new();
        for (name, value) in form_urlencoded::parse(fragment.as_bytes()) {
            let merged = match name.to_ascii_lowercase().as_str() {
                NAME_IN_BASE64 => name_from_base64(&value).and_then(|decoded| fields.merge("name", &decoded)),
                name => fields.merge(name, &value),
            };
            fields = merged.map_err(damaged)?;
        }
        let game = fields.get("game").ok_or_else(|| refusal("names no game".to_owned()))?.to_owned();
        // The version comes last, so a link that lost its end is noticed.
        match fields.get("v") {
            Some("1" | "2") => {}
            Some("3") if fields.get("set").is_some() => {
                let unpacked = fields.get("start").and_then(packed::unpack);
                fields = unpacked.into_iter().fold(fields, |fields, tree| fields.with("start", tree));
            }
            None | Some("") => {
                return Err(refusal("is cut short: it should end in its version, such as &v=1".to_owned()));
            }
            Some(other) if !other.bytes().all(|byte| byte.is_ascii_digit()) => {
                return Err(refusal(format!("should end in the number of its version, not in {}", quoted(other))));
            }
            Some(other) => {
                return Err(refusal(format!("is of version {}, which needs a newer plytree", quoted(other))));
            }
        }
        let options = fields.without(&["game", "start", "moves", "v"]).without(&View::FIELDS);
        let search = options.iter().filter(|(name, _)| SEARCH_FIELDS.contains(name) || WORK_FIELDS.contains(name));
        Ok(Link {
            game,
            search: search.fold(Options::new(), |search, (name, value)| search.with(name, value)),
            options: options.without(SEARCH_FIELDS).without(&WORK_FIELDS),
            start: fields.get("start").unwrap_or_default().to_owned(),
            moves: fields.get("moves").unwrap_or_default().to_owned(),
            view: View::of(&fields).map_err(damaged)?,
            is_second_version: fields.get("v") != Some("1"),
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
    let (escaped, encoded) = (utf8_percent_encode(name, ESCAPED).to_string(), BASE64_URL_SAFE_NO_PAD.encode(name));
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
    match host.is_some_and(|host| {
        !host.is_empty()
            && host.len() <= 200
            && !host.contains(|c: char| c.is_whitespace() || plytree_core::words::is_code(c))
    }) {
        true => Ok(address.to_owned()),
        false => {
            Err(Error::rules(format!("a site's address is such as https://example.org/plytree/, not {}", quoted(text))))
        }
    }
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

    pub fn link(&self) -> Link {
        let (options, start) = self.game.write_setup(&self.start);
        let moves = self.moves.iter().map(|&mv| self.game.write_move(mv).replace(',', ";"));
        let moves = moves.collect::<Vec<String>>().join(",");
        Link { game: self.game.name().to_owned(), options, start, moves, ..Link::default() }
    }
}
