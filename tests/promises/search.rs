//! `plytree::search`.

use num_bigint::BigUint;
use plytree::games::{Mnk, Nim};
use plytree::search::{
    Analysis, Budget, Census, Counter, Level, Minimax, Negamax, PlyCount, Position, Score, Solver, Stop, Unlimited,
    Value, Verdict, build_tree,
};
use plytree::tree::Tree;
use plytree::{Game, Notation};
use rand::SeedableRng;
use rand::rngs::StdRng;

use crate::{line, written};

/// A budget that is spent at every hundredth asking.
fn now_and_then() -> impl FnMut() -> bool {
    let mut asked = 0_u32;
    move || {
        asked += 1;
        asked.is_multiple_of(100)
    }
}

#[test]
fn scores() {
    let rising = [Score::Loss(2_u32), Score::Loss(4), Score::Draw, Score::Win(3_u32), Score::Win(1)];
    assert!(rising.is_sorted_by(|worse, better| worse < better));
    assert!(Verdict::Loss < Verdict::Draw && Verdict::Draw < Verdict::Win);
    let scores = [Score::Loss(2), Score::Draw, Score::Win(1)];
    assert_eq!(scores.map(Score::before_move), [Score::Win(3), Score::Draw, Score::Loss(2)]);
    assert_eq!(scores.map(Score::verdict), [Verdict::Loss, Verdict::Draw, Verdict::Win]);
    assert_eq!(scores.map(Score::plies), [Some(2_u32), None, Some(1)]);
    let at_end = |text| Score::at_end::<Mnk>(&Mnk::tic_tac_toe(), &line::<Mnk>(text).end());
    assert_eq!(["b2", "XXX/OO./...", "XOX/XOO/OXX"].map(at_end), [None, Some(Score::Loss(0)), Some(Score::Draw)]);
}

#[test]
fn values() {
    let values = [Value::Exact(Score::Win(3)), Value::WinWithin(7_u32), Value::LossWithin(8_u32), Value::Unknown];
    assert_eq!(values.map(Value::score), [Some(Score::Win(3)), None, None, None]);
    assert_eq!(values.map(Value::verdict), [Some(Verdict::Win), Some(Verdict::Win), Some(Verdict::Loss), None]);
    assert_eq!(values.map(Value::plies), [Some(3_u32), None, None, None]);
    assert_eq!(values.map(Value::within), [None, Some(7_u32), Some(8), None]);
    let before = [Value::Exact(Score::Loss(4)), Value::LossWithin(8), Value::WinWithin(9), Value::Unknown];
    assert_eq!(values.map(Value::before_move), before);
}

#[test]
fn minimax_visits_every_node() {
    let mut solver: Minimax<Nim> = Minimax::new(Nim::classic());
    assert_eq!(solver.solve(&line::<Nim>("16").end(), &mut Unlimited), Ok(Score::Win(11)));
    assert_eq!(solver.nodes(), 4180_u64);
}

#[test]
fn negamax_pauses_and_keeps_to_its_memory() {
    let game = Mnk::tic_tac_toe();
    let (mut solver, mut budget): (Negamax<Mnk>, _) = (Negamax::new(game), now_and_then());
    assert_eq!(solver.solve(&game.start(), &mut budget), Err(Stop::Budget));
    assert_eq!((0..1000).find_map(|_| solver.solve(&game.start(), &mut budget).ok()), Some(Score::Draw));
    assert_eq!(Negamax::new(game).with_memory(1000_usize).solve(&game.start(), &mut Unlimited), Err(Stop::Memory));
    assert!(!Unlimited.is_spent() && (|| true).is_spent());
}

#[test]
fn an_analysis_values_every_move() {
    let game = Mnk::tic_tac_toe();
    let mut analysis: Analysis<Mnk> = Analysis::new(&game, line::<Mnk>("XXO/OX./O..").end());
    let (solver, budget): (&mut dyn Solver<Mnk>, &mut dyn Budget) = (&mut Negamax::new(game), &mut Unlimited);
    let mut weak = analysis.clone().weak();
    assert_eq!([analysis.run(solver, budget), weak.run(solver, budget)], [Ok(()); 2]);
    let (moves, values): (Vec<_>, Vec<Value>) = analysis.moves().unzip();
    assert_eq!(written(&game, moves), "b1 c1 c2");
    assert_eq!(values, [1, 1, 3].map(|plies| Value::Exact(Score::Win(plies))));
    assert_eq!(analysis.value(), Value::Exact(Score::Win(1)));
    assert_eq!(analysis.best(), game.moves(&line::<Mnk>("XXO/OX./O..").end())[..2].to_vec());
    assert!(weak.moves().all(|(_, value)| value.verdict() == Some(Verdict::Win)));
}

#[test]
fn an_analysis_learns() {
    let (nim, pile) = (Nim::classic(), line::<Nim>("16").end());
    let mut analysis = Analysis::new(&nim, pile.clone());
    assert_eq!((analysis.value(), analysis.best()), (Value::Unknown, Vec::new()));
    analysis.learn(nim.read_move(&pile, "1").unwrap(), Value::LossWithin(10));
    assert_eq!((analysis.value(), written(&nim, analysis.best())), (Value::WinWithin(11), "1-1".to_owned()));
}

#[test]
fn levels_choose_among_their_candidates() {
    let game = Mnk::tic_tac_toe();
    let analysed = |text| {
        let mut analysis = Analysis::new(&game, line::<Mnk>(text).end());
        analysis.run(&mut Negamax::new(game), &mut Unlimited).unwrap();
        analysis
    };
    let (threat, corner, over) = (analysed("OX./.O./..."), analysed("a1"), analysed("XXX/OO./..."));
    assert_eq!(written(&game, Level::Random.candidates::<Mnk>(&game, &threat)), "a1 b1 c1 a2 c2 c3");
    assert_eq!(written(&game, Level::Tactical.candidates(&game, &threat)), "c1");
    let mut rng = StdRng::seed_from_u64(1);
    assert_eq!(written(&game, Level::Perfect.choose::<Mnk>(&game, &corner, &mut rng)), "b2");
    assert_eq!(Level::Random.choose(&game, &over, &mut rng), None);
}

#[test]
fn a_counter_pauses_and_counts_exactly() {
    let game = Mnk::tic_tac_toe();
    let (mut counter, mut budget): (Counter<Mnk>, _) = (Counter::new(game, game.start()), now_and_then());
    assert_eq!(counter.run(&mut budget), Err(Stop::Budget));
    assert_eq!(counter.run(&mut Unlimited as &mut dyn Budget), Ok(()));
    let census: &Census = counter.census();
    let Census { nodes, wins, losses, draws, positions, positions_up_to_symmetry, by_ply, complete, .. } = census;
    let counts = [549_946_u32, 131_184, 77_904, 46_080, 255_168].map(BigUint::from);
    assert_eq!([nodes, wins, losses, draws, &census.games()], counts.each_ref());
    assert_eq!((*positions, *positions_up_to_symmetry, *complete, census.depth()), (5478_u64, 765_u64, true, 9_usize));
    let rows: &Vec<PlyCount> = by_ply;
    assert_eq!((&rows[3].nodes, rows[3].positions), (&BigUint::from(504_u32), 252_u64));
    assert_eq!(Census::default().games(), BigUint::ZERO);
}

#[test]
fn a_counter_keeps_to_its_limits() {
    let game = Mnk::tic_tac_toe();
    let mut shallow = Counter::new(game, game.start()).with_depth(2_usize);
    assert_eq!(shallow.run(&mut Unlimited), Ok(()));
    assert_eq!((&shallow.census().nodes, shallow.census().complete), (&BigUint::from(82_u32), false));
    assert_eq!(Counter::new(game, game.start()).with_memory(1000_usize).run(&mut Unlimited), Err(Stop::Memory));
}

#[test]
fn a_tree_is_built_to_a_depth_or_to_the_end() {
    let (nim, pile) = (Nim::classic(), line::<Nim>("16").end());
    let tree: Tree<Position<Nim>> = build_tree::<Nim>(&nim, pile.clone(), Some(1_usize), 10_usize).unwrap();
    let node = |id| {
        let Position { last_move, state, .. } = &tree[id];
        (last_move.map(|take| take.count), state.piles()[0])
    };
    assert_eq!(tree.walk(tree.root()).map(node).collect::<Vec<_>>(), [(None, 16), (Some(1), 15), (Some(2), 14)]);
    assert_eq!(build_tree(&nim, pile.clone(), None, 5000).map(|tree| tree.node_count()), Ok(4180));
    assert_eq!(build_tree(&nim, pile, None, 100).err(), Some(Stop::Memory));
}
