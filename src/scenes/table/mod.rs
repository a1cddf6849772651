//! One game on the table, in its four views, and in the editor and as a puzzle.

mod chart;
mod commands;
mod comments;
mod editor;
mod game_scene;
mod keys;
mod lessons;
mod move_list;
mod panel;
mod play;
mod play_view;
mod players;
mod puzzle;
mod referee;
mod review;
mod review_sheet;
mod status;
mod swap2;
mod swap2_view;
mod tree_view;
mod view;

use std::rc::Rc;

pub(super) use comments::heading;
use play::Play;
pub use play::PlayAction;
use plytree_core::words::plural;
use plytree_core::{Options, Outcome, Player};
use plytree_formats::record::{Record, Seat};
pub(super) use swap2::first_seats;

use super::dialogs::{Comments, More};
use super::explore::{Explorer, TreeRequest};
use super::puzzles::Series;
use super::steps::PositionSteps;
use super::voice::Voice;
use super::{Command, Context, Effect, GameScene, Preview, Progress, Scene, Settings};
use crate::boards::{Board, Editor, Features};
use crate::jobs::{Answer, Oracle, Task};
use crate::ui::{Frame, Input, Screen, ViewAction};

#[derive(Clone, Copy, Debug, PartialEq)]
enum TableAction {
    New,
    /// Against the next level.
    MoveUp,
    Edit,
    ShowPlay,
    ShowTree,
    Review,
    Steps,
    Quiz,
    Puzzles,
    ChooseSeat(Player),
    ClearScore,
    ShowComments,
    ToggleValues,
    ToggleReason,
    ToggleNumbers,
    ToggleThreats,
    NextThinkingTime,
    ToggleFollowPointer,
}

impl ViewAction for TableAction {}

enum Mode<G: Board> {
    /// The Play view or the Tree view, as the settings have it.
    Game,
    /// The tree in the whole window.
    Enlarged,
    Edit(Box<dyn Editor<G::State>>),
    Steps(Box<PositionSteps>),
    Review(Box<review::Review<G>>),
    Puzzle(puzzle::Puzzle<G>),
    /// The pointer has left the window, and nothing happens until it is back.
    Cleared,
}

/// What New keeps of a game.
#[derive(Clone)]
pub struct Sequel<State> {
    /// Otherwise the remembered ones.
    pub seats: Option<[Seat; 2]>,
    /// A start that the user chose, where a new one would be dealt.
    pub start: Option<State>,
}

pub struct Table<G: Board> {
    play: Play<G>,
    explorer: Explorer<G>,
    oracle: Oracle<G>,
    mode: Mode<G>,
    sequel: Sequel<G::State>,
    /// The Tree view's board shows why it is won.
    shows_reason: bool,
    is_pinned: bool,
    can_bring_back: bool,
    has_editor: bool,
}

/// Turns the seats round if a lone human would otherwise watch the computer move first.
pub fn seats_for_mover(seats: [Seat; 2], mover: Player) -> [Seat; 2] {
    let must_swap = seats[mover.index()] != Seat::Human && seats[mover.other().index()] == Seat::Human;
    if must_swap { [seats[1], seats[0]] } else { seats }
}

/// Such as `8x7, ` or `misere, take 1,3, `.
fn unusual_rules<G: Board>(game: &G, start: &G::State) -> String {
    let words = |(name, value): (&str, &str)| match (name, value) {
        ("size", size) => format!("{size}, "),
        (switch, "true") => format!("{switch}, "),
        _ => format!("{name} {value}, "),
    };
    let is_flag = |&(name, _): &(&str, &str)| game.info().flags.iter().any(|flag| flag.name == name);
    game.write_setup(start).0.among(&game.options()).iter().filter(is_flag).map(words).collect()
}

/// A record as a menu or a list shows it.
pub fn preview<G: Board>(record: &Record<G>) -> Preview {
    let (game, state) = (record.game().clone(), record.state().clone());
    let standing = match game.outcome(&state) {
        Some(Outcome::Win(winner)) => format!("{} won", game.players()[winner.index()]),
        Some(Outcome::Draw) => "drawn".to_owned(),
        None => format!("{} to move", game.players()[game.to_move(&state).index()]),
    };
    let (played, ahead) = (record.line().moves.len(), record.ahead().count());
    let moves = if ahead == 0 { plural(played, "move") } else { format!("move {played} of {}", played + ahead) };
    let caption = format!("{}{moves}, {standing}", unusual_rules(&game, record.start()));
    Preview {
        title: game.info().title.to_owned(),
        caption,
        picture: Rc::new(move |area, frame| game.draw_picture(&state, area, frame)),
    }
}

impl<G: Board> Table<G> {
    /// A game that was not just dealt is pinned: it stays when the pointer leaves.
    pub fn new(record: Record<G>, progress: Progress, context: &mut Context) -> Self {
        let mut explorer = Explorer::new(record.game().clone(), record.start().clone());
        explorer.follow(&record.line().moves, context);
        let oracle = Oracle::new(record.game().clone());
        let has_editor = record.game().editor(record.start()).is_some();
        Self {
            play: Play::new(record, progress, context),
            explorer,
            oracle,
            mode: Mode::Game,
            sequel: Sequel { seats: None, start: None },
            shows_reason: false,
            is_pinned: progress != Progress::Fresh,
            can_bring_back: false,
            has_editor,
        }
    }

    /// For a game from a save, which goes on as it was left.
    pub(super) fn resumed(mut self, settings: &Settings) -> Self {
        if self.play.record.history().node_count() > 1 {
            self.play.referee.take_as_played_by(self.play.first_seats());
        }
        if settings.draft.as_ref().is_some_and(|draft| draft.is_open && draft.link == self.link().write()) {
            self.enter(self.editor(settings));
        }
        self
    }

    pub(super) fn followed_by(self, sequel: Sequel<G::State>) -> Self {
        Self { is_pinned: self.is_pinned || sequel.start.is_some(), sequel, ..self }
    }

    pub(super) fn posed_in(self, series: Series) -> Self {
        Self { mode: Mode::Puzzle(puzzle::Puzzle::new(Some(series))), is_pinned: true, ..self }
    }

    pub fn explorer_mut(&mut self) -> &mut Explorer<G> {
        &mut self.explorer
    }

    fn next_seats(&self, settings: &Settings) -> [Seat; 2] {
        self.sequel.seats.unwrap_or_else(|| settings.seats_for(self.game().name()))
    }

    /// Puts a new game on the table, with the same rules and players.
    fn begin(&mut self, start: G::State, progress: Progress, context: &mut Context) {
        let mut record = Record::new(self.game().clone(), start);
        let sequel = Sequel { seats: Some(self.next_seats(&context.settings)), ..self.sequel.clone() };
        let mut seats = self.next_seats(&context.settings);
        if progress == Progress::SetUp {
            seats = seats_for_mover(seats, record.game().to_move(record.start()));
        }
        Player::BOTH.into_iter().for_each(|player| record.set_seat(player, seats[player.index()]));
        self.rest(context);
        context.effects.extend([Effect::Shelve(Box::new(self.save()), self.play.progress), Effect::Changed]);
        *self = Table::new(record, progress, context).followed_by(sequel);
        self.set_draft_aside(&mut context.settings);
    }

    fn deal(&mut self, context: &mut Context) {
        let dealt = || self.play.record.game().restart(self.play.record.start(), &mut context.rng);
        let start = self.sequel.start.clone().unwrap_or_else(dealt);
        self.begin(start, Progress::Fresh, context);
    }

    fn clears_with_pointer(&self, settings: &Settings, screen: Screen) -> bool {
        self.features().follows_pointer && settings.follows_pointer && !self.is_pinned && !screen.is_touch
    }

    fn shows_values(&self, settings: &Settings) -> bool {
        if self.is_in_tree(settings) { settings.shows_values } else { settings.shows_values_in_play }
    }

    fn is_in_tree(&self, settings: &Settings) -> bool {
        settings.shows_tree || matches!(self.mode, Mode::Enlarged)
    }

    fn act(&mut self, input: &Input, context: &mut Context) {
        if input.is(Command::Back) {
            self.mode = Mode::Game;
        } else if let Some(action) = input.action() {
            self.act_on_table(action, context);
        } else if let Some(request) = input.action() {
            self.answer_tree(request, context);
        } else {
            self.explorer.update(input, context.now);
            let seats = self.play.first_seats();
            self.with_play(context, |play, _, context| play.act(input, context));
            if self.play.first_seats() != seats {
                self.sequel.seats = Some(self.play.first_seats());
            }
        }
    }

    fn act_on_table(&mut self, action: TableAction, context: &mut Context) {
        let (is_in_tree, clears) =
            (self.is_in_tree(&context.settings), self.clears_with_pointer(&context.settings, context.screen));
        let settings = &mut context.settings;
        match action {
            TableAction::New => self.deal(context),
            TableAction::MoveUp => self.move_up(context),
            TableAction::Edit => self.enter(self.editor(settings)),
            TableAction::ShowPlay => (self.mode, settings.shows_tree) = (Mode::Game, false),
            TableAction::ShowTree => (self.mode, settings.shows_tree) = (Mode::Game, true),
            TableAction::Review if matches!(self.mode, Mode::Review(_)) => {}
            TableAction::Steps if matches!(self.mode, Mode::Steps(_)) => {}
            TableAction::Review => self.enter(self.review()),
            TableAction::Steps => self.enter(self.steps(&Options::new()).unwrap_or_default()),
            TableAction::Quiz => self.enter(self.play.seat().map(|_| Mode::Puzzle(puzzle::Puzzle::new(None)))),
            TableAction::Puzzles => self.set_puzzle(None, context),
            TableAction::ChooseSeat(player) => context.show(self.seat_menu(player, &context.settings)),
            TableAction::ClearScore => settings.scores.clear(&self.play.referee.contest, self.play.first_seats()),
            TableAction::ShowComments => context.show(Comments::new(comments::sections(&self.play.record))),
            TableAction::ToggleValues if is_in_tree => settings.shows_values ^= true,
            TableAction::ToggleValues => settings.shows_values_in_play ^= true,
            TableAction::ToggleReason => self.shows_reason ^= true,
            TableAction::ToggleNumbers => settings.shows_numbers ^= true,
            TableAction::ToggleThreats => settings.shows_threats ^= true,
            TableAction::NextThinkingTime => settings.step_thinking_time(),
            TableAction::ToggleFollowPointer => {
                (settings.follows_pointer, self.is_pinned, self.sequel.start) = (!clears, false, None);
            }
        }
        if action == TableAction::ToggleValues && is_in_tree {
            self.explorer.follow(&self.play.record.line().moves, context);
        }
    }

    /// `None` is a mode that this game or position does not have.
    fn enter(&mut self, mode: Option<Mode<G>>) {
        if let Some(mode) = mode {
            self.mode = mode;
        }
    }

    fn answer_tree(&mut self, request: TreeRequest, context: &mut Context) {
        match request {
            TreeRequest::Enlarge => return self.mode = Mode::Enlarged,
            TreeRequest::OpenMenu => {
                let can_enlarge = self.cards(&context.settings, context.screen).0.is_some();
                let mut buttons = self.explorer.view_menu(&context.settings, can_enlarge);
                buttons.push(self.values_button(&context.settings));
                return context.show(More::new("View", buttons));
            }
            TreeRequest::PlayFromHere => {
                return self.explorer.selected_line().into_iter().for_each(|moves| self.play_on(&moves, context));
            }
            TreeRequest::ToggleMerging => self.explorer.merges ^= true,
            TreeRequest::ToggleMirrors => context.settings.folds_mirrors ^= true,
            TreeRequest::ToggleRoot => context.settings.tree_from_start ^= true,
        }
        self.explorer.follow(&self.play.record.line().moves, context);
    }

    /// Goes back to the board, at the position after `moves`.
    fn play_on(&mut self, moves: &[G::Move], context: &mut Context) {
        self.mode = Mode::Game;
        self.with_play(context, |play, _, context| play.play_from(moves, context));
    }

    /// Changes the game, and lets the tree follow if the position changed.
    fn with_play(&mut self, context: &mut Context, change: impl FnOnce(&mut Play<G>, &Oracle<G>, &mut Context)) {
        let before = self.play.record.cursor();
        change(&mut self.play, &self.oracle, context);
        if self.play.record.cursor() != before {
            self.shows_reason = false;
            self.explorer.follow(&self.play.record.line().moves, context);
        }
    }

    /// Does what was waiting for time or for an answer, and asks for what is still missing.
    fn carry_on(&mut self, context: &mut Context) {
        if matches!(self.mode, Mode::Edit(_) | Mode::Cleared) {
            return self.rest(context);
        }
        if self.is_in_lesson() {
            return self.ask_for_lesson(context);
        }
        self.with_play(context, Play::let_computer_move);
        let (board_card, tree_card) = self.cards(&context.settings, context.screen);
        if let Some(card) = tree_card {
            self.explorer.place(card, context.screen);
        }
        if tree_card.is_some() && !self.explorer.is_merged() {
            self.explorer.unfold(&self.oracle, context);
            self.explorer.rank(&self.oracle, context);
            self.explorer.open_best_line(&self.oracle, context);
        }
        let (state, shows_values) = (self.play.record.state(), self.shows_values(&context.settings));
        let is_asked = shows_values || self.play.wants_hint;
        let is_explained = shows_values && board_card.is_some() && tree_card.is_some();
        let follow_up =
            self.oracle.follow_up(state).filter(|&task| if task == Task::Explain { is_explained } else { is_asked });
        let tasks = [self.play.computer_task(), is_asked.then_some(Task::Analyze), follow_up];
        let mut wanted: Vec<(&G::State, Task)> = tasks.into_iter().flatten().map(|task| (state, task)).collect();
        if tree_card.is_some() {
            wanted.extend(self.explorer.wants(&self.oracle, shows_values));
        }
        self.oracle.want(wanted, context.settings.thinking_seconds(), &mut context.jobs);
    }

    fn game(&self) -> &G {
        self.play.record.game()
    }

    fn features(&self) -> Features {
        self.game().features(self.play.record.start())
    }

    fn voice(&self) -> Voice<'_, G> {
        Voice::new(self.game(), self.play.record.seats())
    }
}

impl<G: Board> Scene for Table<G> {
    fn update(&mut self, input: &Input, context: &mut Context) {
        match (input, &self.mode) {
            _ if self.is_in_lesson() => self.update_lesson(input, context),
            (Input::PointerLeft, Mode::Game) if self.clears_with_pointer(&context.settings, context.screen) => {
                self.mode = Mode::Cleared
            }
            (Input::PointerEntered, Mode::Cleared) => self.deal(context),
            // Whoever plays by keyboard or touch gets back the game that the pointer took away.
            (Input::Key(_) | Input::Action(_), Mode::Cleared) => self.mode = Mode::Game,
            (Input::Action(_), Mode::Edit(_)) => self.edit(input, context),
            (Input::Action(_), _) => self.act(input, context),
            _ => self.explorer.update(input, context.now),
        }
        self.carry_on(context);
    }

    fn receive(&mut self, answer: &Answer, context: &mut Context) {
        let failure = self.oracle.receive(answer);
        context.effects.extend(failure.map(|cause| Effect::Alert(format!("The search failed: {cause}"))));
        self.carry_on(context);
    }

    fn rest(&mut self, context: &mut Context) {
        self.oracle.want(Vec::new(), 0.0, &mut context.jobs);
    }

    fn view(&self, settings: &Settings, frame: &mut Frame) {
        match &self.mode {
            Mode::Game | Mode::Enlarged => self.draw(settings, frame),
            Mode::Edit(position) => editor::draw(self.game().info().title, &**position, frame),
            Mode::Steps(steps) => {
                self.draw_bar(&steps.subtitle(), settings, frame);
                steps.draw(frame);
            }
            Mode::Review(review) => {
                self.draw_bar(&self.game().summary(), settings, frame);
                review.draw(&self.oracle, settings, frame);
            }
            Mode::Puzzle(puzzle) => {
                self.more_menu(settings, frame.screen).iter().for_each(|button| button.bind(frame));
                puzzle.draw(&self.play, &self.oracle, self.preview_move(frame), settings, frame);
            }
            Mode::Cleared => self.draw_cleared(frame),
        }
    }
}
