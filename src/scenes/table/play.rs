//! The course of one game: whose turn it is, when the computer moves, and what undo means.

use plytree_core::search::{Value, Verdict};
use plytree_core::tree::NodeId;
use plytree_core::{Outcome, Player};
use plytree_formats::record::{Record, Seat};
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::referee::Referee;
use super::swap2::{self, Choice, Stage, Swap2};
use crate::boards::{Board, BoardAction};
use crate::jobs::{Oracle, Task};
use crate::scenes::{Context, Effect, Progress};
use crate::ui::{Input, ViewAction};

/// Seconds from a move to the computer's reply, so that both can be seen.
const REPLY_DELAY: f64 = 0.35;
const WATCHING_DELAY: f64 = 0.9;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PlayAction {
    Undo,
    Redo,
    GoTo(NodeId),
    Hint,
    RandomMove,
    Pause,
    Sit(Player, Seat),
    NextSeat(Player),
    Choose(Choice),
    GoSecond,
}

impl ViewAction for PlayAction {}

pub(super) struct Play<G: Board> {
    pub record: Record<G>,
    /// The record's seats are always those that this gives.
    pub swap2: Swap2,
    pub progress: Progress,
    pub referee: Referee,
    /// When the position last changed, and whether by a move being played.
    pub changed_at: f64,
    pub was_played: bool,
    /// The last move is known to be its seat's own, and not one that was loaded or made for it.
    pub was_own_move: bool,
    /// The computer is to move, and waits to be told.
    pub is_paused: bool,
    pub wants_hint: bool,
    /// The move that is being made ready, as the board numbers it.
    pub aim: Option<u32>,
    /// Why the last click made no move.
    pub refusal: Option<String>,
    /// Where the last move led. Anywhere else the user is only looking, and the computer waits.
    latest: NodeId,
    /// For the computer's choice in this position.
    seed: u32,
}

impl<G: Board> Play<G> {
    pub fn new(record: Record<G>, progress: Progress, context: &mut Context) -> Self {
        let is_paused = record.ahead().next().is_some();
        Self {
            latest: record.cursor(),
            swap2: Swap2::of(&record),
            referee: Referee::new(&record),
            record,
            progress,
            changed_at: context.now,
            was_played: false,
            was_own_move: false,
            is_paused,
            wants_hint: false,
            aim: None,
            refusal: None,
            seed: context.rng.random(),
        }
    }

    pub fn mover(&self) -> Player {
        self.record.game().to_move(self.record.state())
    }

    /// The side whose seat acts next. In an opening that may place the other side's stone.
    pub fn actor(&self) -> Player {
        self.swap2.stage.map_or(self.mover(), |stage| stage.actor)
    }

    pub fn first_seats(&self) -> [Seat; 2] {
        self.swap2.turned(self.record.seats())
    }

    /// Who is to move; nobody once the game is over.
    pub fn seat(&self) -> Option<Seat> {
        self.record.game().outcome(self.record.state()).is_none().then(|| self.record.seats()[self.actor().index()])
    }

    pub fn is_computers_turn(&self) -> bool {
        self.seat().is_some_and(|seat| seat != Seat::Human)
    }

    pub fn has_human(&self) -> bool {
        self.record.seats().contains(&Seat::Human)
    }

    pub fn can_redo(&self) -> bool {
        self.record.ahead().next().is_some()
    }

    fn is_looking_back(&self) -> bool {
        self.can_redo() || self.record.cursor() != self.latest
    }

    pub fn last_move(&self) -> Option<G::Move> {
        self.record.history()[self.record.cursor()].last_move
    }

    /// The question that the computer's move waits for.
    pub fn computer_task(&self) -> Option<Task> {
        let task =
            Task::play(self.seat().filter(|_| !self.is_paused)?, self.record.game().is_beyond_solving(), self.seed)?;
        Some(match self.swap2.stage {
            Some(Stage { stones: 0, .. }) => Task::Estimate,
            Some(Stage { stones, .. }) => Task::PlayLevelling(stones, self.seed),
            None => task,
        })
    }

    /// Plays the computer's move if it is known and its time has come.
    pub fn let_computer_move(&mut self, oracle: &Oracle<G>, context: &mut Context) {
        let Some(task) = self.computer_task() else { return };
        let delay = if self.has_human() { REPLY_DELAY } else { WATCHING_DELAY };
        let (state, is_due) = (self.record.state(), context.now >= self.changed_at + delay);
        match oracle.choice(state, task) {
            _ if let Some(stage @ Stage { stones: 0, .. }) = self.swap2.stage
                && is_due
                && oracle.is_finished(state, task) =>
            {
                let is_won = oracle.value(state).and_then(Value::verdict) == Some(Verdict::Win);
                let chance = oracle.chance(state).unwrap_or(if is_won { 100 } else { 0 });
                self.choose(Choice::by_chance(chance, stage.may_add()), context);
            }
            Some(mv) if is_due => {
                self.make(mv, self.record.seats()[self.actor().index()], context);
            }
            None if is_due && oracle.is_finished(state, task) => self.is_paused = true,
            _ => {}
        }
    }

    /// `mover` is whoever chose it.
    fn make(&mut self, mv: G::Move, mover: Seat, context: &mut Context) {
        let (is_own, side) = (self.seat() == Some(mover), self.swap2.first_place(self.actor()));
        if self.record.play(mv).is_err() {
            return;
        }
        // A computer that opens against a human makes no game worth keeping.
        if mover == Seat::Human || !self.has_human() {
            self.progress = Progress::Played;
        }
        self.referee.note_move(side, mover, self.first_seats());
        self.arrive(true, false, context);
        self.was_own_move = is_own;
    }

    fn note_end(&mut self, context: &mut Context) {
        let outcome = match self.record.game().outcome(self.record.state()) {
            Some(Outcome::Win(winner)) => Outcome::Win(self.swap2.first_place(winner)),
            Some(outcome) => outcome,
            None => return,
        };
        self.referee.note_end(outcome, self.first_seats(), &mut context.settings.scores);
    }

    /// For this game alone.
    pub fn reseat(&mut self, seats: [Seat; 2], context: &mut Context) {
        self.seat_both(seats);
        self.note_change(context);
    }

    fn choose(&mut self, choice: Choice, context: &mut Context) {
        if self.seat() == Some(Seat::Human) {
            self.progress = Progress::Played;
        }
        swap2::note(&mut self.record, Some(choice));
        self.arrive(false, false, context);
    }

    fn seat_both(&mut self, seats: [Seat; 2]) {
        Player::BOTH.into_iter().for_each(|side| self.record.set_seat(side, seats[side.index()]));
    }

    /// The players change sides whenever the cursor passes the choice that swapped them.
    fn follow_opening(&mut self) {
        let seats = self.first_seats();
        self.swap2 = Swap2::of(&self.record);
        self.seat_both(self.swap2.turned(seats));
    }

    fn arrive(&mut self, was_played: bool, is_paused: bool, context: &mut Context) {
        self.follow_opening();
        self.note_end(context);
        self.note_change(context);
        self.was_played = was_played;
        self.is_paused = is_paused;
        if !is_paused {
            self.latest = self.record.cursor();
        }
        self.wants_hint = false;
        self.aim = None;
        self.seed = context.rng.random();
    }

    fn note_change(&mut self, context: &mut Context) {
        self.record.is_unscored = !self.referee.is_played_by(self.first_seats());
        self.changed_at = context.now;
        self.was_played = false;
        self.was_own_move = false;
        self.refusal = None;
        context.effects.push(Effect::Changed);
    }

    /// Goes to the position after `moves`, which count from the start.
    pub fn play_from(&mut self, moves: &[G::Move], context: &mut Context) {
        let known = self.record.history().node_count();
        self.record.go_to(self.record.history().root());
        if moves.iter().all(|&mv| self.record.play(mv).is_ok()) && !moves.is_empty() {
            self.progress = Progress::Played;
        }
        // One move of the user's own is as if it had been clicked on the board.
        let before = self.record.history().parent(self.record.cursor()).map(|id| &self.record.history()[id].state);
        let side = before.map(|state| self.swap2.first_place(self.record.game().to_move(state)));
        match (self.record.history().node_count() - known, side) {
            (0, _) => {}
            (1, Some(side)) => self.referee.note_move(side, Seat::Human, self.first_seats()),
            _ => self.referee.note_moves_by_hand(self.first_seats()),
        }
        self.arrive(false, false, context);
    }

    /// Undo and redo pass over the computer's turns, unless it has both seats.
    fn travel(&mut self, step: fn(&mut Self) -> bool, context: &mut Context) {
        let mut has_moved = false;
        while (!has_moved || (self.has_human() && self.is_computers_turn())) && step(self) {
            self.follow_opening();
            has_moved = true;
        }
        if has_moved {
            self.arrive(false, self.is_looking_back(), context);
        }
    }

    /// A human's choice in the opening is a step of its own.
    fn step_back(&mut self) -> bool {
        match self.swap2.latest {
            Some((_, chooser, 0)) if self.first_seats()[chooser.index()] == Seat::Human => {
                swap2::note(&mut self.record, None);
                true
            }
            _ => self.record.undo(),
        }
    }

    fn step_on(&mut self) -> bool {
        !self.swap2.is_choosing() && self.record.redo()
    }

    fn sit(&mut self, player: Player, seat: Seat, context: &mut Context) {
        self.record.set_seat(player, seat);
        context.settings.seats.insert(self.record.game().name().to_owned(), self.first_seats());
        self.note_change(context);
    }

    pub fn act(&mut self, input: &Input, context: &mut Context) {
        let may_move = self.seat() == Some(Seat::Human) || (self.is_computers_turn() && self.is_paused);
        match input.action() {
            Some(BoardAction::Spot(_)) if self.swap2.is_choosing() => {}
            Some(BoardAction::Spot(spot)) if may_move => match self.record.game().pick(self.record.state(), spot) {
                Ok(mv) => self.make(mv, Seat::Human, context),
                Err(refusal) => self.refusal = Some(refusal),
            },
            Some(BoardAction::Aim(aim)) => (self.aim, self.refusal) = (Some(aim), None),
            _ => input.action().into_iter().for_each(|action| self.press(action, context)),
        }
    }

    fn press(&mut self, action: PlayAction, context: &mut Context) {
        let (game, state) = (self.record.game(), self.record.state());
        match action {
            PlayAction::Choose(choice) if self.choice_buttons().iter().any(|button| button.action.is(action)) => {
                self.choose(choice, context)
            }
            PlayAction::GoSecond if self.may_go_second() => {
                let [first, second] = self.record.seats();
                self.seat_both([second, first]);
                self.arrive(false, false, context);
            }
            PlayAction::Choose(_) | PlayAction::GoSecond => {}
            PlayAction::RandomMove if self.swap2.is_choosing() => {}
            PlayAction::RandomMove => {
                if let Some(&mv) = game.moves(state).choose(&mut context.rng) {
                    self.make(mv, Seat::Human, context);
                }
            }
            PlayAction::Undo => self.travel(Self::step_back, context),
            PlayAction::Redo => self.travel(Self::step_on, context),
            PlayAction::GoTo(node) if node.index() >= self.record.history().node_count() => {}
            PlayAction::GoTo(node) => {
                self.record.go_to(node);
                self.arrive(false, self.is_looking_back(), context);
            }
            PlayAction::Hint => {
                self.wants_hint ^= true;
                (self.refusal, self.aim) = (None, None);
            }
            PlayAction::Pause => {
                (self.is_paused, self.seed) = (!self.is_paused, self.seed.wrapping_add(u32::from(self.is_paused)))
            }
            PlayAction::Sit(player, seat) => self.sit(player, seat, context),
            PlayAction::NextSeat(player) => {
                let seats = Seat::all();
                let place = seats.iter().position(|&seat| seat == self.record.seats()[player.index()]).unwrap_or(0);
                self.sit(player, seats[(place + 1) % seats.len()], context);
            }
        }
    }
}
