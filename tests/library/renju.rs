//! Renju: its forbidden points against a plain reading of the rules, and every search against the plain one.

use plytree::games::gomoku::{Engine, Proof};
use plytree::games::mnk::{Cell, Grid, MnkSolver};
use plytree::games::{Gomoku, Mnk};
use plytree::record::{Record, Save};
use plytree::search::{Estimator, Grade, Negamax, Score, Solver, Unlimited, Value, Verdict};
use plytree::{Game, Line, Notation, Options, Outcome, Player};
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::gomoku::{assert_agrees, nodes};
use crate::read;

type Point = (i32, i32);
const DIRECTIONS: [Point; 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

/// The federation's definitions, followed word by word by trying stones.
#[derive(Clone)]
struct Plain {
    black: Vec<Point>,
    empty: Vec<Point>,
}

impl Plain {
    fn of(rules: &Mnk, grid: &Grid) -> Plain {
        let marked = |mark| rules.cells().filter(move |&cell| rules.mark(grid, cell) == mark).map(point).collect();
        Plain { black: marked(Some(Player::First)), empty: marked(None) }
    }

    fn with(&self, stone: Point) -> Plain {
        let empty = self.empty.iter().copied().filter(|&other| other != stone).collect();
        Plain { black: [&self.black[..], &[stone]].concat(), empty }
    }

    /// The unbroken row through a stone, in order.
    fn row(&self, (x, y): Point, (across, up): Point) -> Vec<Point> {
        let at = |steps: i32| (x + steps * across, y + steps * up);
        let back = (1..).take_while(|&steps| self.black.contains(&at(-steps))).count() as i32;
        (-back..).map(at).take_while(|stone| self.black.contains(stone)).collect()
    }

    fn free_in_line(&self, (x, y): Point, (across, up): Point) -> Vec<Point> {
        (-4..=4).map(|steps| (x + steps * across, y + steps * up)).filter(|free| self.empty.contains(free)).collect()
    }

    /// For each way to a five through a stone, the four stones that are there already.
    fn ways_to_five(&self, stone: Point, direction: Point) -> Vec<Vec<Point>> {
        let four = |added: Point| {
            let row = Some(self.with(added).row(stone, direction)).filter(|row| row.len() == 5)?;
            Some(row.into_iter().filter(|&other| other != added).collect())
        };
        self.free_in_line(stone, direction).into_iter().filter_map(four).collect()
    }

    fn is_five(&self, stone: Point) -> bool {
        DIRECTIONS.iter().any(|&direction| self.row(stone, direction).len() == 5)
    }

    /// With `is_strict` false, a three counts whatever its four would be.
    fn foul(&self, stone: Point, is_strict: bool) -> Option<&'static str> {
        let board = self.with(stone);
        let fours = |direction: Point| {
            let mut fours = board.ways_to_five(stone, direction);
            fours.dedup();
            fours.len()
        };
        let is_three = |&&direction: &&Point| {
            board.free_in_line(stone, direction).into_iter().any(|added| {
                let next = board.with(added);
                let row = next.row(stone, direction);
                let is_straight_four =
                    row.len() == 4 && row.contains(&added) && next.ways_to_five(stone, direction).len() == 2;
                is_straight_four && (!is_strict || (!next.is_five(added) && board.foul(added, true).is_none()))
            })
        };
        if board.is_five(stone) {
            None
        } else if DIRECTIONS.iter().any(|&direction| board.row(stone, direction).len() > 5) {
            Some("an overline")
        } else if DIRECTIONS.into_iter().map(fours).sum::<usize>() > 1 {
            Some("a double four")
        } else {
            (DIRECTIONS.iter().filter(is_three).count() > 1).then_some("a double three")
        }
    }
}

fn point(cell: Cell) -> Point {
    (cell.column.into(), cell.row.into())
}

fn rules(size: &str) -> Mnk {
    read::<Gomoku>(&format!("--renju --size {size}")).0.rules()
}

/// What a stone of X's would make, as the refusal names it.
fn foul(rules: &Mnk, grid: &Grid, cell: Cell) -> Option<String> {
    let refusal = rules.read_move(grid, &cell.to_string()).err()?.to_string();
    Some(refusal.split_once("forbidden to X: it makes ")?.1.to_owned())
}

/// The unfinished positions of seeded games that nobody tries to win. X keeps within `reach` of the centre for as long
/// as it can. In every other game O mostly stays away, so that forbidden points are many.
fn positions(rules: Mnk, reach: u8, games: u64) -> Vec<Grid> {
    let distance = |cell: &Cell| cell.column.abs_diff(rules.columns() / 2).max(cell.row.abs_diff(rules.rows() / 2));
    let mut all = Vec::new();
    for seed in 0..games {
        let (mut rng, mut grid) = (StdRng::seed_from_u64(seed), rules.start());
        while rules.outcome(&grid).is_none() {
            all.push(grid.clone());
            let (mover, mut moves) = (rules.to_move(&grid), rules.moves(&grid));
            let [wins, blocks] = [mover, mover.other()].map(|player| rules.threats(&grid, player));
            moves.retain(|cell| !wins.contains(cell));
            let is_central = mover == Player::First || seed % 2 == 1 || rng.random_bool(0.35);
            let wishes: [&dyn Fn(&Cell) -> bool; 3] =
                [&|cell| blocks.contains(cell), &|cell| (distance(cell) <= reach) == is_central, &|_| true];
            let wished = wishes.map(|wish| moves.iter().copied().filter(wish).collect::<Vec<Cell>>());
            let Some(&cell) = wished.iter().find_map(|cells| cells.choose(&mut rng)) else { break };
            grid = rules.play(&grid, cell);
        }
    }
    all
}

/// X's stones and O's, with X to move. O gets more along the edge, until the numbers are level.
fn position(x: &str, o: &str) -> (Mnk, Grid) {
    let (rules, spare) = (rules("15"), "a1 c1 e1 g1 i1 k1 m1 o1 a15 c15 e15 g15 i15 k15");
    let o: Vec<&str> = o.split_whitespace().chain(spare.split(' ')).take(x.split(' ').count()).collect();
    let mark = |cell: Cell| match cell.to_string() {
        name if x.split(' ').any(|stone| stone == name) => Some(Player::First),
        name => o.contains(&&*name).then_some(Player::Second),
    };
    (rules, rules.grid(&rules.cells().map(mark).collect::<Vec<_>>(), None).unwrap())
}

const H8: Cell = Cell { column: 7, row: 7 };

#[test]
fn each_kind_of_point_is_judged_by_the_federation_s_rules() {
    for (x, o, wanted) in [
        ("f8 g8 h9 h10", "", Some("a double three")),
        ("e8 g8 h10 h11", "", Some("a double three")),
        ("f8 g8 h9 h10", "e8", None),
        // No room for a straight four, and none whose ends both make just five.
        ("f8 g8 h9 h10", "d8 j8", None),
        ("f8 g8 h9 h10 c8 k8", "", None),
        ("e8 f8 g8 h9 h10", "d8", None),
        ("e8 f8 g8 h9 h10 i9 j10", "d8", Some("a double three")),
        ("e8 f8 g8 h9 h10 h11", "d8 h12", Some("a double four")),
        ("e8 g8 i8 k8", "", Some("a double four")),
        ("e8 f8 i8 k8 l8", "", Some("a double four")),
        ("d8 e8 f8 j8 k8 l8", "", Some("a double four")),
        ("e8 f8 g8 i8 j8", "", Some("an overline")),
        // A five beats any foul.
        ("e8 f8 g8 i8 j8 h9 h10 h11 h12", "h13", None),
        // The row's one straight four, at g8, would be a double four, and then a double three.
        ("f8 i8 h9 h10 g5 g6 g7", "g4", None),
        ("f8 i8 h9 h10 g6 g7 f9 e10", "", None),
        // It would be a five as well.
        ("f8 i8 h9 h10 g4 g5 g6 g7", "g3", None),
    ] {
        let (rules, grid) = position(x, o);
        assert_eq!(foul(&rules, &grid, H8).as_deref(), wanted, "{x}");
        assert_eq!(Plain::of(&rules, &grid).foul(point(H8), true), wanted, "{x}");
        assert_eq!(rules.moves(&grid).contains(&H8), wanted.is_none(), "{x}");
    }
}

#[test]
fn the_forbidden_points_are_those_of_a_plain_reading_of_the_rules() {
    let (rules, mut seen) = (rules("11x10"), std::collections::BTreeMap::new());
    for grid in positions(rules, 3, 50).iter().filter(|grid| rules.stones(grid).count() < 60).step_by(2) {
        let (plain, moves) = (Plain::of(&rules, grid), rules.moves(grid));
        for cell in rules.cells().filter(|&cell| rules.to_move(grid) == Player::First && rules.is_empty(grid, cell)) {
            let wanted = plain.foul(point(cell), true);
            assert_eq!(foul(&rules, grid, cell).as_deref(), wanted, "{cell} in\n{}", rules.diagram(grid));
            assert_eq!(moves.contains(&cell), wanted.is_none());
            let is_false = wanted.is_none() && plain.foul(point(cell), false).is_some();
            *seen.entry(if is_false { Some("false threes") } else { wanted }).or_insert(0) += 1;
        }
    }
    assert!(seen.len() == 5 && seen.values().all(|&count| count > 10), "{seen:?}");
}

#[test]
fn only_o_wins_by_a_longer_line_and_no_game_has_one_of_x_s() {
    let (game, grid) = read::<Gomoku>("--renju a1 d8 c1 e8 e1 f8 g1 h8 i1 i8 k1 g8");
    assert_eq!(game.outcome(&grid), Some(Outcome::Win(Player::Second)));
    let refusal = |text: &str| Line::<Gomoku>::read(&Options::new(), text).unwrap_err().to_string();
    assert!(refusal("--renju d8a1e8c1f8e1h8g1i8i1g8").contains("move 11: g8 is forbidden to X: it makes an overline"));
    assert!(refusal("--renju --size 6x3 XXXXXX/OOO.../OO....").contains("X has an overline"));
    assert!(refusal("--renju --exact").contains("leave out --exact"));
    assert!(refusal("--renju --line 4").contains("five in a row"));
}

#[test]
fn with_every_point_forbidden_the_game_is_drawn() {
    let (game, grid) = read::<Gomoku>("--renju --size 6x3 XXX.XX/OOXOOO/OX.OOX o");
    let last = game.read_move(&grid, "c1").unwrap();
    let end = game.play(&grid, last);
    assert!(game.outcome(&end) == Some(Outcome::Draw) && game.moves(&end).is_empty());
    assert!(game.last_moves(&grid).contains(&last));
}

#[test]
fn the_exhaustive_solver_agrees_with_plain_negamax() {
    let (mut changed, mut wins) = (0, [0; 2]);
    for size in ["6x5", "6x6", "7x7", "8x8", "10x3"] {
        let (rules, free) = (rules(size), read::<Gomoku>(&format!("--size {size}")).0.rules());
        let mut solvers = [4096, 1 << 22].map(|bytes| MnkSolver::new(rules).with_memory(bytes));
        let (mut plain, mut plain_free) = (Negamax::new(rules), MnkSolver::new(free));
        for grid in
            positions(rules, 2, 80).iter().filter(|grid| rules.cells().count() - rules.stones(grid).count() <= 8)
        {
            let score = plain.solve(grid, &mut Unlimited).unwrap();
            for solver in &mut solvers {
                assert_agrees(solver.solve_weakly(grid, &mut Unlimited).unwrap(), score, &rules.diagram(grid));
                assert_eq!(solver.solve(grid, &mut Unlimited), Ok(score), "{}", rules.diagram(grid));
            }
            changed += usize::from(plain_free.solve(grid, &mut Unlimited) != Ok(score));
            wins[rules.to_move(grid).index()] += usize::from(score.verdict() == Verdict::Win && score != Score::Win(1));
        }
    }
    assert!(changed > 50 && wins.iter().all(|&count| count > 2), "{changed} {wins:?}");
}

#[test]
fn on_small_boards_every_claim_agrees_with_exhaustive_search() {
    // On these boards the solver uses no threats.
    let mut claims = 0;
    for size in ["6x5", "10x3"] {
        let rules = rules(size);
        let (mut engine, mut solver) = (Engine::new(rules, 1 << 20).unwrap(), MnkSolver::new(rules));
        for grid in positions(rules, 2, 300).iter().filter(|grid| rules.moves(grid).len() <= 14) {
            let Ok(Some(proof)) = engine.prove(grid, &mut nodes(2000)) else { continue };
            assert_agrees(proof.value(), solver.solve(grid, &mut Unlimited).unwrap(), &rules.diagram(grid));
            claims += usize::from(proof.value().plies() != Some(1));
        }
    }
    assert!(claims > 100, "{claims}");
}

/// Whether somewhere in it X faces a four and may not block it.
fn has_forbidden_block(rules: &Mnk, grid: &Grid, proof: &Proof) -> bool {
    let is_forbidden = |block: &Cell| rules.to_move(grid) == Player::First && !rules.moves(grid).contains(block);
    let is_below =
        |cell: Cell| proof.after(cell).is_some_and(|rest| has_forbidden_block(rules, &rules.play(grid, cell), &rest));
    rules.threats(grid, Player::Second).iter().any(is_forbidden) || proof.moves().into_iter().any(is_below)
}

/// Whether the player to move wins in three, by trying everything.
fn wins_in_three(rules: &Mnk, grid: &Grid) -> bool {
    let mover = rules.to_move(grid);
    let is_lost = |next: Grid| {
        let loses = |reply: Cell| {
            let after = rules.play(&next, reply);
            rules.outcome(&after).is_none() && !rules.threats(&after, mover).is_empty()
        };
        !rules.threats(&next, mover).is_empty()
            && rules.outcome(&next).is_none()
            && rules.moves(&next).into_iter().all(loses)
    };
    rules.moves(grid).into_iter().any(|cell| is_lost(rules.play(grid, cell)))
}

#[test]
fn every_proof_survives_every_legal_reply() {
    let (mut long_proofs, mut forbidden_blocks) = ([0; 2], 0);
    for (size, reach, games) in [("7x7", 2, 30), ("11x10", 3, 12)] {
        let rules = rules(size);
        let mut engine = Engine::new(rules, 1 << 20).unwrap();
        for grid in positions(rules, reach, games).iter().filter(|grid| rules.stones(grid).count() < 50) {
            let Ok(Some(proof)) = engine.prove(grid, &mut nodes(600)) else { continue };
            assert!(proof.holds(&rules, grid), "{}", rules.diagram(grid));
            let is_won = proof.value().verdict() == Some(Verdict::Win);
            let is_long = proof.value().plies().or(proof.value().within()) > Some(3);
            assert!(!(is_won && is_long && wins_in_three(&rules, grid)), "{}", rules.diagram(grid));
            long_proofs[(rules.to_move(grid).index() + usize::from(!is_won)) % 2] += usize::from(is_long);
            forbidden_blocks += usize::from(has_forbidden_block(&rules, grid, &proof));
        }
    }
    assert!(long_proofs.iter().all(|&count| count > 20) && forbidden_blocks > 10, "{long_proofs:?} {forbidden_blocks}");
}

#[test]
fn o_wins_by_a_four_whose_block_is_forbidden() {
    let moves = "f8 d4 g8 e5 h9 f6 h10 a15 c3";
    let proof = |flags: &str| {
        let (game, grid) = read::<Gomoku>(&format!("{flags} {moves}"));
        Engine::new(game.rules(), 1 << 20).unwrap().prove(&grid, &mut nodes(2000)).ok().flatten()
    };
    let found = proof("--renju").unwrap();
    assert_eq!((found.value(), found.moves()[0].to_string()), (Value::Exact(Score::Win(3)), "g7".to_owned()));
    assert!(proof("").is_none_or(|free| free.value().verdict() != Some(Verdict::Win)));
}

#[test]
fn the_checker_refuses_a_proof_that_plays_a_forbidden_point() {
    let (game, grid) = read::<Gomoku>("h8 a1 i8 o1 j9 a15 j10 o15");
    let proof = Engine::new(game.rules(), 1 << 20).unwrap().prove(&grid, &mut Unlimited).unwrap().unwrap();
    assert!(proof.holds(&game.rules(), &grid) && !proof.holds(&rules("15"), &grid));
}

#[test]
fn no_player_and_no_list_of_moves_has_a_forbidden_point() {
    let (rules, mut rng, mut tempted) = (rules("11"), StdRng::seed_from_u64(1), 0);
    let mut solver = MnkSolver::new(rules).with_memory(4 << 20);
    for (grid, level) in positions(rules, 3, 6).iter().zip((1..=7).cycle()) {
        let moves = rules.moves(grid);
        if moves.len() + rules.stones(grid).count() < 121 {
            let mut chosen = solver.likely_moves(grid);
            chosen.extend(Grade::new(level).unwrap().choose(&mut solver, grid, &mut rng));
            _ = solver.think(grid, &mut nodes(500));
            chosen.extend(solver.think(grid, &mut || true).ok().flatten().or_else(|| solver.guess(grid, &moves)));
            assert!(chosen.iter().all(|cell| moves.contains(cell)), "{}", rules.diagram(grid));
            tempted += 1;
        }
    }
    assert!(tempted > 30, "{tempted}");
}

#[test]
fn saves_links_and_sgf_keep_the_rule() {
    const STORED: &str = include_str!("../data/save-v1-renju.json");
    let save = Save::from_json(STORED).unwrap();
    let record: Record<Gomoku> = save.to_record().unwrap();
    assert_eq!(Save::of(&record).to_json(), STORED);
    assert_eq!(record.line().to_link(), "#game=gomoku&renju=true&moves=f8,d4,g8,e5,h9,f6,h10,a15&v=1");
    let sgf = save.to_sgf().unwrap();
    let again: Record<Gomoku> = Save::from_sgf(&sgf, &Options::new()).unwrap().to_record().unwrap();
    for line in [again.line(), Line::from_link(&record.line().to_link()).unwrap()] {
        assert!(sgf.contains("RU[Renju]") && line == record.line() && !line.game.moves(&line.end()).contains(&H8));
    }
    let forbidden = STORED.replace("\"a15\"", "\"a15\",\"h8\"");
    let refusal = Save::from_json(&forbidden).and_then(|save| save.to_record::<Gomoku>()).unwrap_err();
    assert!(refusal.to_string().contains("move 9: h8 is forbidden"), "{refusal}");
}
