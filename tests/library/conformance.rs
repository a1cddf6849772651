//! What every game must do. A new game adds its rules to the list at the end.

use std::fmt::Debug;

use plytree::games::{Connect4, Gomoku, Kalah, Mnk, Nim, Othello};
use plytree::record::{Record, Save};
use plytree::search::{Counter, Level, Minimax, Negamax, Score, Solver, Unlimited, build_tree};
use plytree::{Line, Options, Outcome, Setup};
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::take_again::TakeAgain;

/// Positions with a tree this small are searched the plain way too.
const SMALL_TREE: usize = 1500;

fn conform<G: Setup + Debug>(setup: &str, playouts: u64) {
    conform_with::<G>(setup, playouts, |_, _| {});
}

/// For a game whose sides alternate, and whose diagram one of the dialects reads.
fn conform_as_classic<G: Setup + Debug>(setup: &str, playouts: u64) {
    conform_with::<G>(setup, playouts, |game, state| {
        let mover = game.to_move(state);
        assert!(game.moves(state).into_iter().all(|mv| game.to_move(&game.play(state, mv)) == mover.other()));
        let diagram = format!("{}\n{} to move", game.diagram(state), game.players()[mover.index()]);
        assert_eq!(&Line::<G>::read(&game.options(), &diagram).unwrap().end(), state, "{diagram}");
    });
}

fn conform_with<G: Setup + Debug>(setup: &str, playouts: u64, check_more: fn(&G, &G::State)) {
    let (game, start) = crate::read::<G>(setup);
    assert_eq!(G::from_options(&game.options()).unwrap(), game);
    let mut solver = Negamax::new(game.clone());
    let mut searched = 0;
    for seed in 0..playouts {
        let mut rng = StdRng::seed_from_u64(seed);
        let mut record = Record::new(game.clone(), start.clone());
        loop {
            let state = record.state().clone();
            rules_hold(&game, &state);
            text_reads_back(&record);
            check_more(&game, &state);
            searched += usize::from(searches_agree(&game, &state, &mut solver));
            let Some(&mv) = game.moves(&state).choose(&mut rng) else { break };
            record.play(mv).unwrap();
            if rng.random_bool(0.15) {
                record.undo();
            }
        }
        let saved = Save::of(&record).to_json();
        let loaded = Save::from_json(&saved).unwrap().to_record::<G>().unwrap();
        assert_eq!(Save::of(&loaded).to_json(), saved);
        assert_eq!((loaded.line(), loaded.history().node_count()), (record.line(), record.history().node_count()));
    }
    assert!(searched as u64 > playouts, "{setup}: only finished games were searched");
}

fn rules_hold<G: Setup>(game: &G, state: &G::State) {
    let moves = game.moves(state);
    assert_eq!(moves.is_empty(), game.outcome(state).is_some(), "{state:?}");
    let mut twice = moves.clone();
    game.add_moves(state, &mut twice);
    assert_eq!(twice, moves.repeat(2));
    let last_moves = game.last_moves(state);
    assert!(last_moves.iter().all(|mv| moves.contains(mv)));
    let mut keys = std::collections::HashSet::from([game.key(state)]);
    for &mv in &moves {
        let next = game.play(state, mv);
        assert!(game.outcome(&next).is_none() || last_moves.contains(&mv), "{mv:?} ends {state:?}");
        assert!(keys.insert(game.key(&next)), "two moves lead to one key from {state:?}");
        assert_eq!(game.read_move(state, &game.write_move(mv)), Ok(mv));
    }
}

fn text_reads_back<G: Setup + Debug>(record: &Record<G>) {
    let (game, state, line) = (record.game(), record.state(), record.line());
    assert_eq!(game.read_position(&game.write_position(state)).as_ref(), Ok(state));
    assert_eq!(game.parse_position(&game.write_position(state)).as_ref(), Ok(state));
    let (options, position) = game.write_setup(state);
    assert_eq!(G::parse_setup(&options, &position), Ok((game.clone(), state.clone())));
    assert_eq!(line.to_string().parse().as_ref(), Ok(&line));
    assert_eq!(Line::from_link(&line.to_link()).as_ref(), Ok(&line));
    assert_eq!(Line::read(&Options::new(), line.to_string().strip_prefix(G::NAME).unwrap()), Ok(line));
}

fn searches_agree<G: Setup>(game: &G, state: &G::State, solver: &mut Negamax<G>) -> bool {
    let Ok(tree) = build_tree(game, state.clone(), None, SMALL_TREE) else { return false };
    let score = Minimax::new(game.clone()).solve(state, &mut Unlimited).unwrap();
    assert_eq!(solver.solve(state, &mut Unlimited), Ok(score), "{state:?}");

    let mut counter = Counter::new(game.clone(), state.clone());
    counter.run(&mut Unlimited).unwrap();
    let ending = |wanted| tree.walk(tree.root()).filter(|&id| game.outcome(&tree[id].state) == Some(wanted)).count();
    let (census, mover) = (counter.census(), game.to_move(state));
    assert_eq!(census.nodes, tree.node_count().into());
    assert_eq!(census.wins, ending(Outcome::Win(mover)).into());
    assert_eq!(census.losses, ending(Outcome::Win(mover.other())).into());
    assert_eq!(census.draws, ending(Outcome::Draw).into());
    assert_eq!(census.positions, crate::reachable(game, state.clone()).len() as u64);

    // Perfect against itself takes exactly as long as the score says.
    let mut end = state.clone();
    let mut keeps_turn = Vec::new();
    while let Some(&mv) = Level::Perfect.candidates(game, &crate::analyse(game, &end)).first() {
        let next = game.play(&end, mv);
        keeps_turn.push(game.to_move(&next) == game.to_move(&end));
        end = next;
    }
    assert_eq!(keeps_turn.into_iter().rfold(Score::at_end(game, &end).unwrap(), Score::before), score);
    true
}

#[test]
fn nim() {
    for setup in ["20", "16 --misere", "3,4,5", "1,3,5 --misere", "9,7 --take 1,3,4", "11 second --take 2,5", "0,70"] {
        conform_as_classic::<Nim>(setup, 12);
    }
}

#[test]
fn tic_tac_toe() {
    for setup in
        ["", "--turn o", "--size 4x3", "--size 2x5 --line 2", "--size 5x1", "--size 1x4", "--size 4x4 --line 4"]
    {
        conform_as_classic::<Mnk>(setup, 16);
    }
    conform_as_classic::<Mnk>("--size 11x7 --line 11", 1);
}

#[test]
fn connect_four() {
    for setup in
        ["--size 4x4", "--size 5x3 --line 3 --turn o", "--size 3x8 --line 5", "--size 10x3 --line 6", "--line 6"]
    {
        conform_as_classic::<Connect4>(setup, 10);
    }
}

#[test]
fn gomoku() {
    for setup in ["--size 4x4 --line 3 --exact", "--size 7x2 --line 4 --exact --turn o", "--size 5"] {
        conform_as_classic::<Gomoku>(setup, 12);
    }
    for setup in ["--renju --size 6x5 --swap2", "--renju --size 9x2 XXX.XX.X./OO.O.OO.O"] {
        conform_as_classic::<Gomoku>(setup, 12);
    }
}

#[test]
fn othello() {
    for (setup, playouts) in [("--size 4", 12), ("--size 6", 3), ("", 2)] {
        conform_as_classic::<Othello>(setup, playouts);
    }
}

#[test]
fn kalah() {
    for setup in ["--pits 2 --seeds 3", "--pits 3 --seeds 2 --empty-capture", "--pits 1 --seeds 5", ""] {
        conform::<Kalah>(setup, 6);
    }
}

#[test]
fn a_game_with_extra_turns() {
    for setup in ["", "12", "7/second"] {
        conform::<TakeAgain>(setup, 12);
    }
}

#[test]
fn a_setup_that_is_written_reads_back_with_its_moves() {
    fn check<G: plytree::Setup>(text: &str) {
        let line = crate::line::<G>(text);
        let (options, position) = line.game.write_setup(&line.start);
        let moves: Vec<String> = line.moves.iter().map(|&mv| line.game.write_move(mv)).collect();
        let read = G::read_setup(&options, &format!("{position} {}", moves.join(" "))).unwrap();
        assert!(read == (line.game, line.start, moves), "{text}");
    }
    check::<plytree::games::Nim>("--piles 3,4,5 --turn second 1-2 2-1");
    check::<plytree::games::Mnk>(".../.../... o b2 a1");
    check::<plytree::games::Connect4>("--size 5x4 3 3 2");
    check::<plytree::games::Gomoku>("--renju h8 i9");
}
