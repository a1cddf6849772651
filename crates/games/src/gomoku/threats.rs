//! Fours and open threes, for the overlay and for sentences.

use plytree_core::{Game, Player};

use crate::Mnk;
use crate::describe::tactics::list;
use crate::describe::wording::player_name;
use crate::mnk::spans::Span;
use crate::mnk::{Cell, Grid};

/// Stones that are one or two moves from a line.
pub struct Threat {
    pub first: Cell,
    pub last: Cell,
    /// Where the next stone would go.
    pub next: Cell,
}

fn stones(rules: &Mnk, grid: &Grid, span: Span) -> impl Iterator<Item = Cell> {
    span.cells().filter(|&cell| !rules.is_empty(grid, cell))
}

fn threat(rules: &Mnk, grid: &Grid, span: Span, next: Cell) -> Option<Threat> {
    Some(Threat { first: stones(rules, grid, span).next()?, last: stones(rules, grid, span).last()?, next })
}

fn gaps(rules: &Mnk, grid: &Grid, span: Span) -> Vec<Cell> {
    span.cells().filter(|&cell| rules.is_empty(grid, cell)).collect()
}

pub fn fours(rules: &Mnk, grid: &Grid, player: Player) -> Vec<Threat> {
    let four = |span: Span| threat(rules, grid, span, gaps(rules, grid, span)[0]);
    rules.open_spans(grid, player, 1).into_iter().filter_map(four).collect()
}

/// One more stone would make a straight four with both ends free, and is allowed.
pub fn open_threes(rules: &Mnk, grid: &Grid, player: Player) -> Vec<Threat> {
    let spans: Vec<(Span, Vec<Cell>)> =
        rules.open_spans(grid, player, 2).into_iter().map(|span| (span, gaps(rules, grid, span))).collect();
    let mut threes = Vec::new();
    for (span, own) in &spans {
        // Spans that only overlap, as in `X.X.X.X`, lead to two fours and not to an open one.
        let has_same_stones = |other: &Span| stones(rules, grid, *other).eq(stones(rules, grid, *span));
        let others = || {
            spans
                .iter()
                .filter(|(other, gaps)| other.direction == span.direction && gaps != own && has_same_stones(other))
        };
        let shared = own.iter().filter(|cell| others().any(|(_, gaps)| gaps.contains(cell)));
        let allowed = shared.filter(|&&next| rules.foul_of(grid, player, next).is_none());
        threes.extend(allowed.filter_map(|&next| threat(rules, grid, *span, next)));
    }
    threes
}

/// Where `player` would make an open four.
fn open_fours(rules: &Mnk, grid: &Grid, player: Player) -> Vec<Cell> {
    rules.in_order(open_threes(rules, grid, player).into_iter().map(|three| three.next).collect())
}

pub(super) fn reason(rules: &Mnk, grid: &Grid) -> Option<String> {
    let other = rules.to_move(grid).other();
    let cells = Some(open_fours(rules, grid, other)).filter(|cells| !cells.is_empty() && rules.line() == 5)?;
    Some(format!("{} has an open three, and threatens {}.", player_name(rules, other), list(rules, &cells, "or")))
}

/// What a move does about threes and fours, unless a line could be completed or must be blocked.
pub(super) fn of_move(rules: &Mnk, grid: &Grid, cell: Cell) -> Option<String> {
    let mover = rules.to_move(grid);
    let next = rules.play(grid, cell);
    let other = player_name(rules, mover.other());
    let made = rules.threats(&next, mover);
    if rules.line() != 5 || made.len() > 1 || Player::BOTH.iter().any(|&side| !rules.threats(grid, side).is_empty()) {
        return None;
    }
    let [own, left] = [mover, mover.other()].map(|player| open_fours(rules, &next, player));
    let missed = open_fours(rules, grid, mover);
    let was_pressed = !open_fours(rules, grid, mover.other()).is_empty();
    let threes = open_threes(rules, &next, mover);
    let has_two = threes.iter().any(|three| threes.iter().any(|other| !is_in_line(three, other)));
    // A four's own stones make threes too, in the same line.
    let is_apart = |three: &Threat| fours(rules, &next, mover).iter().all(|four| !is_in_line(four, three));
    Some(match made.first() {
        Some(&block) if let Some(foul) = rules.foul_of(&next, mover.other(), block) => {
            format!("makes a four that {other} may not block: {block} makes {}", foul.name())
        }
        Some(block) if threes.iter().any(is_apart) => {
            format!("has a four and an open three: {other} must block {block}")
        }
        Some(block) => format!("makes a four: {other} must block {block}"),
        None if !missed.is_empty() => format!("could have made an open four with {}", list(rules, &missed, "or")),
        None if !left.is_empty() => {
            format!("leaves an open three: {other} makes an open four with {}", list(rules, &left, "or"))
        }
        None if has_two => "makes two open threes".to_owned(),
        None if was_pressed && !own.is_empty() => "blocks an open three, and makes one".to_owned(),
        None if was_pressed => "blocks an open three".to_owned(),
        None if !own.is_empty() => format!("makes an open three, and threatens {}", list(rules, &own, "or")),
        None => return None,
    })
}

fn is_in_line(one: &Threat, other: &Threat) -> bool {
    let offset = |cell: Cell| {
        (i32::from(cell.column) - i32::from(one.first.column), i32::from(cell.row) - i32::from(one.first.row))
    };
    let (across, up) = offset(one.last);
    [other.first, other.last].map(offset).iter().all(|&(x, y)| x * up == y * across)
}
