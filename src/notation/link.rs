//! A line of play as the part of a web address after `#`. `docs/formats.md` describes it.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use super::text::LONGEST_POSITION;
use super::{Line, Notation, Options, Setup};
use crate::Error;
use crate::error::quoted;

const VERSION: &str = "1";
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b',').remove(b'/').remove(b'_');

/// What a link says, before any game has read it.
pub(crate) struct Link {
    pub game: String,
    pub options: Options,
    pub position: String,
    /// It opens with the answers hidden.
    #[cfg_attr(not(feature = "scenes"), expect(dead_code))]
    pub is_quiz: bool,
}

impl Link {
    const QUIZ: &str = "quiz";

    pub fn write(game: &str, options: &Options, start: &str, moves: &str, is_quiz: bool) -> String {
        let fields = [("game", game)].into_iter().chain(options.iter());
        let fields = fields
            .chain([
                ("start", start),
                ("moves", moves),
                (Link::QUIZ, if is_quiz { "true" } else { "" }),
                ("v", VERSION),
            ])
            .filter(|(_, value)| !value.is_empty());
        let written = fields.map(|(name, value)| format!("{name}={}", utf8_percent_encode(value, ESCAPED)));
        format!("#{}", written.collect::<Vec<String>>().join("&"))
    }

    /// The word of a line that is meant as a link, whole or damaged.
    #[cfg(feature = "scenes")]
    pub fn find(line: &str) -> Option<&str> {
        let is_alone = line.split_whitespace().nth(1).is_none();
        let is_address =
            |word: &str| ["http://", "https://"].iter().any(|start| without_wrapping(word).starts_with(start));
        let mut words = line.split_whitespace().take_while(|word| !word.starts_with('#') || word.starts_with("#game="));
        words.find(|word| {
            word.contains("#game=") || Link::foreign_moves(word).is_some() || (is_alone && is_address(word))
        })
    }

    /// The moves in an address with `?pos=4453`, as Connect Four sites have them.
    #[cfg(feature = "scenes")]
    pub fn foreign_moves(address: &str) -> Option<&str> {
        let (_, query) = without_wrapping(address).split_once('?').filter(|_| !address.contains("#game="))?;
        query.split(['&', '#']).find_map(|field| field.strip_prefix("pos="))
    }

    pub fn read(address: &str) -> Result<Link, Error> {
        let damaged = |cause: String| Error::position(format!("the link {cause}"));
        if address.len() > LONGEST_POSITION {
            return Err(damaged(format!("is too long: the most is {} KiB", LONGEST_POSITION >> 10)));
        }
        let fragment = without_wrapping(address).split_once('#').map_or("", |(_, fragment)| fragment);
        let mut fields = Options::new();
        // Mail escapes the ampersands, and trackers add their own fields at the end.
        for field in
            fragment.replace("&amp;", "&").split('&').filter(|field| !field.is_empty() && !field.starts_with("utm_"))
        {
            let (name, value) = field.split_once('=').unwrap_or((field, ""));
            let value = percent_decode_str(&value.replace('+', " ")).decode_utf8_lossy().into_owned();
            fields = fields
                .merge(&name.to_ascii_lowercase(), &value)
                .map_err(|error| damaged(format!("is damaged: {error}")))?;
        }
        let game = fields.get("game").ok_or_else(|| damaged("names no game".to_owned()))?.to_owned();
        // The version comes last, so a link that lost its end is noticed.
        match fields.get("v") {
            Some(VERSION) => {}
            None | Some("") => return Err(damaged(format!("is cut short: it should end in &v={VERSION}"))),
            Some(other) => {
                return Err(damaged(format!("is of version {}, which needs a newer plytree", quoted(other))));
            }
        }
        let position = [fields.get("start"), fields.get("moves")].map(Option::unwrap_or_default).join(" ");
        let is_quiz = fields.switch(Link::QUIZ).map_err(|error| damaged(format!("is damaged: {error}")))?;
        Ok(Link { game, position, is_quiz, options: fields.without(&["game", "v", "start", "moves", Link::QUIZ]) })
    }
}

/// Mail and prose put brackets around an address, and a full stop after it.
fn without_wrapping(line: &str) -> &str {
    line.trim().trim_start_matches(['<', '(', '"']).trim_end_matches(['>', ')', '"', '.', ','])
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
        self.link(false)
    }

    pub(crate) fn link(&self, is_quiz: bool) -> String {
        let (options, start) = self.game.write_setup(&self.start);
        let moves = self.moves.iter().map(|&mv| self.game.write_move(mv)).collect::<Vec<String>>().join(",");
        Link::write(self.game.name(), &options, &start, &moves, is_quiz)
    }
}

impl<G: Setup> Line<G> {
    /// Reads a link to this game, from any site.
    pub fn from_link(address: &str) -> Result<Self, Error> {
        let link = Link::read(address)?;
        if !link.game.eq_ignore_ascii_case(G::NAME) {
            return Err(Error::position(format!("the link is to {}, not to {}", quoted(&link.game), G::NAME)));
        }
        Line::read(&link.options, &link.position)
    }
}
