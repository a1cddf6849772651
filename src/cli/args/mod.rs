//! The commands and their flags.

mod book;
mod gomoku;
mod limits;
mod trace;

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};
use clap::{Arg, Args, Parser, Subcommand, ValueEnum};

pub use book::{BookCommand, GenerateArgs, VerifyArgs};
pub use gomoku::{GomocupArgs, MatchArgs, WeightsArgs};
use limits::{Limits, Search};
pub use trace::{Sheet, TraceArgs};

use crate::catalog::{GAMES, Kind};
use crate::record::Seat;
use crate::{Options, export};

/// Play Nim, tic-tac-toe, Connect Four and Gomoku against a perfect computer, beside the game tree that explains every move.
///
/// With no command, the window opens at the menu.
#[derive(Parser)]
#[command(name = "plytree", version, after_help = "Example: plytree solve tictactoe b2")]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Open the window in a game
    #[command(after_help = "Example: plytree play tictactoe b2 --first tactical --second human")]
    Play(PlayArgs),
    /// Say who wins, how soon, and what every move is worth
    #[command(after_help = "Examples:\n  plytree solve tictactoe XO./.X./..O\n  plytree solve connect4 4453")]
    Solve(SolveArgs),
    /// Give the size of the complete tree
    #[command(after_help = "Example: plytree count nim 16")]
    Count(CountArgs),
    /// Print the tree
    #[command(after_help = "Example: plytree tree tictactoe \"b2 a1 c3\" --depth 2")]
    Tree(TreeArgs),
    /// Judge every move of a game, and say why
    #[command(after_help = "Example: plytree review connect4 4455667")]
    Review(ReviewArgs),
    /// Go through a search step by step, on a tree of numbers or from a game's position
    #[command(
        after_help = "Examples:\n  plytree trace \"[[3,12,8],[2,4,6],[14,5,2]]\"\n  plytree trace tictactoe b2 --depth 2"
    )]
    Trace(TraceArgs),
    /// Write a game in another form
    #[command(after_help = "Example: plytree convert --file game.psq --format sgf")]
    Convert(ConvertArgs),
    /// Be a Gomoku engine for a tournament manager, by the Gomocup protocol
    #[command(after_help = "Example: printf 'START 20\\nTURN 10,10\\nEND\\n' | plytree gomocup")]
    Gomocup(GomocupArgs),
    /// Measure the Gomoku engine against another
    #[command(after_help = "Example: plytree match --peer tactical --games 10 --seconds 0.1")]
    Match(MatchArgs),
    /// Fit the Gomoku engine's weights to its own games, and print them
    #[command(after_help = "Example: plytree weights --games 100 > new.weights")]
    Weights(WeightsArgs),
    /// Generate or check Connect Four's opening book
    #[command(subcommand, after_help = "Example: plytree book verify --sample 100")]
    Book(BookCommand),
    /// Print the script that completes these commands in a shell
    #[command(after_help = "Example: source <(plytree completions bash)")]
    Completions {
        /// Which shell
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
    /// Print the man page
    #[command(after_help = "Example: plytree man | man -l -")]
    Man,
}

/// Which game and position a command is about.
#[derive(Args, Clone)]
pub struct Subject {
    /// nim, tictactoe, connect4 or gomoku, or a link. It may be left out when a file names it
    #[arg(index = 1, value_parser = GameName, hide_possible_values = true)]
    pub game: Option<String>,
    /// Moves ("b2 a1", 4453), a grid (XO./.X./..O), or Nim's piles (16)
    #[arg(index = 2)]
    pub position: Vec<String>,
    /// Read the position, a save, or an SGF or psq game from a file; - is standard input
    #[arg(long, value_name = "PATH")]
    pub file: Option<PathBuf>,
    /// Nim: the piles to start from; POSITION is then moves
    #[arg(long, value_name = "3,4,5", help_heading = "Rules")]
    piles: Option<String>,
    /// Nim: what a turn may take [default: 1,2 for one pile, any for several]
    #[arg(long, value_name = "1,2|any", help_heading = "Rules")]
    take: Option<String>,
    /// Nim: whoever cannot move wins
    #[arg(long, help_heading = "Rules")]
    misere: bool,
    /// Columns x rows [default: 3x3 for tic-tac-toe, 7x6 for Connect Four, 15x15 for Gomoku]
    #[arg(long, value_name = "3x3", help_heading = "Rules")]
    size: Option<String>,
    /// How many in a row win [default: 3 for tic-tac-toe, 4 for Connect Four, 5 for Gomoku]
    #[arg(long, value_name = "3", help_heading = "Rules")]
    line: Option<String>,
    /// Gomoku: a longer line does not win
    #[arg(long, help_heading = "Rules")]
    exact: bool,
    /// Who is to move in the grid or the piles: x, o, first or second
    #[arg(long, value_name = "PLAYER", help_heading = "Rules")]
    turn: Option<String>,
}

/// Any text, since a link or a tree may stand there too. A shell completes the games' names.
#[derive(Clone)]
struct GameName;

impl TypedValueParser for GameName {
    type Value = String;

    fn parse_ref(&self, command: &clap::Command, argument: Option<&Arg>, value: &OsStr) -> Result<String, clap::Error> {
        StringValueParser::new().parse_ref(command, argument, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(GAMES.iter().map(|entry| PossibleValue::new(entry.names[0]))))
    }
}

impl Subject {
    pub fn has_position(&self) -> bool {
        let is_whole_command = self.game.as_deref().is_some_and(|game| Kind::named(game).is_err());
        is_whole_command || self.file.is_some() || !self.position.is_empty() || self.piles.is_some()
    }

    pub fn options(&self) -> Options {
        let [misere, exact] = [self.misere, self.exact].map(|is_on| is_on.then(|| "true".to_owned()));
        given([
            ("piles", &self.piles),
            ("take", &self.take),
            ("misere", &misere),
            ("size", &self.size),
            ("line", &self.line),
            ("exact", &exact),
            ("turn", &self.turn),
        ])
    }
}

/// The flags that were given.
fn given<const N: usize>(flags: [(&str, &Option<String>); N]) -> Options {
    let flags = flags.into_iter().filter_map(|(name, value)| Some((name, value.as_ref()?)));
    flags.fold(Options::new(), |all, (name, value)| all.with(name, value))
}

#[derive(Args, Clone)]
pub struct Output {
    /// Answer in JSON
    #[arg(long)]
    json: bool,
    /// Answer each line of standard input, or of --file, with a line of JSON
    #[arg(long)]
    pub batch: bool,
}

impl Output {
    pub fn is_json(&self) -> bool {
        self.json || self.batch
    }
}

#[derive(Args)]
pub struct PlayArgs {
    #[command(flatten)]
    pub subject: Subject,
    /// Makes every random choice the same each time
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Who plays first: human, random, tactical, or perfect (in Gomoku, strong)
    #[arg(long, value_name = "SEAT")]
    pub first: Option<Seat>,
    /// Who plays second
    #[arg(long, value_name = "SEAT")]
    pub second: Option<Seat>,
}

#[derive(Args, Clone)]
pub struct SolveArgs {
    #[command(flatten)]
    pub subject: Subject,
    #[command(flatten)]
    pub output: Output,
    /// Leave out the moves
    #[arg(long)]
    pub value_only: bool,
    /// Say only win, draw or loss
    #[arg(long)]
    pub weak: bool,
    /// Connect Four: answer each line of moves with MOVES SCORE, as Pascal Pons's solver does
    #[arg(long, ignore_case = true, conflicts_with = "json")]
    pub format: Option<SolveFormat>,
    /// Add the number of positions searched to each MOVES SCORE line
    #[arg(long, requires = "format")]
    pub nodes: bool,
    #[command(flatten)]
    pub search: Search,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum SolveFormat {
    Score,
}

#[derive(Args)]
pub struct CountArgs {
    #[command(flatten)]
    pub subject: Subject,
    #[command(flatten)]
    pub output: Output,
    /// Stop N moves down
    #[arg(long, value_name = "N|all", value_parser = depth)]
    pub depth: Option<usize>,
    #[command(flatten)]
    pub limits: Limits,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Dot,
    Svg,
    Tikz,
}

impl Format {
    pub fn picture(self) -> Option<export::Format> {
        match self {
            Format::Text | Format::Json => None,
            Format::Dot => Some(export::Format::Dot),
            Format::Svg => Some(export::Format::Svg),
            Format::Tikz => Some(export::Format::Tikz),
        }
    }
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum RecordFormat {
    /// As it would be typed
    Text,
    /// The part of a web address from # on
    Link,
    /// A plytree save, with the variations
    Save,
    /// Gomoku, with the variations
    Sgf,
}

#[derive(Args)]
pub struct ConvertArgs {
    #[command(flatten)]
    pub subject: Subject,
    /// What to write
    #[arg(long, ignore_case = true, default_value = "text")]
    pub format: RecordFormat,
}

#[derive(Args)]
pub struct ReviewArgs {
    #[command(flatten)]
    pub subject: Subject,
    /// Answer in JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub search: Search,
}

#[derive(Args)]
pub struct TreeArgs {
    #[command(flatten)]
    pub subject: Subject,
    /// How to print it [default: text]
    #[arg(long, ignore_case = true, conflicts_with = "json")]
    pub format: Option<Format>,
    #[command(flatten)]
    pub output: Output,
    /// How many moves down [default: 2 for JSON, otherwise what stays readable]
    #[arg(long, value_name = "N|all", value_parser = depth)]
    pub depth: Option<usize>,
    /// A picture's heading
    #[arg(long, value_name = "TEXT")]
    pub title: Option<String>,
    #[command(flatten)]
    pub search: Search,
}

impl TreeArgs {
    pub fn picture(&self) -> Option<export::Format> {
        self.format?.picture()
    }
}

fn depth(text: &str) -> Result<usize, String> {
    if text.eq_ignore_ascii_case("all") {
        Ok(usize::MAX)
    } else {
        text.parse().map_err(|_| "give a number of moves, or all".to_owned())
    }
}

/// The program's arguments. A grid that begins with dashes, such as `--X/-O-/---`, gets a
/// space in front so that it is not taken for a flag.
pub fn arguments() -> impl Iterator<Item = OsString> {
    let is_grid = |text: &str| {
        text.starts_with('-') && text.len() > 2 && text.chars().all(|c| c.is_whitespace() || "-xXoO0./_|,".contains(c))
    };
    let mut arguments: Vec<OsString> = std::env::args_os().collect();
    // Tournament managers know an engine by such a name, and start it with no arguments.
    let name = arguments.first().and_then(|path| Path::new(path).file_name()?.to_str()).unwrap_or_default();
    if arguments.len() == 1 && name.to_ascii_lowercase().starts_with("pbrain-") {
        arguments.push("gomocup".into());
    }
    arguments.into_iter().map(move |argument| {
        argument.to_str().filter(|text| is_grid(text)).map_or(argument.clone(), |grid| format!(" {grid}").into())
    })
}
