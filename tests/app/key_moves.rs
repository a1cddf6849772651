//! The move that a review opens at.

use plytree::boards::Board;
use plytree::games::{Connect4, Kalah, Mnk, Nim};
use plytree::search::{Grade, Resources, Unlimited};
use plytree::{Line, Options, Outcome, Setup};
use plytree_tasks::reason::Kind;
use plytree_tasks::review::{Review, ReviewRequest};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use crate::cli::{output, run};
use crate::harness::Harness;
use crate::own_game::HEXAPAWN;

#[test]
fn where_no_move_changed_the_result_it_is_the_losers_blunder() {
    for (moves, number) in [("44444433512", 8), ("4141414", 6)] {
        assert!(output(&format!("review connect4 {moves} --json")).contains(&format!(r#""key_move":{number},"#)));
        assert!(output(&format!("review connect4 {moves}")).contains(&format!("The key move is {number}. O ")));
        let mut harness = Harness::given(&format!("connect4 {moves}"));
        let status = harness.status();
        assert!(status.starts_with(&format!("Move {number}: O ")), "{status}");
        assert!(status.ends_with("O was lost from the start, but only against perfect play."), "{status}");
        for button in ["Play it out", "Retry"] {
            harness.click(button);
            assert!(harness.status().starts_with("Your move (O)"), "{button}: {}", harness.status());
            harness.click("Back to the review");
        }
    }
}

#[test]
fn a_turning_point_with_no_short_reason_gives_way_and_both_are_marked() {
    let mut harness = Harness::given("connect4 1512117374");
    let status = harness.status();
    assert!(
        status.contains("The key mistake: it gives O a quick win.") && status.contains("The game was lost at move 3,"),
        "{status}"
    );
    let flags = harness.labels(|region| region.label.starts_with("Key move") || region.label.starts_with("Turning"));
    assert!(flags[0].starts_with("Key move ") && flags[1] == "Turning point 3. X 1", "{flags:?}");
}

#[test]
fn a_loser_who_made_no_mistake_is_blamed_for_none() {
    let mut harness = Harness::given("nim --piles 3 1 2");
    assert!(output("review nim --piles 3 1 2 --json").contains(r#""key_move":1,"#));
    assert!(!harness.status().contains("mistake") && harness.status().contains("was lost from the start,"));
    assert!(output("review ttt --json -- X../.../...").contains(r#""key_move":null"#));
}

#[test]
fn a_game_of_ones_own_has_reasons_that_say_whose_each_move_is() {
    let (_, text, _) = run("review graph a1-a2 b3-b2 c1xb2 c3xb2 --file -", HEXAPAWN);
    assert!(text.contains("Better for White: ") && text.contains("The key move is "), "{text}");
    let (_, json, _) = run("review graph a1-a2 b3xa2 c1-c2 --json --file -", HEXAPAWN);
    assert!(json.contains(r#""kind":"forced""#) && json.contains("Black plays a2-a1, and wins."), "{json}");
}

/// Returns the share of the games with a mistake in which the key move has a short reason.
fn check_games<G: Board + Setup>(setup: &str, games: usize) -> f64 {
    let start = Line::<G>::read(&Options::new(), setup).unwrap();
    let game = start.game.clone();
    let (mut solver, mut rng) = (game.solver(&Resources::default()), StdRng::seed_from_u64(7));
    let mut kinds = Vec::new();
    while kinds.len() < games {
        let mut line = start.clone();
        let grades = [(); 2].map(|()| Grade::new(rng.random_range(1..=6)).unwrap());
        while let Some(mv) = grades[game.to_move(&line.end()).index()].choose(&mut *solver, &line.end(), &mut rng) {
            line.moves.push(mv);
        }
        let Some(Outcome::Win(winner)) = game.outcome(&line.end()) else { continue };
        let context = line.to_string();
        let mut review = Review::new(ReviewRequest { line, seconds: None });
        review.run(&mut *solver, &mut Unlimited, &|| 0.0).unwrap();
        let (index, remarks) = (review.result().key_move.unwrap() - 1, review.remarks());
        assert_ne!(game.to_move(&remarks[index].state), winner, "{context}");

        let is_worse = |at: usize| remarks[at].judgement.after.score() < remarks[at].judgement.before.score();
        if !(0..remarks.len()).any(|at| game.to_move(&remarks[at].state) != winner && is_worse(at)) {
            continue;
        }
        assert!(is_worse(index), "{context}");
        let is_short = |at: usize| remarks[at].reason.as_ref().is_none_or(|reason| reason.kind != Kind::Line);
        if let Some(last) = remarks.iter().rposition(|remark| remark.judgement.is_turning_point()) {
            assert!(if is_short(last) { index == last } else { index >= last }, "{context}");
        }
        kinds.push(is_short(index));
    }
    kinds.iter().filter(|&&is_short| is_short).count() as f64 / games as f64
}

#[test]
fn in_seeded_games_it_is_a_real_mistake_of_the_losers_and_nearly_always_has_a_reason() {
    assert_eq!(check_games::<Mnk>("", 40), 1.0);
    assert_eq!(check_games::<Nim>("--piles 3,4,5", 20), 1.0);
    assert!(check_games::<Connect4>("--size 6x5", 40) >= 0.95);
    check_games::<Kalah>("--pits 4 --seeds 3", 20);
}

#[test]
fn in_gomoku_a_late_blunder_is_proven_by_the_rules_where_the_distances_are_only_limits() {
    let text = output("review gomoku h8 h7 g7 i8 d4 i9 e4 j9 i6 g6 k10 f5 --seconds 0.3");
    let key_move = text.lines().last().unwrap();
    assert!(text.contains("Loses sooner.") && key_move.starts_with("The key move is "), "{text}");
    assert!(key_move.contains(". X ") && !key_move.contains("No short reason"), "{text}");
}

#[test]
fn a_key_move_with_no_short_reason_points_to_where_one_shows() {
    let mut harness = Harness::given("connect4 6323533574452245534422737745721176666611");
    let status = harness.status();
    assert!(status.starts_with("Move 3: X played column 2. The losing move") && status.contains("No short reason"));
    let pointer = status.split_once("first shows at move ").expect(&status).1;
    let number = pointer.split(':').next().unwrap();
    harness.click(&format!("See move {number}"));
    assert!(harness.status().starts_with(&format!("Move {number}:")));
    assert!(harness.status().contains("X runs out of safe moves."), "{}", harness.status());
}

#[test]
fn a_long_attack_and_an_extra_move_are_reasons() {
    let key_move = |game: &str| output(&format!("review {game}")).lines().last().unwrap().to_owned();
    let attack = key_move("gomoku h8 h7 g7 g8 i6 f6 i7 i8 j6 k5 j8 k6 h6 k9 j7 j9 j4 j5 i5 f8 k3 --seconds 2");
    assert!(attack.contains(". O ") && attack.contains("X gets two ways to win"), "{attack}");
    let reviewed = output("review kalah --pits 3 --seeds 3 3 3 --json");
    assert!(reviewed.contains("moves in a row"), "{reviewed}");
}
