//! Says in one sentence what a move did.

use plytree_core::search::Value;
use plytree_core::words::join_with;
use plytree_core::{Outcome, Player};
use plytree_games::describe::{Described, side_name, wording};

use super::Judgement;
use crate::reason::unstoppable_threats;

/// How much of the best line a sentence names.
pub const LINE_PLIES: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    WinsNow,
    MissesWin,
    MustBlock,
    PlaysUnderThreat,
    MakesTwoThreats,
    StacksThreats,
    AllowsTwoThreats,
    Blocks,
    /// In a game of margins it takes, misses or allows something that the board shows.
    Prize,
    /// Something that only this game has.
    Theory,
    /// No short reason is true, so the sentence gives the value, or says that none is proven.
    Value,
}

pub struct Why<G: Described> {
    pub cause: Cause,
    pub sentence: String,
    /// The moves that it names. Those of `AllowsTwoThreats` are the reply, and then its threats.
    pub moves: Vec<G::Move>,
    /// Their cells, as `cell_of` numbers them. The line of `Value` has none, since it is drawn as numbered moves.
    pub cells: Vec<u32>,
}

impl<G: Described> Why<G> {
    pub(super) fn unproven() -> Self {
        let sentence = "What this move leads to is not proven.".to_owned();
        Why { cause: Cause::Value, sentence, moves: Vec::new(), cells: Vec::new() }
    }
}

/// The first cause that is true of a move. `line` is perfect play after it, as far as that is known.
pub fn why<G: Described>(game: &G, state: &G::State, mv: G::Move, judgement: Judgement, line: &[G::Move]) -> Why<G> {
    let mover = game.to_move(state);
    let played = PlayedMove {
        game,
        state,
        mv,
        mover,
        next: game.play(state, mv),
        name: side_name(game, mover),
        other: game.players()[mover.other().index()],
        wins: wins(game, state),
        threats: game.threats_of(state, mover.other()),
    };
    if game.has_margins() {
        return played.by_value(judgement.after, line);
    }
    played
        .wins_now()
        .or_else(|| played.theory())
        .or_else(|| played.misses_win())
        .or_else(|| played.must_block())
        .or_else(|| played.plays_under_threat())
        .or_else(|| played.makes_two_threats())
        .or_else(|| played.makes_unstoppable_threat())
        .or_else(|| played.blocks())
        .or_else(|| played.allows_two_threats())
        .unwrap_or_else(|| played.by_value(judgement.after, line))
}

/// Each method gives one cause, if it is true and none before it in [`why`] is.
struct PlayedMove<'a, G: Described> {
    game: &'a G,
    state: &'a G::State,
    mv: G::Move,
    mover: Player,
    next: G::State,
    name: String,
    other: &'static str,
    /// The mover's wins at once, before the move.
    wins: Vec<G::Move>,
    /// The opponent's threats, before the move.
    threats: Vec<G::Move>,
}

impl<G: Described> PlayedMove<'_, G> {
    fn is_block(&self) -> bool {
        self.threats.contains(&self.mv)
    }

    /// `moves` are those that the sentence names, in the position `at`.
    fn say(&self, cause: Cause, sentence: String, at: &G::State, moves: &[G::Move]) -> Why<G> {
        let cells = moves.iter().filter_map(|&mv| self.game.cell_of(at, mv)).collect();
        Why { cause, sentence, moves: moves.to_vec(), cells }
    }

    fn wins_now(&self) -> Option<Why<G>> {
        if !self.wins.contains(&self.mv) {
            return None;
        }
        let sentence = format!("{} wins now with {}.", self.name, spoken(self.game, self.state, &[self.mv], ""));
        Some(self.say(Cause::WinsNow, sentence, self.state, &[self.mv]))
    }

    fn theory(&self) -> Option<Why<G>> {
        let deed = self.game.theory(self.state, self.mv)?;
        Some(self.say(Cause::Theory, format!("{} {deed}.", self.name), self.state, &[]))
    }

    fn misses_win(&self) -> Option<Why<G>> {
        if self.wins.is_empty() {
            return None;
        }
        let wins = spoken(self.game, self.state, &self.wins, "or");
        let sentence = format!("{} could have won at once with {wins}.", self.name);
        Some(self.say(Cause::MissesWin, sentence, self.state, &self.wins))
    }

    fn must_block(&self) -> Option<Why<G>> {
        if self.threats.is_empty() || self.is_block() {
            return None;
        }
        let Self { name, other, .. } = self;
        let threats = named(self.game, &self.threats, "and");
        let sentence = if self.threats.len() > 1 {
            format!("{name} blocks none of {other}'s threats, {threats}.")
        } else if let Some(foul) = self.game.foul(self.state, self.threats[0]) {
            format!("{name} may not block {threats}, which makes {foul}, so {other} can win there.")
        } else {
            format!("{name} must block {threats} and does not, so {other} can win there.")
        };
        Some(self.say(Cause::MustBlock, sentence, self.state, &self.threats))
    }

    fn plays_under_threat(&self) -> Option<Why<G>> {
        let Self { game, name, other, next, .. } = self;
        if !wins(*game, next).contains(&self.mv) || game.cell_of(next, self.mv).is_none() {
            return None;
        }
        let blocks = if self.is_block() { "blocks, but " } else { "" };
        let place = named(*game, &[self.mv], "");
        let sentence = format!("{name} {blocks}plays under a threat: {other} can now win in {place}.");
        Some(self.say(Cause::PlaysUnderThreat, sentence, next, &[self.mv]))
    }

    fn makes_two_threats(&self) -> Option<Why<G>> {
        let Self { name, other, .. } = self;
        let made = two_threats(self.game, &self.next)?;
        let blocks = if self.is_block() { "blocks and " } else { "" };
        let count = if made.len() == 2 { "two" } else { "several" };
        let threats = named(self.game, &made, "and");
        let sentence = format!("{name} {blocks}makes {count} threats, {threats}, and {other} can block only one.");
        Some(self.say(Cause::MakesTwoThreats, sentence, &self.next, &made))
    }

    /// One whose block is forbidden, or has another threat above it.
    fn makes_unstoppable_threat(&self) -> Option<Why<G>> {
        let Self { name, other, .. } = self;
        let cells = unstoppable_threats(self.game, &self.next)?;
        let made = self.game.threats_of(&self.next, self.mover);
        let place = named(self.game, &made, "");
        if let Some(foul) = self.game.foul(&self.next, *made.first()?) {
            let sentence = format!("{name} threatens {place}, where {other} would make {foul}.");
            return Some(self.say(Cause::Theory, sentence, &self.next, &made));
        }
        let sentence = format!("{name} makes two threats, one above the other in {place}.");
        Some(Why { cause: Cause::StacksThreats, sentence, moves: made, cells })
    }

    fn blocks(&self) -> Option<Why<G>> {
        if !self.is_block() {
            return None;
        }
        let rest: Vec<G::Move> = self.threats.iter().copied().filter(|&threat| threat != self.mv).collect();
        let mut sentence = format!("{} blocks {}", self.name, named(self.game, &[self.mv], ""));
        if !rest.is_empty() {
            sentence += &format!(", but {} still threatens {}", self.other, named(self.game, &rest, "and"));
        }
        Some(self.say(Cause::Blocks, sentence + ".", self.state, &[&[self.mv], &rest[..]].concat()))
    }

    fn allows_two_threats(&self) -> Option<Why<G>> {
        let Self { name, other, next, .. } = self;
        let game = self.game;
        if !wins(game, next).is_empty() {
            return None;
        }
        game.threatening_moves(next).into_iter().find_map(|reply| {
            let forked = game.play(next, reply);
            let made = two_threats(game, &forked)?;
            let fork = named(game, &[reply], "");
            let threats = named(game, &made, "and");
            let sentence = format!("{name} allows two threats: with {fork}, {other} threatens {threats}.");
            let mut why = self.say(Cause::AllowsTwoThreats, sentence, &forked, &made);
            why.moves.insert(0, reply);
            why.cells.extend(game.cell_of(next, reply));
            Some(why)
        })
    }

    fn by_value(&self, after: Value, line: &[G::Move]) -> Why<G> {
        if after == Value::Unknown {
            return Why::unproven();
        }
        let game = self.game;
        let line = &line[..line.len().min(LINE_PLIES)];
        let end = line.iter().fold(self.next.clone(), |state, &reply| game.play(&state, reply));

        let mut sentence = self.value_in_words(after);
        if !line.is_empty() {
            sentence += if after.score().is_some() { " with perfect play: " } else { ", for example: " };
            sentence += &wording::turns(game, &self.next, line);
        }
        sentence += if line.is_empty() || game.outcome(&end).is_some() { "." } else { ", …" };
        Why { cause: Cause::Value, sentence, moves: line.to_vec(), cells: Vec::new() }
    }

    /// Of the position after the move, so one move nearer than `after`, which is proven.
    fn value_in_words(&self, after: Value) -> String {
        let Some(winner) = wording::winner(after, self.mover) else { return "It is a draw".to_owned() };
        let name = side_name(self.game, winner);
        match (after.plies(), after.within()) {
            (None, None) if self.game.outcome(&self.next).is_some() => {
                format!("{name} has won {}", wording::extent(after))
            }
            (Some(1), _) => format!("{name} has won"),
            (Some(plies), _) => format!("{name} wins in {}", plies - 1),
            (_, Some(plies)) => format!("{name} wins in at most {}", plies - 1),
            (None, None) => format!("{name} wins {}", wording::extent(after)),
        }
    }
}

fn wins<G: Described>(game: &G, state: &G::State) -> Vec<G::Move> {
    let mut moves = game.last_moves(state);
    moves.retain(|&mv| game.outcome(&game.play(state, mv)) == Some(Outcome::Win(game.to_move(state))));
    moves
}

/// The threats of the player who just moved, if there are several and the other cannot win first.
fn two_threats<G: Described>(game: &G, state: &G::State) -> Option<Vec<G::Move>> {
    let threats = game.threats_of(state, game.to_move(state).other());
    (threats.len() > 1 && game.outcome(state).is_none() && wins(game, state).is_empty()).then_some(threats)
}

/// `column 3 or 7`.
fn named<G: Described>(game: &G, moves: &[G::Move], conjunction: &str) -> String {
    let names: Vec<String> = moves.iter().map(|&mv| game.write_move(mv)).collect();
    let noun = if moves.len() > 1 && conjunction == "and" {
        game.info().before_moves.replace(' ', "s ")
    } else {
        game.info().before_moves.to_owned()
    };
    noun + &join_with(&names, conjunction)
}

/// As the window calls them: `take 2`, where `1-2` is what would be typed.
pub fn spoken<G: Described>(game: &G, state: &G::State, moves: &[G::Move], conjunction: &str) -> String {
    let name = |&mv: &G::Move| game.move_names(state, mv, game.to_move(state)).swap_remove(0);
    if game.info().is_personal {
        join_with(&moves.iter().map(name).collect::<Vec<String>>(), conjunction)
    } else {
        named(game, moves, conjunction)
    }
}
