//! The commands and their flags.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};

use crate::catalog::Kind;
use crate::games::solvers::{Means, Solvable};
use crate::record::Seat;
use crate::{Options, export};

/// Play Nim, tic-tac-toe and Connect Four against a perfect computer, beside the game tree that explains every move.
///
/// With no command, the window opens at the menu.
#[derive(Parser)]
#[command(name = "plytree", version)]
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
    /// Generate or check Connect Four's opening book
    #[command(subcommand)]
    Book(BookCommand),
}

#[derive(Subcommand)]
pub enum BookCommand {
    /// Write a book, or add to one. It takes hours, and goes on from where it was stopped
    #[command(after_help = "Example: plytree book generate connect4.book --memory 4096")]
    Generate(GenerateArgs),
    /// Solve a book's positions again without it, and compare
    #[command(after_help = "Example: plytree book verify --sample 100")]
    Verify(VerifyArgs),
}

#[derive(Args)]
pub struct GenerateArgs {
    /// The book's file
    pub path: PathBuf,
    /// Each round adds rarer positions, until the book has 1 MiB
    #[arg(long, value_name = "N", default_value = "10", value_parser = clap::value_parser!(u32).range(..=10))]
    pub rounds: u32,
    #[command(flatten)]
    pub threads: Threads,
    #[command(flatten)]
    pub memory: Memory,
}

#[derive(Args)]
pub struct VerifyArgs {
    /// A book's file [default: the built-in book]
    pub path: Option<PathBuf>,
    /// Check this many positions, chosen at random [default: all, which takes hours]
    #[arg(long, value_name = "N")]
    pub sample: Option<usize>,
    /// Which sample
    #[arg(long, value_name = "N", default_value = "0")]
    pub seed: u64,
    #[command(flatten)]
    pub threads: Threads,
    #[command(flatten)]
    pub memory: Memory,
}

/// Which game and position a command is about.
#[derive(Args, Clone)]
pub struct Subject {
    /// nim, tictactoe or connect4, or a link. It may be left out when a file names it
    #[arg(index = 1)]
    pub game: Option<String>,
    /// Moves ("b2 a1", 4453), a grid (XO./.X./..O), or Nim's piles (16)
    #[arg(index = 2)]
    pub position: Vec<String>,
    /// Read the position, or a save, from a file; - is standard input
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
    /// Columns x rows [default: 3x3 for tic-tac-toe, 7x6 for Connect Four]
    #[arg(long, value_name = "3x3", help_heading = "Rules")]
    size: Option<String>,
    /// How many in a row win [default: 3 for tic-tac-toe, 4 for Connect Four]
    #[arg(long, value_name = "3", help_heading = "Rules")]
    line: Option<String>,
    /// Who is to move in the grid or the piles: x, o, first or second
    #[arg(long, value_name = "PLAYER", help_heading = "Rules")]
    turn: Option<String>,
}

impl Subject {
    pub fn has_position(&self) -> bool {
        let is_whole_command = self.game.as_deref().is_some_and(|game| Kind::named(game).is_err());
        is_whole_command || self.file.is_some() || !self.position.is_empty() || self.piles.is_some()
    }

    pub fn options(&self) -> Options {
        let misere = self.misere.then(|| "true".to_owned());
        given([
            ("piles", &self.piles),
            ("take", &self.take),
            ("misere", &misere),
            ("size", &self.size),
            ("line", &self.line),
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
#[command(next_help_heading = "Limits")]
pub struct Memory {
    /// The most memory that the search may hold
    #[arg(long, value_name = "MIB", default_value = "256", value_parser = at_least_one)]
    memory: u32,
}

impl Memory {
    pub fn bytes(&self) -> usize {
        (self.memory as usize).saturating_mul(1 << 20)
    }
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Limits")]
pub struct Threads {
    /// The most threads for Connect Four; the other games use one [default: one for each core]
    #[arg(long, value_name = "N", value_parser = at_least_one)]
    threads: Option<u32>,
}

impl Threads {
    /// Far more threads than cores would only take memory from the table.
    pub fn count(&self) -> usize {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        self.threads.map_or(cores, |threads| (threads as usize).min(4 * cores))
    }
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Limits")]
pub struct Limits {
    /// The time for each position; what is unproven by then is unknown [default: 10, and none for Connect Four 7x6]
    #[arg(long, value_name = "S", value_parser = seconds)]
    seconds: Option<f64>,
    #[command(flatten)]
    pub memory: Memory,
}

impl Limits {
    pub fn seconds(&self, game: &impl Solvable) -> f64 {
        self.seconds.unwrap_or(if game.has_book() { f64::INFINITY } else { 10.0 })
    }
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Limits")]
pub struct Search {
    #[command(flatten)]
    pub limits: Limits,
    #[command(flatten)]
    threads: Threads,
    /// Do without Connect Four's opening book
    #[arg(long)]
    no_book: bool,
}

impl Search {
    pub fn means(&self) -> Means {
        let book = Means::default().book.filter(|_| !self.no_book);
        Means { bytes: self.limits.memory.bytes(), threads: self.threads.count(), book }
    }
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
    /// Who plays first: human, random, tactical or perfect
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

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Sheet {
    Work,
    Answers,
}

#[derive(Args)]
#[command(mut_arg("game", |game| game.value_name("TREE|GAME").help("A tree such as \"[[3,5],[2,9]]\", a game's name, or a link")))]
pub struct TraceArgs {
    #[command(flatten)]
    pub subject: Subject,
    /// Make up a tree
    #[arg(long, value_name = "DEPTH,BRANCHING,SEED", value_parser = three_numbers, conflicts_with_all = ["game", "file"])]
    pub random: Option<(u32, u32, u64)>,
    /// In a game: how many moves down, to an estimate [default: what has about 100 leaves]
    #[arg(long, value_name = "N|all", value_parser = depth)]
    pub depth: Option<usize>,
    /// [default: alphabeta]
    #[arg(long, value_name = "minimax|alphabeta|negamax", help_heading = "Search")]
    algorithm: Option<String>,
    /// Try the best or the worst child first [default: as given]
    #[arg(long, value_name = "best|worst", help_heading = "Search")]
    sort: Option<String>,
    /// [default: left-to-right]
    #[arg(long, value_name = "right-to-left", help_heading = "Search")]
    order: Option<String>,
    /// Who moves at the root [default: max]
    #[arg(long, value_name = "max|min", help_heading = "Search")]
    root: Option<String>,
    /// Cut only when α > β
    #[arg(long, help_heading = "Search")]
    strict: bool,
    /// How to print it [default: text]
    #[arg(long, ignore_case = true, conflicts_with = "json")]
    pub format: Option<Format>,
    /// Answer in JSON
    #[arg(long)]
    pub json: bool,
    /// Only this step; 0 is before the first [default: all of them, and in a picture the last]
    #[arg(long, value_name = "N")]
    pub step: Option<u64>,
    /// Draw the quiz's worksheet or its answers
    #[arg(long, ignore_case = true, conflicts_with = "step")]
    pub sheet: Option<Sheet>,
    /// A picture's heading
    #[arg(long, value_name = "TEXT")]
    pub title: Option<String>,
}

impl TraceArgs {
    pub fn method(&self) -> Options {
        let strict = self.strict.then(|| "true".to_owned());
        given([
            ("algorithm", &self.algorithm),
            ("sort", &self.sort),
            ("order", &self.order),
            ("root", &self.root),
            ("strict", &strict),
        ])
    }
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

fn three_numbers(text: &str) -> Result<(u32, u32, u64), String> {
    let read = || match text.split(',').map(str::trim).collect::<Vec<&str>>()[..] {
        [depth, branching, seed] => Some((depth.parse().ok()?, branching.parse().ok()?, seed.parse().ok()?)),
        _ => None,
    };
    read().ok_or_else(|| "give three whole numbers, such as 3,2,1".to_owned())
}

fn at_least_one(text: &str) -> Result<u32, String> {
    text.parse().ok().filter(|&number| number > 0).ok_or_else(|| "give a whole number, at least 1".to_owned())
}

fn seconds(text: &str) -> Result<f64, String> {
    text.parse()
        .ok()
        .filter(|&seconds: &f64| seconds >= 0.0)
        .ok_or_else(|| "give a number of seconds, such as 10 or 0.5".to_owned())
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
    std::env::args_os().map(move |argument| {
        argument.to_str().filter(|text| is_grid(text)).map_or(argument.clone(), |grid| format!(" {grid}").into())
    })
}
