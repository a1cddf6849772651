//! A try at a position of a review or a puzzle, against the top level, and the way back from it.

use plytree_core::Player;
use plytree_core::tree::NodeId;
use plytree_formats::record::{Record, Seat};
use plytree_games::describe::Sketch;
use plytree_tasks::reason::Reason;

use super::score::ScoreKeeper;
use super::swap2::Swap2;
use super::{Session, seats_for_mover};
use crate::boards::Board;
use crate::scenes::Context;

/// Where a try was begun.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    Review,
    Puzzle,
}

pub struct Practice<G: Board> {
    origin: Origin,
    /// From the game's start to where the try begins.
    lead: Vec<G::Move>,
    user: Player,
    script: Option<Script<G>>,
}

/// The line that was drawn. The computer keeps to it for as long as the user does.
struct Script<G: Board> {
    /// From the game's start to the position that the reason is about.
    lead: Vec<G::Move>,
    root: G::State,
    reason: Reason<G::Move>,
}

/// The game as it was before a try.
pub(super) struct Bookmark {
    cursor: NodeId,
    line_end: NodeId,
    latest: NodeId,
    seats: [Seat; 2],
    is_paused: bool,
    is_unscored: bool,
    score: ScoreKeeper,
}

impl Bookmark {
    /// The try stays in the record, as a variation.
    pub fn restore<G: Board>(&self, record: &mut Record<G>) {
        record.go_to(self.line_end);
        record.go_to(self.cursor);
        record.is_unscored = self.is_unscored;
        for player in Player::BOTH {
            record.set_seat(player, self.seats[player.index()]);
        }
    }
}

impl<G: Board> Practice<G> {
    pub fn free(origin: Origin, lead: Vec<G::Move>, user: Player) -> Self {
        Practice { origin, lead, user, script: None }
    }

    /// `reason` is that of the position after `lead`.
    pub fn along(
        origin: Origin,
        lead: Vec<G::Move>,
        user: Player,
        reason: &Reason<G::Move>,
        record: &Record<G>,
    ) -> Self {
        let game = record.game();
        let root = lead.iter().fold(record.start().clone(), |state, &mv| game.play(&state, mv));
        let mut state = root.clone();
        let mut user_moves = false;
        for mv in reason.moves() {
            user_moves |= game.to_move(&state) == user;
            state = game.play(&state, mv);
        }
        // A try must leave the user something to play, so one that is over at once begins a move earlier.
        let is_over_at_once = !user_moves && game.outcome(&state).is_some();
        let own_lead = lead[..lead.len().saturating_sub(usize::from(is_over_at_once))].to_vec();
        Practice { origin, lead: own_lead, user, script: Some(Script { lead, root, reason: reason.clone() }) }
    }
}

impl<G: Board> Session<G> {
    /// Its result does not count, and its moves stay as a variation.
    pub fn practise(&mut self, practice: Practice<G>, context: &mut Context) {
        let bookmark = Bookmark {
            cursor: self.record.cursor(),
            line_end: self.record.ahead().last().unwrap_or(self.record.cursor()),
            latest: self.latest,
            seats: self.record.seats(),
            is_paused: self.is_paused,
            is_unscored: self.record.is_unscored,
            score: self.score.clone(),
        };
        self.practice = Some((practice, bookmark));
        self.score.stop_counting();
        self.try_again(context);
    }

    pub fn try_again(&mut self, context: &mut Context) {
        let Some((practice, _)) = &self.practice else { return };
        let user = practice.user;
        self.play_line(&practice.lead.clone(), context);
        self.set_seats(seats_for_mover(Seat::USUAL, user));
        self.note_change(context);
    }

    /// `None` unless a try is under way.
    pub fn practice_origin(&self) -> Option<Origin> {
        self.practice.as_ref().map(|(practice, _)| practice.origin)
    }

    /// Puts the cursor and the seats back.
    pub fn return_from_practice(&mut self, context: &mut Context) {
        let Some((_, bookmark)) = self.practice.take() else { return };
        let from = self.record.cursor();
        bookmark.restore(&mut self.record);
        self.swap2 = Swap2::of(&self.record);
        self.score = bookmark.score;
        self.latest = bookmark.latest;
        self.is_paused = bookmark.is_paused;
        self.arrive(from, context);
    }

    /// Takes the try for the game.
    pub fn stay_in_practice(&mut self) {
        self.practice = None;
    }

    /// The script, and how many moves have been made, while all of them were its own.
    fn followed_script(&self) -> Option<(&Script<G>, Vec<G::Move>, usize)> {
        let script = self.practice.as_ref()?.0.script.as_ref()?;
        let line = [script.lead.clone(), script.reason.moves()].concat();
        let played = self.record.line().moves;
        line.starts_with(&played).then_some((script, line, played.len()))
    }

    pub(super) fn scripted_move(&self) -> Option<G::Move> {
        let (_, line, played) = self.followed_script()?;
        line.get(played).copied()
    }

    /// The move that a try has been set back before, while the user is to replace it.
    pub fn move_to_replace(&self) -> Option<G::Move> {
        let (script, _, played) = self.followed_script()?;
        let begins_here = self.practice.as_ref()?.0.lead.len() == played;
        script.lead.get(played).copied().filter(|_| begins_here)
    }

    /// During a try: what is still to come of the line that was drawn.
    pub fn scripted_sketch(&self) -> Option<Sketch> {
        self.practice.as_ref()?;
        if let Some(mv) = self.move_to_replace() {
            return Some(Sketch { mistake: self.game().cell_of(self.state(), mv), ..Sketch::default() });
        }
        let rest = self.followed_script().and_then(|(script, _, played)| {
            Some(script.reason.sketch_after(self.game(), &script.root, played.checked_sub(script.lead.len())?))
        });
        Some(rest.unwrap_or_default())
    }
}
