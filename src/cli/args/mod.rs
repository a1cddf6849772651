//! The commands and their flags.

mod book;
mod check;
mod class;
mod course;
mod duel;
mod encoding;
mod gomoku;
mod limits;
mod puzzles;
mod review;
mod rules;
mod search;
mod subject;
mod trace;
mod train;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

pub use book::{BookCommand, GenerateArgs, VerifyArgs};
pub use check::CheckArgs;
use clap::{Arg, Args, CommandFactory, FromArgMatches, Parser, Subcommand, ValueEnum};
pub use class::{AddArgs, ClassCommand, GradeArgs, GradebookFlags, MakeArgs, NameColumns, PaperSize};
pub use course::TournamentArgs;
pub use duel::MatchArgs;
pub use gomoku::{GomocupArgs, LearningArgs, NetworkCommand, WeightsArgs};
use limits::{Limits, Search};
use plytree_draw::export;
use plytree_formats::record::Seat;
pub use puzzles::PuzzlesArgs;
pub use review::ReviewArgs;
pub use subject::Subject;
pub use trace::{Sheet, Step, TraceArgs};
pub use train::TrainArgs;

/// Play Nim, tic-tac-toe, Connect Four, Gomoku, Othello and other games against a perfect computer, beside the game tree that explains every move.
///
/// With no command, the window opens at the menu.
#[derive(Parser)]
#[command(name = "plytree", version, after_help = "Example: plytree solve tictactoe b2")]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
}

impl Cli {
    pub fn read(arguments: Vec<OsString>) -> Result<Cli, clap::Error> {
        let matches = with_negative_values(Cli::command()).try_get_matches_from(prepared(arguments))?;
        Cli::from_arg_matches(&matches)
    }
}

/// So that the `-1` of `--depth -1` is refused as a depth, and not as an unknown flag.
fn with_negative_values(command: clap::Command) -> clap::Command {
    let allow = |arg: Arg| {
        let takes_value = !arg.is_positional() && arg.get_action().takes_values();
        arg.allow_negative_numbers(takes_value)
    };
    command.mut_args(allow).mut_subcommands(with_negative_values)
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
    /// Make "win in N" or "win by N" puzzles, with their solutions
    #[command(after_help = "Example: plytree puzzles connect4 --count 3 --plies 5")]
    Puzzles(PuzzlesArgs),
    /// Go through a search step by step, on a tree of numbers or from a game's position
    #[command(
        after_help = "Examples:\n  plytree trace \"[[3,12,8],[2,4,6],[14,5,2]]\"\n  plytree trace tictactoe b2 --depth 2"
    )]
    Trace(Box<TraceArgs>),
    /// Set an exercise for a whole class, and mark it
    #[command(
        subcommand,
        after_help = "Example: plytree class make --students 30 --site https://example.org/plytree/ --out week3"
    )]
    Class(ClassCommand),
    /// Write a game in another form
    #[command(after_help = "Example: plytree convert --file game.psq --format sgf")]
    Convert(ConvertArgs),
    /// Be a Gomoku engine for a tournament manager, by the Gomocup protocol
    #[command(after_help = "Example: printf 'START 20\\nTURN 10,10\\nEND\\n' | plytree gomocup")]
    Gomocup(GomocupArgs),
    /// Check your own solver or search, in any language, and show where it goes wrong
    #[command(
        after_help = "One program is run as given, and the exit status is 3 if it is wrong. With --each, each runs in a sandbox.\n\nExamples:\n  plytree check tictactoe -- python3 solver.py\n  plytree check connect4 --depth 4 --pruning -- java ConnectFour.java\n  plytree check tree -- python3 tree.py\n  plytree check --log search.log\n  plytree check tictactoe --each submissions --out marked -- python3 {}"
    )]
    Check(Box<CheckArgs>),
    /// Play a folder of programs against each other, and write the standings and a page of the games
    #[command(
        after_help = "Each program runs in a sandbox.\n\nExample: plytree tournament connect4 --each submissions --out cup --with level3 -- python3 {}"
    )]
    Tournament(Box<TournamentArgs>),
    /// Measure a level or your own program against the levels, or against another program
    #[command(
        after_help = "Examples:\n  plytree match connect4 --player level3 --peer level2 --games 20\n  plytree match tictactoe -- python3 solver.py"
    )]
    Match(MatchArgs),
    /// Train the Gomoku engine's network, or tune its pruning, on its own games
    #[command(subcommand, after_help = "Example: plytree network train new.network --games 100 --rounds 2")]
    Network(NetworkCommand),
    /// Fit the weights of Gomoku's lower levels to their own games, and print them
    #[command(after_help = "Example: plytree weights --games 100 > new.weights")]
    Weights(WeightsArgs),
    /// Make the weights or the book that come with a game, from nothing but its own play
    #[command(after_help = "Example: plytree train othello new.patterns --share 0.001")]
    Train(TrainArgs),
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
    /// Open your own search from its log, at the first wrong step; - is standard input
    #[arg(long, value_name = "PATH", conflicts_with_all = ["game", "file", "first", "second"])]
    pub log: Option<PathBuf>,
    /// With minimax, the log should have no cuts
    #[arg(long, value_name = "alphabeta|minimax", requires = "log")]
    pub algorithm: Option<String>,
    /// Makes every random choice the same each time
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Who plays first: human, random, tactical, level1 to level8, or perfect (in a game too big to solve, strong)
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
    Png,
    Pdf,
}

impl Format {
    pub fn picture(self) -> Option<export::Format> {
        match self {
            Format::Text | Format::Json => None,
            Format::Dot => Some(export::Format::Dot),
            Format::Svg => Some(export::Format::Svg),
            Format::Tikz => Some(export::Format::Tikz),
            Format::Png => Some(export::Format::Png),
            Format::Pdf => Some(export::Format::Pdf),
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
    /// Show each position once, as a graph
    #[arg(long)]
    pub merge: bool,
    /// Show mirror images once
    #[arg(long)]
    pub fold: bool,
    #[command(flatten)]
    pub page: PageArgs,
    #[command(flatten)]
    pub search: Search,
}

#[derive(Args)]
pub struct PageArgs {
    /// A picture's heading
    #[arg(long, value_name = "TEXT")]
    pub title: Option<String>,
    /// The most that a picture may be wide. Its text keeps its size
    #[arg(long, value_name = "PIXELS", value_parser = clap::value_parser!(u32).range(200..))]
    pub width: Option<u32>,
    /// Draw the root on the left
    #[arg(long)]
    pub sideways: bool,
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

/// The program's arguments as clap needs them. A grid that begins with dashes, such as `--X/-O-/---`, gets a
/// space in front so that it is not taken for a flag. What follows `--` may be another program's, and stays as it is.
fn prepared(mut arguments: Vec<OsString>) -> Vec<OsString> {
    // Tournament managers know an engine by such a name, and start it with no arguments.
    let name = arguments.first().and_then(|path| Path::new(path).file_name()?.to_str()).unwrap_or_default();
    if arguments.len() == 1 && name.to_ascii_lowercase().starts_with("pbrain-") {
        arguments.push("gomocup".into());
    }
    for argument in arguments.iter_mut().take_while(|argument| *argument != "--") {
        if let Some(text) = argument.to_str()
            && is_grid_with_dash(text)
        {
            *argument = format!(" {text}").into();
        }
    }
    arguments
}

fn is_grid_with_dash(text: &str) -> bool {
    // A line of OBF has scores after its semicolon, and a grid may have moves after it.
    let text = text.lines().next().filter(|row| row.len() > 2).unwrap_or(text);
    let grid = text.split_once([';', ' ']).map_or(text, |(first, _)| if first.len() > 8 { first } else { text });
    grid.starts_with('-') && grid.len() > 2 && grid.chars().all(|c| c.is_whitespace() || "-xXoOBW0./_|,".contains(c))
}
