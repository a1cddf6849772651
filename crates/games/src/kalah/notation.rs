//! Kalah as text: a move is a pit from 1, and a position is each player's pits and store, and whose turn it is.

use plytree_core::error::quoted;
use plytree_core::notation::{Rule, TURN, read_player, read_turn};
use plytree_core::words::plural;
use plytree_core::{Cause, Error, ErrorKind, Game, IllegalMove, Notation, Options, Player, Setup};

use super::{Kalah, MOST_PITS, MOST_SEEDS, Seeds};

pub const PITS: Rule<u8> = Rule::with_value("pits", "6", "How many pits each side has");
pub const SEEDS: Rule<u8> = Rule::with_value("seeds", "4", "How many seeds each pit begins with");
pub const EMPTY_CAPTURE: Rule<bool> =
    Rule::switch("empty-capture", "a last seed in an empty pit goes to the store even if none are opposite");

const PLAYERS: [&str; 2] = ["first", "second"];
const EXAMPLE: &str = "4,4,4,4,4,4,0/4,4,4,4,4,4,0 first";

fn not_a_position(why: String) -> Error {
    Cause::NotAPosition(why).into()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || ",;|[]()\"'".contains(c)).filter(|word| !word.is_empty())
}

fn counts(text: &str) -> Result<Vec<u32>, Error> {
    let count = |word: &str| {
        let number = word.parse().ok().filter(|_| !word.starts_with('+'));
        number.ok_or_else(|| {
            not_a_position(format!(
                "{} is not a number of seeds, nor first or second; a position is such as {EXAMPLE}",
                quoted(word)
            ))
        })
    };
    words(text).map(count).collect()
}

/// A number that bars or brackets set apart from a run of others is a store, and so must end a row of `length`.
fn check_marked_stores(text: &str, length: usize) -> Result<(), Error> {
    let is_number = |word: &&str| word.parse::<u32>().is_ok();
    let runs: Vec<usize> =
        text.split(['|', '(', ')', '[', ']', '/', '\n']).map(|run| words(run).filter(is_number).count()).collect();
    let mut so_far = 0;
    for &run in runs.iter().filter(|_| runs.contains(&(length - 1)) && length > 2) {
        so_far += run;
        if run == 1 && so_far < 2 * length && so_far != length {
            return Err(not_a_position(format!("each store must come after its own pits, as in {EXAMPLE}")));
        }
    }
    Ok(())
}

/// A text, cut into its parts.
#[derive(Default)]
struct Parts<'a> {
    rows: Option<[Vec<u32>; 2]>,
    turn: Option<Player>,
    moves: &'a str,
}

impl Kalah {
    /// Refuses rows that do not have the game's pits and all its seeds.
    pub(super) fn check(&self, rows: [&[u32]; 2]) -> Result<(), Error> {
        let pits = usize::from(self.pits);
        let about = |before: String, rule: Rule<u8>| {
            Error::about_option(ErrorKind::Position, before, rule.name(), " changes that")
        };
        if let Some(player) = Player::BOTH.into_iter().find(|player| rows[player.index()].len() != pits + 1) {
            let length = rows[player.index()].len();
            let name = PLAYERS[player.index()];
            let why = format!(
                "the {name} player has {}, and needs {}: {} and the store",
                plural(length, "number"),
                pits + 1,
                plural(pits, "pit")
            );
            let is_other_game = rows[0].len() == rows[1].len() && (2..=usize::from(MOST_PITS) + 1).contains(&length);
            return Err(if is_other_game { about(why + "; ", PITS) } else { not_a_position(why) });
        }
        let seeds: u64 = rows.concat().into_iter().map(u64::from).sum();
        if seeds == u64::from(self.all_seeds()) {
            return Ok(());
        }
        let why = format!("it has {}, and this game has {}", plural(seeds, "seed"), self.all_seeds());
        let in_each = seeds / (2 * pits as u64);
        let is_other_game = seeds.is_multiple_of(2 * pits as u64) && (1..=MOST_SEEDS.into()).contains(&in_each);
        Err(if is_other_game { about(why + "; ", SEEDS) } else { not_a_position(why) })
    }

    /// The rows may be parted by a slash, be in two lists, have their players' names before them, or run on.
    fn parts<'a>(&self, text: &'a str) -> Result<Parts<'a>, Error> {
        let text = text.trim();
        let lower = text.to_ascii_lowercase();
        let is_labelled = lower.starts_with("first:");
        let (labelled_rows, rest) = match lower.split_once("second:").filter(|_| is_labelled) {
            Some((first, second)) => {
                let (second, rest) = second.split_once('\n').unwrap_or((second, ""));
                (Some([counts(&first["first:".len()..])?, counts(second)?]), &text[text.len() - rest.len()..])
            }
            None => (None, text),
        };
        let named = words(rest).find_map(|word| Some((word, read_player(PLAYERS, word)?)));
        let (before, moves) = match named {
            Some((word, _)) => rest.split_once(word).unwrap_or((rest, "")),
            None => (rest, ""),
        };
        let turn = named.map(|(_, player)| player);
        if labelled_rows.is_some() {
            return Ok(Parts { rows: labelled_rows, turn, moves: if turn.is_some() { moves } else { before } });
        }
        if let Some((first, second)) = before.split_once('/') {
            return Ok(Parts { rows: Some([counts(first)?, counts(second)?]), turn, moves });
        }
        let Ok(numbers) = counts(before) else { return Ok(Parts { moves: rest, ..Parts::default() }) };
        let is_move = |number: &u32| (1..=self.pits.into()).contains(number);
        let fits = numbers.len() == 2 * usize::from(self.pits) + 2;
        if (turn.is_some() && !numbers.is_empty())
            || (fits && !numbers.iter().all(is_move))
            || before.matches('[').count() > 1
        {
            if before.trim().contains('\n') && !before.contains('[') {
                let why = "on several lines its top row could run either way; write the first player's pits in the order of \
                           sowing, the store, a slash, and the second player's";
                return Err(not_a_position(format!("{why}: {EXAMPLE}")));
            }
            let first_list = before.split_once(']').filter(|_| before.matches('[').count() > 1);
            let half = first_list.map_or(numbers.len() / 2, |(first, _)| words(first).count());
            let (first, second) = numbers.split_at(half);
            return Ok(Parts { rows: Some([first.to_vec(), second.to_vec()]), turn, moves });
        }
        if fits && before.contains(',') && numbers.iter().sum::<u32>() == self.all_seeds() {
            let why = "it could be a position or moves; put / between the players, or write the moves with no commas";
            return Err(not_a_position(why.to_owned()));
        }
        Ok(Parts { rows: None, turn, moves: if turn.is_some() { moves } else { rest } })
    }

    /// The start that a text gives, and its moves.
    fn read<'a>(&self, text: &'a str, flagged: Option<Player>) -> Result<(Seeds, &'a str), Error> {
        let Parts { rows, turn, moves } = self.parts(text)?;
        if turn.zip(flagged).is_some_and(|(turn, flagged)| turn != flagged) {
            return Err(not_a_position("the turn is given to both players".to_owned()));
        }
        if rows.is_some() {
            check_marked_stores(text, usize::from(self.pits) + 1)?;
        }
        let turn = turn.or(flagged);
        let [first, second] = rows.unwrap_or_else(|| self.rows(&self.start()));
        let start = self.position([&first, &second], turn.unwrap_or(Player::First))?;
        if turn.is_none() && start != self.start() && self.outcome(&start).is_none() {
            return Err(not_a_position(
                "the seeds do not show whose turn it is; write first or second after them".to_owned(),
            ));
        }
        Ok((start, moves))
    }
}

impl Notation for Kalah {
    fn name(&self) -> &'static str {
        Self::NAME
    }

    fn options(&self) -> Options {
        let options = SEEDS.set(PITS.set(Options::new(), &self.pits), &self.seeds);
        if self.has_empty_capture { EMPTY_CAPTURE.set(options, &true) } else { options }
    }

    fn write_move(&self, pit: u8) -> String {
        (pit + 1).to_string()
    }

    fn read_move(&self, seeds: &Seeds, text: &str) -> Result<u8, Error> {
        let Some(number) = text.parse::<u8>().ok().filter(|number| (1..=self.pits).contains(number)) else {
            let advice = format!("each player's count from 1 to {}, in the order of sowing", self.pits);
            return Err(IllegalMove::NotOnBoard { text: text.to_owned(), wanted: "a pit", advice }.into());
        };
        if seeds.pit(seeds.to_move, number - 1) == 0 {
            let mover = PLAYERS[seeds.to_move.index()];
            return Err(IllegalMove::Forbidden(format!("the {mover} player's pit {number} is empty")).into());
        }
        Ok(number - 1)
    }

    fn write_position(&self, seeds: &Seeds) -> String {
        let rows = self.rows(seeds).map(|row| row.iter().map(u32::to_string).collect::<Vec<String>>().join(","));
        format!("{} {}", rows.join("/"), PLAYERS[seeds.to_move.index()])
    }

    fn read_position(&self, text: &str) -> Result<Seeds, Error> {
        match self.read(text, None)? {
            (seeds, moves) if words(moves).next().is_none() => Ok(seeds),
            _ => Err(not_a_position(format!("{} is not a position such as {EXAMPLE}", quoted(text)))),
        }
    }

    fn diagram(&self, seeds: &Seeds) -> String {
        let line = |player: Player| {
            let pits: String = (0..self.pits).map(|pit| format!(" {:>2}", seeds.pit(player, pit))).collect();
            format!("{:<7}{pits} | {:>2}", format!("{}:", PLAYERS[player.index()]), seeds.store(player))
        };
        Player::BOTH.map(line).join("\n")
    }

    fn write_setup(&self, start: &Seeds) -> (Options, String) {
        let usual = Kalah::standard().options();
        let options = self.options();
        let same: Vec<&str> =
            options.iter().filter(|&(name, value)| usual.get(name) == Some(value)).map(|(name, _)| name).collect();
        (options.without(&same), if *start == self.start() { String::new() } else { self.write_position(start) })
    }
}

impl Setup for Kalah {
    const NAME: &'static str = "kalah";
    const SWITCHES: &'static [&'static str] = &[EMPTY_CAPTURE.name()];

    fn from_options(options: &Options) -> Result<Kalah, Error> {
        options.allow_only(Self::NAME, &[PITS.name(), SEEDS.name(), EMPTY_CAPTURE.name()])?;
        let usual = Kalah::standard();
        let game = Kalah::new(PITS.read(options)?.unwrap_or(usual.pits), SEEDS.read(options)?.unwrap_or(usual.seeds))?;
        Ok(game.with_empty_capture(EMPTY_CAPTURE.is_on(options)?))
    }

    /// No pit has two digits, so moves may run on, as in `361`.
    fn read_setup(options: &Options, text: &str) -> Result<(Kalah, Seeds, Vec<String>), Error> {
        let game = Kalah::from_options(&TURN.removed_from(options))?;
        let (start, moves) = game.read(text, read_turn(PLAYERS, options)?)?;
        let is_run = words(moves).count() == 1 && moves.trim().bytes().all(|byte| byte.is_ascii_digit());
        let moves = if is_run {
            moves.trim().chars().map(String::from).collect()
        } else {
            words(moves).map(str::to_owned).collect()
        };
        Ok((game, start, moves))
    }
}
