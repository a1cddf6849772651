//! Othello in SGF. A point is `fe` as in Go, or `f5`. A pass may be left out.

use plytree_core::error::quoted;
use plytree_core::{Error, ErrorKind, Game, Notation, Options, Place, Player, Setup};
use plytree_games::Othello;
use plytree_games::grid::rules::SIZE;
use plytree_games::mnk::Cell;
use plytree_games::othello::{Board, Move};

use super::header::Header;
use super::recording::{Branch, Played, Recording, check_turn};
use crate::documents::document::Document;
use crate::notes::Notes;
use crate::read_numbered_move;
use crate::record::Save;
use crate::text::is_empty_row;

const PASSES: [&str; 4] = ["", "tt", "pa", "pass"];

pub(super) struct OthelloRecord {
    game: Othello,
    start: Board,
    save: Save,
    notes: Notes,
}

impl OthelloRecord {
    pub fn into_document(self) -> Result<Document, Error> {
        self.save.check_counts()?;
        Ok(Document::Record { save: Box::new(self.save), notes: self.notes })
    }
}

/// Its row counts from the top.
fn read_point(game: &Othello, point: &str) -> Result<Cell, Error> {
    let cell = match *point.to_ascii_lowercase().as_bytes() {
        [column @ b'a'..=b'z', row @ b'a'..=b'z'] => Some(Cell { column: column - b'a', row: row - b'a' }),
        [column @ b'a'..=b'z', row @ b'1'..=b'9'] => Some(Cell { column: column - b'a', row: row - b'1' }),
        _ => None,
    };
    cell.filter(|cell| cell.column.max(cell.row) < game.size()).ok_or_else(|| {
        let last = char::from(b'a' + game.size() - 1);
        Error::file(format!("{} is not a point: they run from aa to {last}{last}", quoted(point)))
    })
}

fn name_of(game: &Othello, Cell { column, row }: Cell) -> String {
    game.write_move(Move::Place { column, row })
}

impl Recording for OthelloRecord {
    type Rules = Othello;

    fn begin(header: &mut Header, flags: &Options, mover: Option<Player>, _at: &mut usize) -> Result<Self, Error> {
        let size = header.get("SZ").or(flags.get(SIZE.name())).unwrap_or("8").replace(':', "x");
        let game = Othello::from_options(&Options::new().with(SIZE.name(), size))?;
        if *flags != Options::new() && Othello::from_options(flags)? != game {
            return Err(Error::about_option(
                ErrorKind::Rules,
                "the record has another board than ",
                SIZE.name(),
                " gives",
            ));
        }
        let marks = header.marks(game.grid_rules(), |point| read_point(&game, point), |cell| name_of(&game, cell))?;
        let mover = header.first_mover(mover)?.unwrap_or(Player::First);
        let start = if marks.iter().any(Option::is_some) { game.board(&marks, mover)? } else { game.start_with(mover) };
        let mut notes = Notes::default();
        notes.say("Read as an SGF game of Othello.");
        for sentence in header.notes.drain(..) {
            notes.say(sentence);
        }
        let save = Save::without_moves(game.name(), game.options(), game.write_position(&start));
        Ok(OthelloRecord { game, start, save, notes })
    }

    fn rules(&self) -> &Othello {
        &self.game
    }

    fn start(&self) -> &Board {
        &self.start
    }

    fn save(&mut self) -> &mut Save {
        &mut self.save
    }

    fn play(&mut self, mut branch: Branch<Board>, played: Played) -> Result<Branch<Board>, Error> {
        let game = self.game;
        let is_pass = PASSES.iter().any(|pass| pass.eq_ignore_ascii_case(played.point));
        // Some programs end a game with both sides' passes.
        if is_pass && game.outcome(&branch.state).is_some() {
            return Ok(branch);
        }
        if game.to_move(&branch.state) != played.mover && game.forced_pass(&branch.state).is_some() {
            branch = self.play(branch, Played { mover: played.mover.other(), point: PASSES[0], ..played })?;
        }
        let number = branch.location.ply + 1;
        let cell = || read_point(&game, played.point).map_err(|error| error.at(Place::Move(number)));
        let word = if is_pass { game.write_move(Move::Pass) } else { name_of(&game, cell()?) };
        if game.outcome(&branch.state).is_none() {
            check_turn(game.to_move(&branch.state), played.mover, number)?;
        }
        let mv = read_numbered_move(&game, &branch.state, &word, number)?;
        Ok(Branch {
            state: game.play(&branch.state, mv),
            location: self.save.add_move(branch.location, word),
            is_cut: false,
        })
    }

    fn pass_over(&mut self, text: &str) -> Result<(), Error> {
        for line in text.lines().filter(|line| !is_empty_row(line.trim())) {
            self.notes.pass_over(line);
        }
        Ok(())
    }
}
