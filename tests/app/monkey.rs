//! Random input, with searches running: nothing panics and everything stays readable.

use plytree::catalog::Opening;
use plytree::ui::{Action, Chord, Event, Key, Side, point};
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::harness::Harness;

const GAMES: [&str; 11] = [
    "ttt",
    "nim 20",
    "connect4",
    "[[3,12,8],[2,4,6],[14,5,2]]",
    "[A:[1,[2,-inf]],0.5]",
    "connect4 --size 10x8 --line 6",
    "ttt a1 b2",
    "nim 3,4,5",
    "nim 200",
    "ttt --size 4x3",
    "ttt --size 19x19 --line 5",
];

fn act(harness: &mut Harness, rng: &mut StdRng) {
    let anywhere = point(rng.random_range(0.0..harness.size.x), rng.random_range(0.0..harness.size.y));
    let mut regions = if rng.random() { harness.nodes() } else { harness.regions() };
    // Walking the folders would leave the test's own.
    regions.retain(|region| region.action != Action::Browse);
    let target = regions.choose(rng).map_or(point(-1.0, -1.0), |region| region.area.centre());
    match rng.random_range(0..100) {
        0..40 => harness.click_at(target),
        40..46 => harness.tap_at(target),
        46..62 => harness.key(*b"12359abcehijklmnopqrstvwxy+-  ".choose(rng).unwrap() as char),
        62..66 => harness.key(Chord::ctrl(*b"zzysoce".choose(rng).unwrap() as char)),
        66..76 => harness.key(Key::Arrow(*Side::ALL.choose(rng).unwrap())),
        76..81 => harness.key(*[Key::Escape, Key::Escape, Key::PageDown].choose(rng).unwrap()),
        81..86 => [Event::Moved(anywhere), Event::Wheel(rng.random_range(-4.0..4.0))]
            .into_iter()
            .for_each(|event| harness.send(event)),
        86..91 => [Event::Pressed(target), Event::Moved(anywhere), Event::Released(point(-1.0, -1.0))]
            .into_iter()
            .for_each(|event| harness.send(event)),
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

#[test]
fn whatever_is_clicked_everything_stays_readable() {
    for seed in 0..8 {
        let (mut rng, mut harness) = (StdRng::seed_from_u64(seed), Harness::menu(seed));
        harness.paste(GAMES[seed as usize % 5]);
        harness.settles = false;
        for _ in 0..1000 {
            act(&mut harness, &mut rng);
            if let Some(answer) = harness.search() {
                harness.send(answer);
            }
            harness.pass(rng.random_range(0.0..0.3));
            harness.assert_readable();
        }
        for (name, content) in harness.stored().into_iter().filter(|(name, _)| !name.starts_with("Settings")) {
            let opening = Opening::read(&String::from_utf8(content).unwrap(), None);
            assert!(opening.and_then(|opening| opening.preview()).is_ok(), "{name}");
        }
    }
}

#[test]
fn a_window_of_any_size_survives() {
    let (mut rng, mut harness) = (StdRng::seed_from_u64(0), Harness::given("nim 20"));
    harness.settles = false;
    for _ in 0..1500 {
        harness.resize(point(rng.random_range(1.0..400.0), rng.random_range(1.0..400.0)));
        act(&mut harness, &mut rng);
        assert!(harness.frame().regions.iter().all(|region| region.area.x.is_finite() && region.area.y.is_finite()));
    }
}
