//! m,n,k games as moves that each name their player: `X b2, O a1`, or `Black h8 White i9`.

use plytree_core::notation::read_player;
use plytree_core::{Error, Player};
use plytree_games::Mnk;
use plytree_games::grid::PLAYERS;

use super::Reading;
use super::cells::split_cells;
use crate::text::list_items;

pub(super) fn read(game: &Mnk, text: &str, turn: Option<Player>) -> Option<Result<Reading<Mnk>, Error>> {
    let (first, cells) = named_moves(text)?;
    let reading = Reading::of_moves(game.start_with(first), cells.into_iter().map(str::to_owned).collect());
    (game.area() > 1 && turn.is_none_or(|turn| turn == first)).then_some(Ok(reading))
}

/// The first player, and the cells, of a list such as `X b2, O a1`.
fn named_moves(text: &str) -> Option<(Player, Vec<&str>)> {
    let words: Vec<&str> = list_items(text).flat_map(|item| item.split(':')).filter(|word| !word.is_empty()).collect();
    let player =
        |name: &str| [PLAYERS, ["B", "W"], ["Black", "White"]].into_iter().find_map(|names| read_player(names, name));
    let first = player(words.first()?)?;
    let cell = |(pair, mover): (&[&'_ str], Player)| {
        player(pair[0]) == Some(mover)
            && pair.get(1).is_some_and(|cell| split_cells(cell).is_some_and(|cells| cells.len() == 1))
    };
    let is_list = words.chunks(2).zip([first, first.other()].into_iter().cycle()).all(cell);
    is_list.then(|| (first, words.into_iter().skip(1).step_by(2).collect()))
}
