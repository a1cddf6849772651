//! A line of play as the part of a web address after `#`. `docs/formats.md` describes it.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::{Line, Notation, Options, Setup};
use crate::Error;
use crate::error::quoted;

/// The bytes of a link or a typed position. The longest game of Nim needs a quarter of them.
pub(crate) const LONGEST_POSITION: usize = 256 << 10;
const VERSION: &str = "1";
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b',').remove(b'/').remove(b'_');

/// What a link says, before any game has read it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Link {
    pub game: String,
    pub options: Options,
    pub start: String,
    /// With commas between them.
    pub moves: String,
    /// It opens with the answers hidden.
    pub is_quiz: bool,
}

impl Link {
    pub fn write(&self) -> String {
        let head = [("game", self.game.as_str())].into_iter().chain(self.options.iter());
        let quiz = if self.is_quiz { "true" } else { "" };
        let fields = head.chain([("start", &*self.start), ("moves", &self.moves), ("quiz", quiz), ("v", VERSION)]);
        let written = fields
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
            fields = fields.merge(&name.to_ascii_lowercase(), &value).map_err(damaged)?;
        }
        let game = fields.get("game").ok_or_else(|| refusal("names no game".to_owned()))?.to_owned();
        // The version comes last, so a link that lost its end is noticed.
        match fields.get("v") {
            Some(VERSION) => {}
            None | Some("") => return Err(refusal(format!("is cut short: it should end in &v={VERSION}"))),
            Some(other) => {
                return Err(refusal(format!("is of version {}, which needs a newer plytree", quoted(other))));
            }
        }
        Ok(Link {
            game,
            options: fields.without(&["game", "start", "moves", "quiz", "v"]),
            start: fields.get("start").unwrap_or_default().to_owned(),
            moves: fields.get("moves").unwrap_or_default().to_owned(),
            is_quiz: fields.switch("quiz").map_err(damaged)?,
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

    pub(crate) fn link(&self) -> Link {
        let (options, start) = self.game.write_setup(&self.start);
        let moves = self.moves.iter().map(|&mv| self.game.write_move(mv)).collect::<Vec<String>>().join(",");
        Link { game: self.game.name().to_owned(), options, start, moves, is_quiz: false }
    }
}
