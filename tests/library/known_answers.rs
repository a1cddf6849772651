//! Published figures, and positions that other programs have got wrong.

use plytree::Setup;
use plytree::games::{Mnk, Nim};
use plytree::search::{Census, Counter, Score, Unlimited, Value, build_tree};
use plytree::{Game, Outcome, Player};

use crate::{analyse, read};

fn census<G: Setup>(text: &str) -> Census {
    let (game, state) = read::<G>(text);
    let mut counter = Counter::new(game, state);
    counter.run(&mut Unlimited).unwrap();
    counter.census().clone()
}

fn solved<G: Setup>(text: &str) -> (Score, Vec<String>) {
    let (game, state) = read::<G>(text);
    let analysis = analyse(&game, &state);
    (analysis.value().score().unwrap(), analysis.best().into_iter().map(|mv| game.write_move(mv)).collect())
}

#[test]
fn tic_tac_toe_is_counted() {
    let census = census::<Mnk>("");
    let totals = [&census.nodes, &census.games(), &census.wins, &census.losses, &census.draws].map(ToString::to_string);
    assert_eq!(totals, ["549946", "255168", "131184", "77904", "46080"]);
    assert_eq!((census.positions, census.positions_up_to_symmetry, census.complete), (5478, 765, true));
    let positions: Vec<u64> = census.by_ply.iter().map(|row| row.positions).collect();
    assert_eq!(positions, [1, 9, 72, 252, 756, 1260, 1520, 1140, 390, 78]);
}

#[test]
fn the_complete_tic_tac_toe_tree_is_built_and_walked() {
    let game = Mnk::tic_tac_toe();
    let tree = build_tree(&game, game.start(), None, 1_000_000).unwrap();
    let leaves = || tree.walk(tree.root()).filter(|&id| tree.children(id).is_empty());
    let ending = |wanted| leaves().filter(|&id| game.outcome(&tree[id].state) == Some(wanted)).count();
    assert_eq!((tree.walk(tree.root()).count(), leaves().count()), (549_946, 255_168));
    let endings = [Outcome::Win(Player::First), Outcome::Win(Player::Second), Outcome::Draw];
    assert_eq!(endings.map(ending), [131_184, 77_904, 46_080]);
}

#[test]
fn a_pile_of_sixteen() {
    assert_eq!(census::<Nim>("16").nodes.to_string(), "4180");
    assert_eq!(solved::<Nim>("16"), (Score::Win(11), vec!["1-1".to_owned()]));
}

#[test]
fn multiples_of_three_lose() {
    for stones in (0..60).chain([999, 1000]) {
        let expected = if stones % 3 == 0 { Score::Loss(stones / 3 * 2) } else { Score::Win(stones / 3 * 2 + 1) };
        assert_eq!(solved::<Nim>(&stones.to_string()).0, expected);
    }
}

#[test]
fn counts_outgrow_machine_integers() {
    assert_eq!(census::<Nim>("200").nodes.to_string(), "1188518561323126046432205871807859915657176");
}

#[test]
fn other_sizes() {
    assert_eq!(
        (census::<Nim>("3,4,5").nodes.to_string(), solved::<Nim>("3,4,5").0),
        ("1038768".to_owned(), Score::Win(11))
    );
    assert_eq!(census::<Nim>("1,3,5,7").nodes.to_string(), "516124195");
    assert_eq!(solved::<Nim>("1,1,2 --misere").1, ["3-1"]);
    assert_eq!(solved::<Nim>("1,1,2").1, ["3-2"]);
    let census = census::<Mnk>("--size 4x3");
    assert_eq!((census.nodes.to_string(), census.positions), ("276911233".to_owned(), 111_973));
    assert_eq!(solved::<Mnk>("--size 4x3").0, Score::Win(7));
}

#[test]
fn a_slower_win_is_not_best() {
    assert_eq!(solved::<Mnk>("XXO/OX./O.."), (Score::Win(1), vec!["b1".to_owned(), "c1".to_owned()]));
    let (game, state) = read::<Mnk>("XXO/OX./O..");
    assert_eq!(analyse(&game, &state).moves().last().unwrap().1, Value::Exact(Score::Win(3)));
}

#[test]
fn a_lost_player_still_blocks() {
    assert_eq!(solved::<Mnk>("OX./.O./..."), (Score::Loss(4), vec!["c1".to_owned()]));
}

#[test]
fn a_full_board_with_a_line_is_a_win() {
    let (game, state) = read::<Mnk>("XOX/OXO/OXX");
    assert_eq!(game.outcome(&state), Some(Outcome::Win(Player::First)));
}
