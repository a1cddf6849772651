//! The eight levels, and the matches that measure them.

use plytree::games::{Connect4, Gomoku, Mnk, Nim};
use plytree::search::{Analysis, Grade, Level, Resources, Solvable};
use plytree::{Line, Notation, Options};
use rand::SeedableRng;
use rand::rngs::StdRng;

use crate::cli::run;

fn score(game: &str, player: &str, peer: &str, games: u32) -> f64 {
    let (_, json, _) = run(&format!("match {game} --player {player} --peer {peer} --games {games} --json"), "");
    json.split_once("\"score\":").unwrap().1.split(',').next().unwrap().parse().unwrap()
}

#[test]
fn each_level_beats_the_one_below() {
    for (game, games, scores) in [
        ("connect4", 200, 0.65..=0.85),
        ("othello", 60, 0.6..=0.92),
        ("kalah", 300, 0.6..=0.8),
        ("nim", 1000, 0.5..=1.0),
    ] {
        // The top level's games would take too long here, except in Nim.
        for level in 2..=if game == "nim" { 8 } else { 7 } {
            let score = score(game, &format!("level{level}"), &format!("level{}", level - 1), games);
            assert!(scores.contains(&score), "{game}, level {level}: {score}");
        }
    }
}

#[test]
fn a_seed_gives_the_same_games_and_a_peer_is_a_level_or_a_program() {
    let games = |seed: u32| run(&format!("match --player level6 --peer level5 --games 2 --seed {seed} --json"), "").2;
    assert!(games(1) == games(1) && games(1) != games(2) && games(1).contains("gomoku "));
    for (arguments, cause) in [
        ("connect4 --peer ./engine", "cannot be started"),
        ("nim --player human --peer random", "level1 to level8"),
        ("ttt --peer level9", "level1 to level8"),
    ] {
        let (status, _, errors) = run(&format!("match {arguments}"), "");
        assert!(status == 2 && errors.contains(cause), "{errors}");
    }
}

fn assert_sound<G: Solvable>(game: G, start: G::State) {
    let [mut used, mut other] = [(); 2].map(|()| game.solver(&Resources::default().with_memory(8 << 20)));
    for number in 3..=8 {
        let (grade, mut state) = (Grade::new(number).unwrap(), start.clone());
        for seed in 0..40 {
            let rng = || StdRng::seed_from_u64(seed);
            let Some(mv) = grade.choose(&mut *used, &state, &mut rng()) else { break };
            assert!(Level::Tactical.candidates(&game, &Analysis::new(&game, state.clone())).contains(&mv));
            if seed % 8 == 0 {
                assert_eq!(grade.choose(&mut *other, &state, &mut rng()), Some(mv), "earlier searches change nothing");
            }
            state = game.play(&state, mv);
        }
    }
}

#[test]
fn above_level_2_none_misses_a_win_or_a_block() {
    assert_sound(Connect4::standard(), Connect4::standard().start());
    assert_sound(Mnk::tic_tac_toe(), Mnk::tic_tac_toe().start());
    assert_sound(Nim::classic(), Nim::classic().start(&[15]).unwrap());
    let line = Line::<Gomoku>::read(&Options::new(), "").unwrap();
    assert_sound(line.game, line.start);
}

#[test]
fn tactical_blocks_one_of_two_threats_in_connect_four() {
    for (size, moves, blocks) in [("7x6", "44556", &["3", "7"][..]), ("8x7", "4545336244563", &["6"])] {
        let line = Line::<Connect4>::read(&Options::new().with("size", size), moves).unwrap();
        let chosen = Level::Tactical.candidates(&line.game, &Analysis::new(&line.game, line.end()));
        assert_eq!(chosen.into_iter().map(|mv| line.game.write_move(mv)).collect::<Vec<_>>(), blocks);
    }
}

#[test]
fn a_sequential_test_ends_a_match_once_it_is_clear() {
    let play = |players: &str| crate::cli::run(&format!("match connect4 {players} --sprt 0,100 --json"), "").1;
    for (players, verdict) in [("--player level3 --peer random", "keep"), ("--player random --peer level3", "drop")] {
        let answer = play(players);
        let games: u32 = answer.split([':', ',']).nth(1).unwrap().parse().unwrap();
        assert!(games < 60 && answer.contains(&format!(r#""verdict":"{verdict}""#)), "{answer}");
    }
    assert!(play("--player level3 --peer random --games 2").contains("undecided"));
}

#[test]
fn a_match_gives_an_interval_only_from_games_enough_and_lists_no_flag_that_it_refuses() {
    let play = |flags: &str| run(&format!("match connect4 --player level2 --peer level2 {flags}"), "").1;
    assert!(!play("--games 4").contains('±') && play("--games 20").contains('±'));
    for seed in 1..10 {
        let result: serde_json::Value =
            serde_json::from_str(&play(&format!("--games 4 --seed {seed} --json"))).unwrap();
        assert!(result["error"].as_f64().unwrap() <= 0.75);
    }
    let (_, help, _) = run("match --help", "");
    assert!(help.contains("--renju") && !help.contains("--swap2"));
}
