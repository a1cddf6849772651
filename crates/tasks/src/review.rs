//! Judges a move by what it did to the result, and says why in one sentence.

use plytree_core::search::{Value, Verdict};
use plytree_core::words::join_with;
use plytree_core::{Outcome, Player};
use plytree_games::describe::{Described, side_name, wording};

use super::reason::unstoppable_threats;

/// How much of the best line a sentence names.
pub const LINE_PLIES: usize = 6;
/// In points of a percent.
const DOUBTFUL_DROP: u8 = 20;
pub const UNPROVEN: &str = "What this move leads to is not proven.";

/// What a move was worth to the player who made it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Judgement {
    pub before: Value,
    pub after: Value,
    /// Where neither is proven: the estimates of that player's chance before and after, in percent.
    pub chances: Option<(u8, u8)>,
}

impl Judgement {
    pub const UNKNOWN: Judgement = Judgement::of(Value::Unknown, Value::Unknown);

    pub const fn of(before: Value, after: Value) -> Judgement {
        Judgement { before, after, chances: None }
    }

    /// Each is the chance of the player to move there.
    pub fn with_chances(self, before: Option<u8>, next: Option<u8>) -> Judgement {
        let chances = before.zip(next.map(|next| 100 - next)).filter(|_| self == Judgement::UNKNOWN);
        Judgement { chances, ..self }
    }

    /// By the estimate alone, it gave much away.
    pub fn is_doubtful(self) -> bool {
        self.chances.is_some_and(|(before, after)| before >= after + DOUBTFUL_DROP)
    }

    /// The result changed. A slower win or a quicker loss is no turning point.
    pub fn is_turning_point(self) -> bool {
        self.before.verdict().zip(self.after.verdict()).is_some_and(|(before, after)| after < before)
    }

    /// It was lost, and now is lost in fewer moves.
    pub fn hastens_loss(self) -> bool {
        let scores = self.before.score().zip(self.after.score());
        scores.is_some_and(|(before, after)| before.verdict() == Verdict::Loss && after < before)
    }

    /// It may have changed the result: it allows a proven loss, or leaves a proven win, and the other side is unknown.
    pub fn is_suspect(self) -> bool {
        matches!(
            (self.before.verdict(), self.after.verdict()),
            (None, Some(Verdict::Loss)) | (Some(Verdict::Win), None)
        )
    }

    pub fn is_marked(self) -> bool {
        self.is_turning_point() || self.is_suspect() || self.is_doubtful()
    }

    /// False where both have the same result, and their distances are only limits.
    pub fn can_be_bettered(self) -> bool {
        self.before.verdict() != self.after.verdict() || self.before.score().and(self.after.score()).is_some()
    }

    pub fn estimate(self, name: &str) -> Option<String> {
        self.chances.map(|(before, after)| {
            format!("By the engine's estimate, {name}'s chance goes from {before}% to {after}%.")
        })
    }

    /// What to call another move that is named.
    pub fn advice(self) -> &'static str {
        if self.before == Value::Unknown { "A guess at a better move" } else { "Better" }
    }

    pub fn words(self) -> &'static str {
        match (self.before.verdict(), self.after.verdict()) {
            (Some(Verdict::Win), Some(Verdict::Draw)) => "Turns a win into a draw",
            (Some(Verdict::Win), Some(Verdict::Loss)) => "Turns a win into a loss",
            (Some(Verdict::Draw), Some(Verdict::Loss)) => "Turns a draw into a loss",
            (_, Some(Verdict::Win)) if self.before.score() > self.after.score() && self.after.score().is_some() => {
                "Still wins, more slowly"
            }
            (_, Some(Verdict::Win)) => "Keeps the win",
            (Some(Verdict::Draw), Some(Verdict::Draw)) => "Keeps the draw",
            _ if self.hastens_loss() => "Loses sooner",
            (Some(Verdict::Loss), _) => "Was lost already",
            (None, Some(Verdict::Loss)) => "Allows a proven loss",
            (Some(Verdict::Win), None) => "Leaves a proven win",
            _ if self.is_doubtful() => "Looks like a mistake",
            _ => "Not proven",
        }
    }
}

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
    /// Something that only this game has.
    Theory,
    /// No short reason is true.
    Value,
}

pub struct Why<G: Described> {
    pub cause: Cause,
    pub sentence: String,
    /// The moves that it names. Those of `AllowsTwoThreats` are the reply, and then its threats.
    pub moves: Vec<G::Move>,
    /// Their cells, as [`Described::cell_of`] numbers them.
    pub cells: Vec<u32>,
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

/// `line` is perfect play after the move, as far as it is known.
pub fn why<G: Described>(game: &G, state: &G::State, mv: G::Move, judgement: Judgement, line: &[G::Move]) -> Why<G> {
    let (mover, next) = (game.to_move(state), game.play(state, mv));
    let (name, other) = (side_name(game, mover), game.players()[mover.other().index()]);
    let say = |cause: Cause, sentence: String, at: &G::State, moves: &[G::Move]| Why {
        cause,
        sentence,
        moves: moves.to_vec(),
        cells: moves.iter().filter_map(|&mv| game.cell_of(at, mv)).collect(),
    };
    let (own_wins, threats) = (wins(game, state), game.threats_of(state, mover.other()));
    let blocks = threats.contains(&mv);
    if own_wins.contains(&mv) {
        return say(Cause::WinsNow, format!("{name} wins now with {}.", spoken(game, state, &[mv], "")), state, &[mv]);
    }
    if let Some(sentence) = game.theory(state, mv) {
        return say(Cause::Theory, format!("{name} {sentence}."), state, &[]);
    }
    if !own_wins.is_empty() {
        let sentence = format!("{name} could have won at once with {}.", spoken(game, state, &own_wins, "or"));
        return say(Cause::MissesWin, sentence, state, &own_wins);
    }
    if !threats.is_empty() && !blocks {
        let sentence = match threats.len() {
            1 if let Some(foul) = game.foul(state, threats[0]) => {
                format!(
                    "{name} may not block {}, which makes {foul}, so {other} can win there.",
                    named(game, &threats, "")
                )
            }
            1 => format!("{name} must block {} and does not, so {other} can win there.", named(game, &threats, "")),
            _ => format!("{name} blocks none of {other}'s threats, {}.", named(game, &threats, "and")),
        };
        return say(Cause::MustBlock, sentence, state, &threats);
    }
    if wins(game, &next).contains(&mv) && game.cell_of(&next, mv).is_some() {
        let verb = if blocks { "blocks, but" } else { "" };
        let sentence =
            format!("{name} {verb} plays under a threat: {other} can now win in {}.", named(game, &[mv], ""));
        return say(Cause::PlaysUnderThreat, sentence.replace("  ", " "), &next, &[mv]);
    }
    if let Some(made) = two_threats(game, &next) {
        let (and, count) = (if blocks { "blocks and " } else { "" }, if made.len() == 2 { "two" } else { "several" });
        let sentence = format!(
            "{name} {and}makes {count} threats, {}, and {other} can block only one.",
            named(game, &made, "and")
        );
        return say(Cause::MakesTwoThreats, sentence, &next, &made);
    }
    if let Some(cells) = unstoppable_threats(game, &next) {
        let made = game.threats_of(&next, mover);
        if let Some(foul) = game.foul(&next, made[0]) {
            let sentence = format!("{name} threatens {}, where {other} would make {foul}.", named(game, &made, ""));
            return say(Cause::Theory, sentence, &next, &made);
        }
        let sentence = format!("{name} makes two threats, one above the other in {}.", named(game, &made, ""));
        return Why { cause: Cause::StacksThreats, sentence, moves: made, cells };
    }
    if blocks {
        let rest: Vec<G::Move> = threats.into_iter().filter(|&threat| threat != mv).collect();
        let but = if rest.is_empty() {
            String::new()
        } else {
            format!(", but {other} still threatens {}", named(game, &rest, "and"))
        };
        return say(
            Cause::Blocks,
            format!("{name} blocks {}{but}.", named(game, &[mv], "")),
            state,
            &[&[mv], &rest[..]].concat(),
        );
    }
    let fork = |reply: G::Move| Some((reply, two_threats(game, &game.play(&next, reply))?));
    let replies = if wins(game, &next).is_empty() { game.threatening_moves(&next) } else { Vec::new() };
    if let Some((reply, made)) = replies.into_iter().find_map(fork) {
        let (first, then) = (named(game, &[reply], ""), named(game, &made, "and"));
        let sentence = format!("{name} allows two threats: with {first}, {other} threatens {then}.");
        let mut why = say(Cause::AllowsTwoThreats, sentence, &game.play(&next, reply), &made);
        why.moves.insert(0, reply);
        why.cells.extend(game.cell_of(&next, reply));
        return why;
    }
    let mut why = say(Cause::Value, by_value(game, mover, &next, judgement.after, line), state, &[]);
    let mut reached = next;
    for &reply in line.iter().take(LINE_PLIES).filter(|_| judgement.after != Value::Unknown) {
        why.moves.push(reply);
        why.cells.extend(game.cell_of(&reached, reply));
        reached = game.play(&reached, reply);
    }
    why
}

fn by_value<G: Described>(game: &G, mover: Player, next: &G::State, after: Value, line: &[G::Move]) -> String {
    let value = match wording::winner(after, mover) {
        _ if after == Value::Unknown => return UNPROVEN.to_owned(),
        Some(winner) if after.plies() == Some(1) => return format!("{} has won.", side_name(game, winner)),
        Some(winner) => {
            let limit = after.within().map_or_else(String::new, |plies| format!(" in at most {}", plies - 1));
            let distance = after.plies().map_or(limit, |plies| format!(" in {}", plies - 1));
            format!("{} wins{distance}", side_name(game, winner))
        }
        None => "It is a draw".to_owned(),
    };
    let moves = wording::moves(game, &line[..line.len().min(LINE_PLIES)], ", ");
    match line.len() {
        0 => format!("{value}."),
        _ => {
            let end = line.iter().take(LINE_PLIES).fold(next.clone(), |state, &mv| game.play(&state, mv));
            let how = if after.score().is_some() { " with perfect play" } else { ", for example" };
            format!("{value}{how}: {moves}{}", if game.outcome(&end).is_some() { "." } else { ", …" })
        }
    }
}
