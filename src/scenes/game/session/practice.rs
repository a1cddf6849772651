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

impl<G: Board> Script<G> {
    /// From the game's start.
    fn moves(&self) -> Vec<G::Move> {
        [self.lead.clone(), self.reason.moves()].concat()
    }
}

/// The game as it was before a try.
pub(super) struct Bookmark<G: Board> {
    record: Record<G>,
    latest: NodeId,
    is_paused: bool,
    score: ScoreKeeper,
}

impl<G: Board> Bookmark<G> {
    /// In a finished game the try stays, as a variation. In any other it would be taken for how the game goes on.
    pub fn restored(&self, tried: &Record<G>) -> Record<G> {
        let before = &self.record;
        let line_end = before.ahead().last().unwrap_or(before.cursor());
        if before.game().outcome(&before.history()[line_end].state).is_none() {
            return before.clone();
        }
        let mut record = tried.clone();
        record.go_to(line_end);
        record.go_to(before.cursor());
        record.is_unscored = before.is_unscored;
        for player in Player::BOTH {
            record.set_seat(player, before.seats()[player.index()]);
        }
        record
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
        // A try must leave the user something to play, so one that is lost at once begins a move earlier.
        let is_over_at_once = !user_moves && reason.winner != user && game.outcome(&state).is_some();
        let own_lead = lead[..lead.len().saturating_sub(usize::from(is_over_at_once))].to_vec();
        Practice { origin, lead: own_lead, user, script: Some(Script { lead, root, reason: reason.clone() }) }
    }
}

impl<G: Board> Session<G> {
    /// Its result does not count.
    pub fn practise(&mut self, practice: Practice<G>, context: &mut Context) {
        let bookmark = Bookmark {
            record: self.record.clone(),
            latest: self.latest,
            is_paused: self.is_paused,
            score: self.score.clone(),
        };
        self.tries.push((practice, bookmark));
        self.score.stop_counting();
        self.try_again(context);
    }

    pub fn try_again(&mut self, context: &mut Context) {
        let Some((practice, _)) = self.tries.last() else { return };
        let user = practice.user;
        self.play_line(&practice.lead.clone(), context);
        self.set_seats(seats_for_mover(Seat::USUAL, user));
        self.note_change(context);
    }

    /// `None` unless a try is under way.
    pub fn practice_origin(&self) -> Option<Origin> {
        self.tries.last().map(|(practice, _)| practice.origin)
    }

    pub fn practice_depth(&self) -> usize {
        self.tries.len()
    }

    /// Puts the cursor and the seats back.
    pub fn return_from_practice(&mut self, context: &mut Context) {
        let Some((_, bookmark)) = self.tries.pop() else { return };
        self.record = bookmark.restored(&self.record);
        self.swap2 = Swap2::of(&self.record);
        self.score = bookmark.score;
        self.latest = bookmark.latest;
        self.is_paused = bookmark.is_paused;
        self.arrive(self.record.cursor(), context);
        self.refresh_tree(context);
    }

    /// The script, and how many moves have been made, while all of them were its own.
    fn followed_script(&self) -> Option<(&Script<G>, usize)> {
        let (practice, _) = self.tries.last()?;
        let script = practice.script.as_ref()?;
        let played = self.record.line().moves;
        script.moves().starts_with(&played).then_some((script, played.len()))
    }

    pub(super) fn scripted_move(&self) -> Option<G::Move> {
        let (script, played) = self.followed_script()?;
        script.moves().get(played).copied()
    }

    /// The move that a try has been set back before, while the user is to replace it.
    pub fn move_to_replace(&self) -> Option<G::Move> {
        let (script, played) = self.followed_script()?;
        let (practice, _) = self.tries.last()?;
        script.lead.get(played).copied().filter(|_| practice.lead.len() == played)
    }

    /// During a try: what is still to come of the line that was drawn.
    pub fn scripted_sketch(&self) -> Option<Sketch> {
        self.tries.last()?;
        if let Some(mv) = self.move_to_replace() {
            return Some(Sketch { mistake: self.game().cell_of(self.state(), mv), ..Sketch::default() });
        }
        let rest = self.followed_script().and_then(|(script, played)| {
            Some(script.reason.sketch_after(self.game(), &script.root, played.checked_sub(script.lead.len())?))
        });
        Some(rest.unwrap_or_default())
    }
}
