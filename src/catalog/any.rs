//! Every game as one type, so that the browser carries the scenes' code once and not once for each game.

use rand::rngs::StdRng;

use crate::boards::{self, Board, BoardView, Manner};
use crate::games::solvers::Solvable;
use crate::games::{Connect4, Gomoku, Mnk, Nim, connect4, mnk, nim};
use crate::ui::{Button, Frame, Rect};
use crate::{Error, Game, Line, Notation, Options, Outcome, Player};

/// An enum that holds a `T` in one of its variants. A game is only ever handed its own.
trait Holds<T> {
    fn part(&self) -> &T;
    fn part_mut(&mut self) -> &mut T;
}

macro_rules! one_of {
    ($(#[$derive:meta])? $name:ident { $($variant:ident($part:ty)),* }) => {
        $(#[$derive])?
        pub enum $name { $($variant($part)),* }
        $(
            impl From<$part> for $name {
                fn from(part: $part) -> Self {
                    Self::$variant(part)
                }
            }

            impl Holds<$part> for $name {
                fn part(&self) -> &$part {
                    if let Self::$variant(part) = self { part } else { unreachable!("it is another game's") }
                }

                fn part_mut(&mut self) -> &mut $part {
                    if let Self::$variant(part) = self { part } else { unreachable!("it is another game's") }
                }
            }
        )*
    };
}

one_of!(#[derive(Clone, Debug, PartialEq)] AnyGame { Nim(Nim), Mnk(Mnk), Connect4(Connect4), Gomoku(Gomoku) });
one_of!(#[derive(Clone, Debug, PartialEq)] AnyState { Piles(nim::Piles), Grid(mnk::Grid), Discs(connect4::Discs) });
one_of!(#[derive(Clone, Copy, Debug, PartialEq)] AnyMove { Take(nim::Take), Cell(mnk::Cell), Column(u8) });
one_of!(#[derive(Clone, PartialEq, Eq, Hash)] AnyKey { Piles(nim::Key), Marks(mnk::Marks), Discs(connect4::Key) });
one_of!(AnyDraft { Piles(boards::PilesDraft), Marks(boards::MarksDraft) });

/// Implements methods by calling the same one of the game that is held.
macro_rules! forward {
    ($(fn $method:ident($($name:ident: $kind:ty),*) $(-> $output:ty)? = |$game:ident| $body:expr;)*) => {
        $(fn $method(&self, $($name: $kind),*) $(-> $output)? {
            match self {
                AnyGame::Nim($game) => $body,
                AnyGame::Mnk($game) => $body,
                AnyGame::Connect4($game) => $body,
                AnyGame::Gomoku($game) => $body,
            }
        })*
    };
}

fn wrapped<T: Into<AnyMove>>(moves: Vec<T>) -> Vec<AnyMove> {
    moves.into_iter().map(T::into).collect()
}

fn unwrapped<T: Copy>(moves: &[AnyMove]) -> Vec<T>
where
    AnyMove: Holds<T>,
{
    moves.iter().map(|mv| *mv.part()).collect()
}

pub(super) fn any_line<G>(line: Line<G>) -> Line<AnyGame>
where
    G: Notation<State: Into<AnyState>, Move: Into<AnyMove>> + Into<AnyGame>,
{
    Line { game: line.game.into(), start: line.start.into(), moves: wrapped(line.moves) }
}

fn draw<G: Board>(game: &G, view: &BoardView<AnyGame>, area: Rect, frame: &mut Frame)
where
    AnyState: Holds<G::State>,
    AnyMove: Holds<G::Move> + From<G::Move>,
{
    let view = BoardView::<G> {
        start: view.start.part(),
        state: view.state.part(),
        played: &unwrapped(view.played),
        last_move: view.last_move.map(|(mv, part)| (*mv.part(), part)),
        label: &|mv: G::Move| (view.label)(mv.into()),
        hints: &unwrapped(view.hints),
        preview: view.preview.map(|mv| *mv.part()),
        lit: view.lit,
        aim: view.aim,
        shows: view.shows,
    };
    game.draw(&view, area, frame);
}

impl Game for AnyGame {
    type State = AnyState;
    type Move = AnyMove;
    type Key = AnyKey;

    forward! {
        fn to_move(state: &AnyState) -> Player = |game| game.to_move(state.part());
        fn outcome(state: &AnyState) -> Option<Outcome> = |game| game.outcome(state.part());
        fn moves(state: &AnyState) -> Vec<AnyMove> = |game| wrapped(game.moves(state.part()));
        fn last_moves(state: &AnyState) -> Vec<AnyMove> = |game| wrapped(game.last_moves(state.part()));
        fn play(state: &AnyState, mv: AnyMove) -> AnyState = |game| game.play(state.part(), *mv.part()).into();
        fn key(state: &AnyState) -> AnyKey = |game| game.key(state.part()).into();
        fn folded_key(state: &AnyState) -> AnyKey = |game| game.folded_key(state.part()).into();
    }
}

impl Notation for AnyGame {
    forward! {
        fn name() -> &'static str = |game| game.name();
        fn players() -> [&'static str; 2] = |game| game.players();
        fn options() -> Options = |game| game.options();
        fn write_move(mv: AnyMove) -> String = |game| game.write_move(*mv.part());
        fn read_move(state: &AnyState, text: &str) -> Result<AnyMove, Error> =
            |game| game.read_move(state.part(), text).map(Into::into);
        fn write_position(state: &AnyState) -> String = |game| game.write_position(state.part());
        fn read_position(text: &str) -> Result<AnyState, Error> = |game| game.read_position(text).map(Into::into);
        fn diagram(state: &AnyState) -> String = |game| game.diagram(state.part());
        fn write_setup(start: &AnyState) -> (Options, String) = |game| game.write_setup(start.part());
    }
}

impl Solvable for AnyGame {
    forward! {
        fn has_book() -> bool = |game| game.has_book();
        fn is_beyond_solving() -> bool = |game| game.is_beyond_solving();
    }
}

impl Board for AnyGame {
    type Draft = AnyDraft;

    forward! {
        fn manner() -> &'static Manner = |game| game.manner();
        fn restart(previous: &AnyState, rng: &mut StdRng) -> AnyState =
            |game| game.restart(previous.part(), rng).into();
        fn follows_pointer(start: &AnyState) -> bool = |game| game.follows_pointer(start.part());
        fn has_mirrors(start: &AnyState) -> bool = |game| game.has_mirrors(start.part());
        fn is_large(start: &AnyState) -> bool = |game| game.is_large(start.part());
        fn summary() -> String = |game| game.summary();
        fn explanation() -> Vec<String> = |game| game.explanation();
        fn prompt(start: &AnyState) -> Option<&'static str> = |game| game.prompt(start.part());
        fn move_names(state: &AnyState, mv: AnyMove, mover: Player) -> Vec<String> =
            |game| game.move_names(state.part(), *mv.part(), mover);
        fn deed(state: &AnyState, mv: AnyMove) -> String = |game| game.deed(state.part(), *mv.part());
        fn reason(state: &AnyState, best: &[AnyMove]) -> Option<String> =
            |game| game.reason(state.part(), &unwrapped(best));
        fn estimate(state: &AnyState) -> i32 = |game| game.estimate(state.part());
        fn likely_moves(state: &AnyState) -> Vec<AnyMove> = |game| wrapped(game.likely_moves(state.part()));
        fn threats_of(state: &AnyState, player: Player) -> Vec<AnyMove> =
            |game| wrapped(game.threats_of(state.part(), player));
        fn cell_of(state: &AnyState, mv: AnyMove) -> Option<u32> = |game| game.cell_of(state.part(), *mv.part());
        fn theory(state: &AnyState, mv: AnyMove) -> Option<String> = |game| game.theory(state.part(), *mv.part());
        fn in_brief(state: &AnyState) -> Option<String> = |game| game.in_brief(state.part());
        fn draw(view: &BoardView<Self>, area: Rect, frame: &mut Frame) = |game| draw(game, view, area, frame);
        fn pick(state: &AnyState, spot: u32) -> Result<AnyMove, String> =
            |game| game.pick(state.part(), spot).map(Into::into);
        fn draw_in_node(state: &AnyState, area: Rect, frame: &mut Frame) =
            |game| game.draw_in_node(state.part(), area, frame);
        fn draw_picture(state: &AnyState, area: Rect, frame: &mut Frame) =
            |game| game.draw_picture(state.part(), area, frame);
        fn draft(state: &AnyState) -> AnyDraft = |game| game.draft(state.part()).into();
        fn draw_draft(draft: &AnyDraft, area: Rect, frame: &mut Frame) =
            |game| game.draw_draft(draft.part(), area, frame);
        fn tools(draft: &AnyDraft) -> Vec<Vec<Button>> = |game| game.tools(draft.part());
        fn use_tool(draft: &mut AnyDraft, tool: u32) = |game| game.use_tool(draft.part_mut(), tool);
        fn touch_draft(draft: &mut AnyDraft, spot: u32) = |game| game.touch_draft(draft.part_mut(), spot);
        fn finish(draft: &AnyDraft) -> Result<AnyState, Error> = |game| game.finish(draft.part()).map(Into::into);
    }
}
