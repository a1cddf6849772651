//! The strict notation: the one spelling of a rule set, position, move and link that plytree itself writes.

mod options;
mod rule;

pub use options::Options;
pub use rule::{Flag, Rule, RuleValue};

use crate::{Cause, Error, Game, IllegalMove, Player};

/// How a game's rules, positions and moves are written. Whatever is written reads back.
///
/// ```
/// use plytree::{Notation, games::Mnk};
///
/// let game = Mnk::tic_tac_toe();
/// let state = game.read_position("xo..x...o")?;
/// assert_eq!(game.write_position(&state), "XO./.X./..O");
/// # Ok::<(), plytree::Error>(())
/// ```
pub trait Notation: Game + PartialEq {
    /// The game's name on the command line and in saves.
    fn name(&self) -> &'static str;

    /// The names of the first and the second player.
    fn players(&self) -> [&'static str; 2] {
        ["first", "second"]
    }

    /// Every rule, spelled out.
    fn options(&self) -> Options {
        Options::new()
    }

    /// A move as lists and saves show it: one word, with no comma.
    fn write_move(&self, mv: Self::Move) -> String;

    /// Reads a move in an unfinished game, and refuses an illegal one.
    fn read_move(&self, state: &Self::State, text: &str) -> Result<Self::Move, Error> {
        let legal = self.moves(state).into_iter().find(|&mv| self.write_move(mv) == text);
        legal.ok_or_else(|| IllegalMove::NotLegal(text.to_owned()).into())
    }

    /// The pass of a player who has no other move. A list of moves may leave it out.
    fn forced_pass(&self, _state: &Self::State) -> Option<Self::Move> {
        None
    }

    /// A position on one line.
    fn write_position(&self, state: &Self::State) -> String;

    /// Reads a position, and refuses one that no game reaches.
    /// Unless the game has its own [`Setup::read_setup`], an empty text must give the usual start.
    fn read_position(&self, text: &str) -> Result<Self::State, Error>;

    /// Reads just what [`write_position`](Notation::write_position) writes. Saves and links are read by this first,
    /// so a game whose `read_position` guesses should give it.
    fn parse_position(&self, text: &str) -> Result<Self::State, Error> {
        self.read_position(text)
    }

    /// A position on several lines, for a terminal.
    fn diagram(&self, state: &Self::State) -> String {
        self.write_position(state)
    }

    /// The shortest options and position text that [`Setup::read_setup`] turns into these rules and this start.
    fn write_setup(&self, start: &Self::State) -> (Options, String) {
        (self.options(), self.write_position(start))
    }
}

/// How a game's rules are read, before there is a value of them to ask.
///
/// ```
/// use plytree::{Options, Setup, games::Nim};
///
/// assert_eq!(Nim::from_options(&Options::new().with("take", "any"))?, Nim::taking_any());
/// # Ok::<(), plytree::Error>(())
/// ```
pub trait Setup: Notation + 'static {
    /// What [`Notation::name`] gives.
    const NAME: &'static str;
    /// The options that stand alone, with no value after them.
    const SWITCHES: &'static [&'static str] = &[];

    /// The rules that `options` describe. It should refuse any others, with [`Options::allow_only`].
    fn from_options(options: &Options) -> Result<Self, Error>;

    /// Reads what follows the game's name in a command: the rules, the start, and the words that are moves.
    /// Unless a game says otherwise, the first word is the start, and an empty position is the usual one.
    fn read_setup(options: &Options, text: &str) -> Result<(Self, Self::State, Vec<String>), Error> {
        let game = Self::from_options(options)?;
        let mut words = text.split_whitespace();
        let start = game.read_position(words.next().unwrap_or_default())?;
        Ok((game, start, words.map(str::to_owned).collect()))
    }

    /// Reads just what [`Notation::write_setup`] writes: the rules, and the start.
    fn parse_setup(options: &Options, position: &str) -> Result<(Self, Self::State), Error> {
        let game = Self::from_options(options)?;
        let start = game.parse_position(position)?;
        Ok((game, start))
    }
}

/// The player that `name` stands for, among a game's two `names`.
pub fn read_player(names: [&str; 2], name: &str) -> Option<Player> {
    Player::BOTH.into_iter().find(|player| names[player.index()].eq_ignore_ascii_case(name))
}

/// Who moves first, by the game's own name for that player.
pub const TURN: Rule<String> = Rule::with_value("turn", "PLAYER", "who is to move");

/// The player that [`TURN`] names, if it is given.
pub fn read_turn(names: [&str; 2], options: &Options) -> Result<Option<Player>, Error> {
    let Some(given) = TURN.read(options)? else { return Ok(None) };
    match read_player(names, &given) {
        Some(player) => Ok(Some(player)),
        None => Err(Cause::BadValue { name: TURN.name().to_owned(), expected: names.join(" or "), given }.into()),
    }
}
