//! Who plays whom.

use std::collections::BTreeSet;

use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;

use super::bench::MOST_IDLE;
use super::referee::PlayedGame;

/// Two players, by their places among the entrants.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Pairing {
    pub players: [usize; 2],
    /// Two players who meet again have other openings. All against all has one round.
    pub round: u32,
}

/// Block by block, so that the programs that are kept running are those that play next.
pub(super) fn all_against_all(count: usize) -> Vec<Pairing> {
    let block = |player: usize| player / (MOST_IDLE / 2);
    let mut pairs: Vec<[usize; 2]> =
        (0..count).flat_map(|one| (one + 1..count).map(move |other| [one, other])).collect();
    // Neighbours in this order have no player in common, so they can be played at once.
    pairs.sort_by_key(|&[one, other]| (block(one), block(other), one + other));
    pairs.into_iter().map(|players| Pairing { players, round: 0 }).collect()
}

/// Each meets the nearest in score whom it has not met. Of an odd number, the lowest who has not yet rested does.
pub(super) fn swiss(count: usize, earlier: &[PlayedGame], round: u32, seed: u64) -> Vec<Pairing> {
    let mut points = vec![0.0; count];
    let mut games = vec![0u32; count];
    let mut met = BTreeSet::new();
    for game in earlier {
        let [first, second] = game.players;
        met.extend([[first, second], [second, first]]);
        for player in game.players {
            points[player] += game.points_of(player);
            games[player] += 1;
        }
    }
    let share = |player: usize| if games[player] == 0 { 0.5 } else { points[player] / f64::from(games[player]) };
    let mut order: Vec<usize> = (0..count).collect();
    order.shuffle(&mut StdRng::seed_from_u64(seed.wrapping_add(round.into())));
    order.sort_by(|&one, &other| share(other).total_cmp(&share(one)));
    if count % 2 == 1 {
        let resting = (0..count).max_by_key(|&place| games[order[place]]).expect("there are players");
        order.remove(resting);
    }
    pair_off(order, &met).into_iter().map(|players| Pairing { players, round }).collect()
}

fn pair_off(mut waiting: Vec<usize>, met: &BTreeSet<[usize; 2]>) -> Vec<[usize; 2]> {
    let is_new = |pair: [usize; 2]| !met.contains(&pair);
    let mut pairs: Vec<[usize; 2]> = Vec::new();
    while !waiting.is_empty() {
        let top = waiting.remove(0);
        let nearest = waiting.iter().position(|&other| is_new([top, other]));
        let mut pair = [top, waiting.remove(nearest.unwrap_or(0))];
        // The last few may all have met. They then change partners with the nearest pair that allows it.
        for earlier in pairs.iter_mut().rev().take_while(|_| nearest.is_none()) {
            let [one, other] = *earlier;
            let exchanges = [[[one, pair[0]], [other, pair[1]]], [[one, pair[1]], [other, pair[0]]]];
            if let Some([higher, lower]) = exchanges.into_iter().find(|both| both.iter().all(|&pair| is_new(pair))) {
                *earlier = higher;
                pair = lower;
                break;
            }
        }
        pairs.push(pair);
    }
    pairs
}

#[cfg(test)]
mod tests {
    use super::super::referee::Ending;
    use super::*;

    #[test]
    fn all_against_all_has_each_pair_once() {
        let pairs: BTreeSet<[usize; 2]> = all_against_all(40).iter().map(|pairing| pairing.players).collect();
        assert!(pairs.len() == 780 && all_against_all(40).len() == 780 && pairs.iter().all(|[one, other]| one < other));
    }

    #[test]
    fn a_swiss_repeats_no_pairing_and_no_rest_and_the_best_meet() {
        for count in [9, 20, 301] {
            let rounds = if count < 10 { 4 } else { 9 };
            let mut games: Vec<PlayedGame> = Vec::new();
            for round in 0..rounds {
                for Pairing { mut players, round } in swiss(count, &games, round, 3) {
                    players.sort_unstable();
                    assert!(games.iter().all(|game| game.players != players), "{count}: {players:?} again");
                    // The lower number always wins.
                    games.push(PlayedGame {
                        players,
                        round,
                        opening: 0,
                        ending: Ending { points: 1.0, ..Ending::default() },
                    });
                }
            }
            let played = |player: usize| games.iter().filter(|game| game.players.contains(&player)).count() as u32;
            assert!((0..count).all(|player| played(player) + 1 >= rounds && played(player) <= rounds));
            assert!(games.iter().any(|game| game.players == [0, 1]), "{count}");
        }
    }
}
