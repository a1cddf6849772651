//! The game that all modes share. Only the session changes its record, so undo, saving and the score cannot disagree.
//!
//! Every change of position ends in [`Session::arrive`].

mod computer;
mod moves;
mod new_game;
mod practice;
mod score;
mod seats;
pub mod swap2;
mod undo;

pub use new_game::NextGame;
use practice::Bookmark;
pub use practice::{Origin, Practice};
use score::ScoreKeeper;
pub use seats::seats_for_mover;
use swap2::Swap2;
pub use swap2::first_seats;

use plytree_core::tree::NodeId;
use plytree_core::{Outcome, Player};
use plytree_formats::link::Link;
use plytree_formats::record::{Record, Save};
use rand::RngExt;

use crate::boards::{Board, Features};
use crate::jobs::{Searches, Task};
use crate::scenes::explore::Explorer;
use crate::scenes::perspective::Perspective;
use crate::scenes::settings::Draft;
use crate::scenes::{Context, Effect, Progress, Settings};

pub struct Session<G: Board> {
    record: Record<G>,
    /// The record's seats are always those that this gives.
    swap2: Swap2,
    progress: Progress,
    score: ScoreKeeper,
    last_change: Change,
    /// The computer is to move, and waits to be told.
    is_paused: bool,
    /// Where the last move led. Anywhere else the user is only looking, and the computer waits.
    latest: NodeId,
    /// For the computer's choice in this position.
    seed: u32,
    next_game: NextGame<G::State>,
    /// Those under way, the latest last. A quiz or a review within one may begin another.
    tries: Vec<(Practice<G>, Bookmark<G>)>,
    /// The game stays when the pointer leaves the window.
    is_pinned: bool,
    has_editor: bool,
    /// The app has an earlier game to bring back.
    pub has_previous_game: bool,
    pub overlay: Overlay,
    /// What the searches have found, and the jobs that are out for more.
    pub searches: Searches<G>,
    /// The game tree, as far as it is open.
    pub explorer: Explorer<G>,
}

/// When and how the game last changed.
#[derive(Clone, Copy)]
pub struct Change {
    pub time: f64,
    /// A move was played just then, and the board shows it in motion.
    pub is_move: bool,
    /// The move was its seat's own, and not one that was made for it.
    pub is_own_move: bool,
}

impl Change {
    fn at(time: f64) -> Change {
        Change { time, is_move: false, is_own_move: false }
    }
}

/// What Play and Tree show over the position, until that changes.
#[derive(Default)]
pub struct Overlay {
    pub shows_hint: bool,
    pub shows_reason: bool,
    /// The move that is being made ready, as the board numbers it.
    pub aim: Option<u32>,
    /// Why the last click made no move.
    pub refusal: Option<String>,
}

impl<G: Board> Session<G> {
    pub fn new(record: Record<G>, progress: Progress, context: &mut Context) -> Self {
        let mut explorer = Explorer::new(record.game().clone(), record.start().clone());
        explorer.follow(&record.line().moves, context);
        let is_paused = record.ahead().next().is_some();
        Session {
            swap2: Swap2::of(&record),
            progress,
            score: ScoreKeeper::new(&record),
            last_change: Change::at(context.now),
            is_paused,
            latest: record.cursor(),
            seed: context.rng.random(),
            next_game: NextGame { seats: None, start: None },
            tries: Vec::new(),
            is_pinned: progress != Progress::Fresh,
            has_editor: record.game().editor(record.start()).is_some(),
            has_previous_game: false,
            overlay: Overlay::default(),
            searches: Searches::new(record.game().clone()),
            explorer,
            record,
        }
    }

    pub fn record(&self) -> &Record<G> {
        &self.record
    }

    pub fn game(&self) -> &G {
        self.record.game()
    }

    pub fn state(&self) -> &G::State {
        self.record.state()
    }

    pub fn features(&self) -> Features {
        self.game().features(self.record.start())
    }

    pub fn has_editor(&self) -> bool {
        self.has_editor
    }

    pub fn perspective(&self) -> Perspective<'_, G> {
        Perspective::new(self.game(), self.record.seats())
    }

    pub fn swap2(&self) -> Swap2 {
        self.swap2
    }

    pub fn progress(&self) -> Progress {
        self.progress
    }

    pub fn last_change(&self) -> Change {
        self.last_change
    }

    pub fn mover(&self) -> Player {
        self.game().to_move(self.state())
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.game().outcome(self.state())
    }

    pub fn is_over(&self) -> bool {
        self.outcome().is_some()
    }

    /// Before the cursor or after it.
    pub fn has_moves(&self) -> bool {
        self.record.history().node_count() > 1
    }

    pub fn last_move(&self) -> Option<G::Move> {
        self.record.history()[self.record.cursor()].last_move
    }

    /// Who made the last move.
    pub fn last_mover(&self) -> Option<Player> {
        let history = self.record.history();
        let parent = history.parent(self.record.cursor())?;
        Some(self.game().to_move(&history[parent].state))
    }

    /// During a try it has the game itself, so that this is what a restart brings back.
    pub fn save(&self) -> Save {
        let Some((_, bookmark)) = self.tries.first() else { return Save::of(&self.record) };
        Save::of(&bookmark.restored(&self.record))
    }

    pub fn link(&self) -> Link {
        self.record.line().link()
    }

    /// Has a game that was only dealt kept among the recent ones from now on.
    pub fn keep(&mut self, context: &mut Context) {
        if self.progress == Progress::Fresh {
            self.progress = Progress::SetUp;
            context.effects.push(Effect::Changed);
        }
    }

    /// The editor's draft, if that was begun from this position.
    pub fn draft<'a>(&self, settings: &'a Settings) -> Option<&'a Draft> {
        settings.draft.as_ref().filter(|draft| draft.link == self.link().write())
    }

    /// Has the draft wait for Edit, so that a new game begins on its board after a reload too.
    pub fn close_draft(&self, settings: &mut Settings) {
        if let Some(draft) = &mut settings.draft
            && draft.link == self.link().write()
        {
            draft.is_open = false;
        }
    }

    /// Has just these questions worked on, the most pressing first.
    pub fn ask(&mut self, questions: &[(G::State, Task)], context: &mut Context) {
        let wanted = questions.iter().map(|(state, task)| (state, *task)).collect();
        self.searches.want(wanted, context.settings.thinking_seconds(), &mut context.jobs);
    }

    pub fn stop_searches(&mut self, context: &mut Context) {
        self.ask(&[], context);
    }

    /// Shows the tree anew, for the position on the board and the present settings.
    pub fn refresh_tree(&mut self, context: &Context) {
        self.explorer.follow(&self.record.line().moves, context);
    }

    /// Brings all else up to date with the record, whose cursor was at `from`.
    fn arrive(&mut self, from: NodeId, context: &mut Context) {
        self.follow_swap2();
        self.count_result(&mut context.settings);
        self.note_change(context);
        self.seed = context.rng.random();
        self.overlay.shows_hint = false;
        self.overlay.aim = None;
        if self.record.cursor() != from {
            self.overlay.shows_reason = false;
            self.refresh_tree(context);
        }
    }

    /// Arrives at a position from which the game goes on.
    fn go_on(&mut self, from: NodeId, context: &mut Context) {
        self.is_paused = false;
        self.latest = self.record.cursor();
        self.arrive(from, context);
    }

    /// Has the app write the game to the recent ones.
    fn note_change(&mut self, context: &mut Context) {
        self.record.is_unscored = !self.score.is_played_by(self.first_seats());
        self.last_change = Change::at(context.now);
        self.overlay.refusal = None;
        context.effects.push(Effect::Changed);
    }

    fn count_result(&mut self, settings: &mut Settings) {
        let outcome = match self.outcome() {
            Some(Outcome::Win(winner)) => Outcome::Win(self.swap2.first_place(winner)),
            Some(outcome) => outcome,
            None => return,
        };
        self.score.note_end(outcome, self.first_seats(), &mut settings.scores);
    }
}
