//! The Swap2 opening: the first player places three stones, and the second takes a side, or adds two and lets the first choose.
//!
//! Its stones are ordinary moves, and each choice is a property of the position in which it was made. So a save keeps it,
//! and each variation has its own. Until a side is taken, the first player has the first seat.

use plytree_core::Player;
use plytree_formats::record::{Record, Seat};

use crate::boards::Board;

const PROPERTY: &str = "SWAP";
/// The stones on the board at each choice.
const FIRST_CHOICE: usize = 3;
const LAST_CHOICE: usize = 5;
/// In percent. With chances this near to a half the computer sees nothing to choose.
const LEVEL: u8 = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Choice {
    Take(Player),
    AddTwo,
}

impl Choice {
    pub const ALL: [Choice; 3] = [Choice::Take(Player::First), Choice::Take(Player::Second), Choice::AddTwo];

    /// As a save has it. The sides have their letters of SGF.
    fn code(self) -> &'static str {
        match self {
            Choice::Take(side) => ["B", "W"][side.index()],
            Choice::AddTwo => "2",
        }
    }

    /// The computer's. `chance` is that of the second side, which moves next.
    pub fn by_chance(chance: u8, may_add: bool) -> Choice {
        if may_add && chance.abs_diff(50) <= LEVEL {
            Choice::AddTwo
        } else if chance >= 50 {
            Choice::Take(Player::Second)
        } else {
            Choice::Take(Player::First)
        }
    }
}

/// What the opening waits for.
#[derive(Clone, Copy, PartialEq)]
pub struct Stage {
    /// The seat of the player who acts.
    pub actor: Player,
    /// The stones still to be placed. With none a choice is due.
    pub stones: u8,
}

impl Stage {
    /// At `ply`, while `placer` fills the board up to `goal` stones. `None` if it is past that.
    fn before(goal: usize, placer: Player, ply: usize) -> Option<Stage> {
        let stones = goal.checked_sub(ply)? as u8;
        Some(Stage { actor: if stones > 0 { placer } else { placer.other() }, stones })
    }

    pub fn is_choice(self) -> bool {
        self.stones == 0
    }

    /// Empty while stones are being placed.
    pub fn choices(self) -> &'static [Choice] {
        if !self.is_choice() {
            &[]
        } else if self.may_add() {
            &Choice::ALL
        } else {
            &Choice::ALL[..2]
        }
    }

    pub fn may_add(self) -> bool {
        self.actor == Player::Second
    }
}

#[derive(Clone, Copy)]
pub struct MadeChoice {
    pub choice: Choice,
    /// By their place at the start.
    pub chooser: Player,
    pub moves_ago: usize,
}

/// How far the opening has come at a record's cursor.
#[derive(Clone, Copy, Default)]
pub struct Swap2 {
    /// `None` once it is over, and in a game that has none.
    pub stage: Option<Stage>,
    pub latest: Option<MadeChoice>,
}

impl Swap2 {
    /// A line that goes on with no choice, as in a link, leaves the players where they sit.
    pub fn of<G: Board>(record: &Record<G>) -> Swap2 {
        if !record.game().features(record.start()).has_swap2 {
            return Swap2::default();
        }
        let path = record.history().path(record.cursor());
        let ply = path.len();
        let choice_at = |stones: usize, chooser: Player| {
            let code = record.annotation(*path.get(stones - 1)?)?.text(PROPERTY)?;
            let choice = Choice::ALL.into_iter().find(|choice| choice.code() == code)?;
            Some(MadeChoice { choice, chooser, moves_ago: ply - stones })
        };
        let Some(first) = choice_at(FIRST_CHOICE, Player::Second) else {
            return Swap2 { stage: Stage::before(FIRST_CHOICE, Player::First, ply), latest: None };
        };
        if first.choice != Choice::AddTwo {
            return Swap2 { stage: None, latest: Some(first) };
        }
        match choice_at(LAST_CHOICE, Player::First) {
            Some(last) if last.choice != Choice::AddTwo => Swap2 { stage: None, latest: Some(last) },
            _ => Swap2 { stage: Stage::before(LAST_CHOICE, Player::Second, ply), latest: Some(first) },
        }
    }

    pub fn is_choosing(self) -> bool {
        self.stage.is_some_and(Stage::is_choice)
    }

    /// Where the player of a side sat at the start, and so also the other way round.
    pub fn first_place(self, side: Player) -> Player {
        let is_swapped = self.latest.is_some_and(|made| made.choice == Choice::Take(made.chooser.other()));
        if is_swapped { side.other() } else { side }
    }

    /// The seats as they were at the start, or as they are now if those are given.
    pub fn turned(self, seats: [Seat; 2]) -> [Seat; 2] {
        Player::BOTH.map(|side| seats[self.first_place(side).index()])
    }
}

/// `None` takes the choice at the cursor back.
pub fn set_choice<G: Board>(record: &mut Record<G>, choice: Option<Choice>) {
    record.set_property(PROPERTY, choice.map(Choice::code));
}

/// Who sat where before any side was taken.
pub fn first_seats<G: Board>(record: &Record<G>) -> [Seat; 2] {
    Swap2::of(record).turned(record.seats())
}
