//! Random input, with searches running: nothing panics, everything stays readable, and every value is its position's own.

use plytree::boards::{Board, BoardAction};
use plytree::games::{Connect4, Mnk, Nim};
use plytree::record::Save;
use plytree::scenes::{Command, Openable};
use plytree::search::{Negamax, Solver, Unlimited};
use plytree::ui::{Chord, Event, Key, Role, Side, point};
use plytree::{Game, Line, Setup};
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::harness::Harness;

const GAMES: [&str; 33] = [
    crate::own_game::HEXAPAWN,
    crate::own_game::TWICE,
    "[A:chance:[0.5:[2,4],0.5:[10,12]],go->B=3:chance:[1/3:[6,1],2/3:max:[12,9]]]",
    "[[(1,2,6),(4,2,3)],[(6,1,2),[(7,4,1)]]]",
    "#game=tree&algorithm=deepening&start=[=2:[=3:[2,3],4],=6:[=8:[7,9],6]]&step=9&v=2",
    "#game=tictactoe&algorithm=mcts&moves=b2&step=30&v=1",
    "ttt",
    "nim 20",
    "connect4",
    "gomoku",
    "[[3,12,8],[2,4,6],[14,5,2]]",
    "[A:[1,[2,-inf]],0.5]",
    "connect4 --size 10x8 --line 6",
    "ttt a1 b2",
    "nim 3,4,5",
    "othello d3c3b3b2f5a3a1c1",
    "othello --size 4",
    "XXXXX---X-OOOOOOXXXOXXXXXXOXXOXXXOXXOXXOXXXOOXOOXXOOOOOO-OOOOOOO O",
    "kalah --pits 3 --seeds 3 1",
    "kalah --pits 8 --seeds 12",
    "nim 200",
    "ttt --size 4x3",
    "ttt --size 19x19 --line 5",
    "gomoku h8 d8 h7 h6 h9 h10 i8 f10",
    "(;SZ[26:6]RU[Standard];B[cc](;W[dd];B[cd])(;W[zf]))",
    "nim 1000,999,3,4,500,6,70,800,9,10,11,12",
    "nim 30,40,50 --take 1,3,4",
    "nim 1,3,5,7 --misere",
    "connect4 --size 4x4 --line 3",
    // These need an assumption.
    "[[1,-1,0],[0,1,0],[0,0,-1]]",
    "connect4 --size 4x4\n0000\n0000\n0000\n0120",
    "['A', ['B', 3, 5], ['C', 2, 9]]",
    "['A', ['B', 3, 5, 8, 1, 7, 4, 6], ['C', 2, 9, 4, 6, 3, 8, 5], ['D', 7, 1, 5, 9, 2, 6, 4]]",
];

fn act(harness: &mut Harness, rng: &mut StdRng) {
    let anywhere = point(rng.random_range(0.0..harness.size.x), rng.random_range(0.0..harness.size.y));
    let mut regions = if rng.random() { harness.nodes() } else { harness.regions() };
    // Walking the folders would leave the test's own.
    regions.retain(|region| !region.action.is(Command::Browse));
    let target = regions.choose(rng).map_or(point(-1.0, -1.0), |region| region.area.centre());
    match rng.random_range(0..100) {
        0..40 => harness.click_at(target),
        40..46 => harness.tap_at(target),
        46..62 => harness.key(*b"123459abcdeghijklmnopqrstvwxy+-,.[]>  ".choose(rng).unwrap() as char),
        62..66 => harness.key(Chord::ctrl(*b"zzysoce".choose(rng).unwrap() as char)),
        66..76 => harness.key(Key::Arrow(*Side::ALL.choose(rng).unwrap())),
        76..81 => harness.key(*[Key::Escape, Key::Escape, Key::PageDown].choose(rng).unwrap()),
        81..86 => {
            for event in [Event::Moved(anywhere), Event::Wheel(rng.random_range(-4.0..4.0))] {
                harness.send(event);
            }
        }
        86..91 => {
            for event in [Event::Pressed(target), Event::Moved(anywhere), Event::Released(point(-1.0, -1.0))] {
                harness.send(event);
            }
        }
        91..94 => harness.send(if rng.random() { Event::PointerLeft } else { Event::PointerEntered }),
        94..96 => harness.send(Event::Pasted((*GAMES.choose(rng).unwrap()).to_owned())),
        _ => harness.resize(
            *[
                point(360.0, 640.0),
                point(640.0, 360.0),
                point(rng.random_range(640.0..1600.0), rng.random_range(400.0..1000.0)),
            ]
            .choose(rng)
            .unwrap(),
        ),
    }
}

/// Checks the value on each move of the board against the plain search. Returns how many it checked.
fn check_values<G: Board + Setup>(harness: &mut Harness, is_small: fn(&Line<G>) -> bool) -> usize {
    let place = harness.app.place();
    let Some(line) = Line::<G>::from_link(&place.link).ok().filter(|line| !place.is_covered && is_small(line)) else {
        return 0;
    };
    let game = &line.game;
    let state = line.end();
    let mut checked = 0;
    let mut solver = Negamax::new(game.clone());
    for region in harness.regions().into_iter().filter(|region| region.role == Role::Move) {
        let (Some(BoardAction::Spot(spot)), Some((_, value))) = (region.action.get(), region.label.split_once(", "))
        else {
            continue;
        };
        let score = solver.solve(&game.play(&state, game.pick(&state, spot).unwrap()), &mut Unlimited).unwrap();
        let is_right = match score.plies() {
            None => value.ends_with("Draw"),
            Some(0) => [" now", " won", " lost"].iter().any(|ending| value.ends_with(ending)),
            Some(plies) => value.ends_with(&format!(" in {plies}")),
        };
        assert!(is_right || value == "Unknown" || value.contains('≤'), "{}: {value} in {line}", region.label);
        checked += 1;
    }
    checked
}

/// A thousand steps for each seed.
fn run_wild(seeds: impl Iterator<Item = u64>) {
    let mut checked = 0;
    let mut readings = 0;
    for seed in seeds {
        let mut rng = StdRng::seed_from_u64(seed);
        let mut harness = Harness::menu(seed);
        harness.paste(GAMES[seed as usize % 6]);
        harness.settles = false;
        let mut last_link = String::new();
        for step in 0..1000 {
            act(&mut harness, &mut rng);
            if let Some(answer) = harness.search() {
                harness.answer(answer);
            }
            harness.pass(rng.random_range(0.0..0.3));
            harness.assert_readable();
            readings += usize::from(harness.is_asking());
            // A link is read by replaying its moves, so only a legal game passes.
            let link = harness.app.place().link;
            if link != last_link && !link.is_empty() {
                assert_eq!(
                    Openable::linked(&link).and_then(|opening| opening.preview()).err(),
                    None,
                    "seed {seed}, step {step}"
                );
            }
            last_link = link;
            checked += check_values::<Mnk>(&mut harness, |line| line.game.moves(&line.end()).len() <= 9)
                + check_values::<Nim>(&mut harness, |line| line.end().piles().iter().sum::<u16>() <= 20)
                + check_values::<Connect4>(&mut harness, |line| {
                    line.game.columns() == 4 && line.game.rows() <= 4 && line.moves.len() > 4
                });
        }
        for (name, content) in harness.stored().into_iter().filter(|(name, _)| !name.starts_with("Settings")) {
            let opening = Save::from_json(&String::from_utf8(content).unwrap()).and_then(|save| Openable::saved(&save));
            assert!(opening.and_then(|opening| opening.preview()).is_ok(), "{name}");
        }
    }
    assert!(checked > 100 && readings > 10, "{checked} values, {readings} steps in a reading");
}

#[test]
fn whatever_is_clicked_everything_stays_readable_and_right() {
    run_wild(0..6);
}

#[test]
#[ignore = "takes minutes"]
fn a_hundred_thousand_steps() {
    std::thread::scope(|scope| {
        [0, 1]
            .map(|first| scope.spawn(move || run_wild((100 + first..200).step_by(2))))
            .map(|half| half.join().unwrap())
    });
}

#[test]
fn a_window_of_any_size_survives() {
    let mut rng = StdRng::seed_from_u64(0);
    let mut harness = Harness::given("nim 20");
    harness.settles = false;
    for _ in 0..1500 {
        harness.resize(point(rng.random_range(1.0..400.0), rng.random_range(1.0..400.0)));
        act(&mut harness, &mut rng);
        assert!(harness.frame().regions.iter().all(|region| region.area.x.is_finite() && region.area.y.is_finite()));
    }
}
