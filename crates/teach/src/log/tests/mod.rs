mod reading;
mod searches;

use plytree_formats::log::{ImportedLog, SearchLog};
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use searches::{Bug, Driver, Fail, Game, Labels, Scout, Style, Table};

use super::{JudgedLog, MistakeKind, Pruning};
use crate::{Event, Keep, Problem, Trace};

fn judged_as(text: &str, pruning: Pruning) -> JudgedLog {
    JudgedLog::new(ImportedLog::read(text).unwrap().log, pruning)
}

fn judged(text: &str) -> JudgedLog {
    judged_as(text, Pruning::AsLogged)
}

fn replay(judged: JudgedLog) -> Trace {
    let problem = Problem::of_log(judged);
    Trace::new(&problem.search_tree(problem.usual()), problem.usual(), Keep::CurrentLine)
}

fn right_style(seed: u64) -> Style {
    let rng = &mut StdRng::seed_from_u64(seed);
    let mut style = Style {
        is_negamax: rng.random(),
        min_begins: rng.random(),
        is_strict: rng.random(),
        fail: *[Fail::Soft, Fail::Hard, Fail::ReturnsAlpha].choose(rng).unwrap(),
        scout: *[Scout::None, Scout::Whole, Scout::FromValue, Scout::Reinefeld].choose(rng).unwrap(),
        table: *[Table::None, Table::Hits, Table::NarrowsAfterLogging, Table::NarrowsBeforeLogging]
            .choose(rng)
            .unwrap(),
        driver: *[Driver::Once, Driver::Once, Driver::Aspiration, Driver::Mtdf].choose(rng).unwrap(),
        labels: *[Labels::Moves, Labels::Positions, Labels::None, Labels::Counter].choose(rng).unwrap(),
        lacks_moves: rng.random_bool(0.2),
        lacks_windows: rng.random_bool(0.1),
        mixes_ties: false,
        bug: Bug::None,
    };
    // Reinefeld's shortcut holds only for true values, and a log with no windows cannot show their edges.
    if style.scout == Scout::Reinefeld {
        style.table = Table::None;
    }
    if style.scout == Scout::Reinefeld || (style.lacks_windows && seed.is_multiple_of(2)) {
        style.fail = Fail::Soft;
    } else if style.lacks_windows {
        style = Style { scout: Scout::None, table: Table::None, driver: Driver::Once, ..style };
    }
    // With a new label and the same window, a second search looks like the next move.
    if style.labels == Labels::Counter && style.table == Table::NarrowsBeforeLogging {
        style.scout = Scout::None;
    }
    style
}

#[test]
fn a_right_search_in_any_convention_has_no_wrong_step() {
    for seed in 0..20_000 {
        let game = Game::seeded(seed);
        let style = right_style(seed);
        let search = style.search(&game);
        assert_eq!(search.value, game.negamax(0), "the test's own search, {seed}: {style:?}");
        let judged = judged(&search.text());
        assert!(judged.first().is_none(), "{seed}: {style:?}\n{}\n{}", search.text(), judged.text());
    }
}

#[test]
fn the_players_may_differ_on_ties() {
    for seed in 0..3000u64 {
        let game = Game::seeded(seed);
        let style = Style { mixes_ties: true, is_strict: seed % 3 > 0, min_begins: seed % 2 == 0, ..Style::default() };
        let search = style.search(&game);
        assert_eq!(search.value, game.negamax(0), "the test's own search, {seed}");
        assert!(judged(&search.text()).first().is_none(), "{seed}: {}", judged(&search.text()).text());
    }
}

const PLANTED: [(Bug, &[MistakeKind], &str); 11] = {
    use MistakeKind::{MissedCut, WrongCut, WrongValue, WrongWindow};
    [
        (Bug::NoCuts, &[MissedCut], "missing or reversed"),
        (Bug::NotPassedDown, &[WrongWindow], "window is not passed down"),
        (Bug::BetaNeverUpdated, &[WrongWindow], "not updated"),
        (Bug::Swapped, &[WrongWindow], "swapped"),
        (Bug::NotNegated, &[WrongWindow], "negated"),
        (Bug::ReversedTest, &[WrongCut], "reversed"),
        (Bug::BestStartsAtZero, &[WrongValue, WrongWindow, WrongCut], "at 0"),
        (Bug::AlphaStartsAtZero, &[WrongWindow], "at 0"),
        (Bug::BoundAsBestMove, &[WrongValue], "bound for a value"),
        (Bug::NoSecondSearch, &[WrongWindow], "second search"),
        (Bug::ReturnsLast, &[WrongValue], "last value"),
    ]
};

fn with_bug(bug: Bug, seed: u64) -> Style {
    let is_negamax = bug == Bug::NotNegated || (seed.is_multiple_of(2) && bug != Bug::BetaNeverUpdated);
    let scout = if bug == Bug::NoSecondSearch { Scout::Whole } else { Scout::None };
    Style { is_negamax, scout, bug, ..Style::default() }
}

#[test]
fn each_planted_bug_is_named() {
    for (bug, kinds, hint) in PLANTED {
        let mut found = 0;
        for seed in 0..60 {
            let values: Vec<f64> =
                (0..400).map(|node| StdRng::seed_from_u64(seed * 400 + node).random_range(-9..9).into()).collect();
            let game = Game::uniform(4, 4, |node| values[node]);
            let judged = judged(&with_bug(bug, seed).search(&game).text());
            let Some(first) = judged.first() else { continue };
            assert!(kinds.contains(&first.kind), "{bug:?}, {seed}: {}", judged.text());
            found += usize::from(first.hint.contains(hint));
        }
        // A tie at the root is rare.
        assert!(found >= if bug == Bug::BoundAsBestMove { 5 } else { 40 }, "{bug:?}: {found}");
    }
}

#[test]
fn a_log_that_passes_has_the_true_value() {
    let mut wrong_values = 0;
    for seed in 0..12_000 {
        let game = Game::seeded(seed);
        let (bug, ..) = PLANTED[seed as usize / 2 % PLANTED.len()];
        let search = with_bug(bug, seed).search(&game);
        if search.value != game.negamax(0) {
            wrong_values += 1;
            let judged = judged(&search.text());
            // Where every leaf that it read is worth the same, a win looks like any other value.
            let has_excuse = judged.findings.gaps.cuts_at_a_win > 0;
            assert!(judged.first().is_some() || has_excuse, "{seed}, {bug:?}\n{}", search.text());
        }
    }
    assert!(wrong_values > 1000, "{wrong_values}");
}

#[test]
fn a_changed_value_is_blamed_on_its_own_node() {
    for seed in 0..300 {
        let game = Game::seeded(seed);
        let mut lines = Style { is_negamax: seed % 2 == 0, ..Style::default() }.search(&game).lines;
        let inner_returns: Vec<usize> = (1..lines.len()).filter(|&line| lines[line].contains("\"move\"")).collect();
        let changed = inner_returns[seed as usize % inner_returns.len()];
        lines[changed] = r#"{"return":0.5}"#.to_owned();
        let judged = judged(&lines.join("\n"));
        let first = judged.first().unwrap();
        let entered = lines[..changed].iter().filter(|line| line.contains("enter")).count();
        assert_eq!((first.kind, judged.log.below(first.call).end), (MistakeKind::WrongValue, entered), "{seed}");
        assert_eq!(judged.log.calls()[first.call].value, 0.5);
    }
}

#[test]
fn the_replay_says_the_wrong_step_at_its_node() {
    for seed in 0..600 {
        let (bug, ..) = PLANTED[seed as usize % PLANTED.len()];
        let driver = if seed % 3 == 0 { Driver::Aspiration } else { Driver::Once };
        let judged = judged(&Style { driver, ..with_bug(bug, seed) }.search(&Game::seeded(seed)).text());
        assert_eq!(SearchLog::unpack(&judged.log.packed()).unwrap().packed(), judged.log.packed());
        let leaves = judged.effort.leaves;
        let first = judged.first().cloned();
        let start = replay(judged);
        assert_eq!(start.clone().at(Trace::END).leaves_read(), leaves);
        let Some(first) = first else { continue };
        let trace = start.at(first.step);
        assert!(trace.sentence().contains(&first.text), "{seed}");
        assert_eq!(trace.event() == Some(Event::Cut), first.kind == MistakeKind::WrongCut, "{seed}");
        let diagram = trace.drawing().diagram;
        let marked = diagram.top_down().into_iter().filter(|&id| diagram.tree[id].faults[0].is_some());
        assert_eq!(marked.count(), 1, "{seed}");
    }
}

/// Knuth and Moore (1975): the best order reads b^⌈d/2⌉ + b^⌊d/2⌋ − 1 leaves.
#[test]
fn the_estimates_are_exact_for_a_uniform_tree() {
    for (depth, branching, best) in [(2, 3, 5), (3, 4, 19), (4, 5, 49), (5, 3, 35)] {
        let game = Game::uniform(depth, branching, |node| (node * 7919 % 101) as f64);
        for scout in [Scout::None, Scout::Whole] {
            let effort = judged(&Style { scout, ..Style::default() }.search(&game).text()).effort;
            assert_eq!((effort.minimax, effort.best_order), (Some((branching as u64).pow(depth)), Some(best)));
            assert!(effort.is_estimated);
        }
    }
}

#[test]
fn the_algorithm_says_which_cuts_are_wanted() {
    let game = Game::uniform(3, 3, |node| (node * 31 % 17) as f64);
    let kind = |bug, lacks_windows, pruning| {
        let text = Style { bug, lacks_windows, ..Style::default() }.search(&game).text();
        judged_as(&text, pruning).first().map(|first| first.kind)
    };
    assert_eq!(kind(Bug::NoCuts, false, Pruning::None), None);
    assert_eq!(kind(Bug::None, false, Pruning::None), Some(MistakeKind::WrongCut));
    assert_eq!(kind(Bug::NoCuts, true, Pruning::AsLogged), None);
    assert_eq!(kind(Bug::NoCuts, true, Pruning::AlphaBeta), Some(MistakeKind::MissedCut));
    assert_eq!(kind(Bug::ReversedTest, true, Pruning::AlphaBeta), Some(MistakeKind::WrongCut));
    assert_eq!(kind(Bug::None, true, Pruning::AlphaBeta), None);
}

#[test]
fn the_report_says_what_could_not_be_judged() {
    let game = Game::uniform(3, 3, |node| node as f64);
    let gaps = |style: Style| judged(&style.search(&game).text()).not_judged().concat();
    assert_eq!(gaps(Style::default()), "");
    assert!(gaps(Style { lacks_moves: true, ..Style::default() }).contains("a wrong cut could not be judged"));
    assert!(gaps(Style { lacks_windows: true, ..Style::default() }).contains("windows and cuts could not be judged"));
    assert!(judged(r#"{"enter":1,"return":2}"#).not_judged().concat().contains("nothing could be judged"));
}

#[test]
fn a_chance_node_is_held_to_its_average() {
    let kind = |probabilities: [&str; 2], outcome: &str, value: f64| {
        let [low, high] = probabilities;
        let text = format!(
            r#"{{"enter":"root","player":"chance","alpha":2,"beta":9,"moves":2}}
               {{"enter":"a","player":"min"{low}{outcome}}} {{"enter":"w","return":12}}
               {{"enter":"x","return":1}} {{"return":1}}
               {{"enter":"b"{high},"return":9}}
               {{"return":{value}}}"#
        );
        judged(&text).first().map(|first| first.kind)
    };
    let weighed = [r#","probability":0.25"#, r#","probability":0.75"#];
    assert_eq!(kind(weighed, "", 7.0), None);
    assert_eq!(kind(weighed, "", 5.0), Some(MistakeKind::WrongValue));
    for (share, value) in [("1", 10.0), ("0.25", 2.5)] {
        let both = format!(r#","probability":{share}"#);
        assert_eq!(kind([&both, &both], "", value), Some(MistakeKind::WrongValue));
    }
    assert_eq!(kind(["", ""], "", 5.0), None);
    assert_eq!(kind(["", ""], "", 0.5), Some(MistakeKind::WrongValue));
    assert_eq!(kind(weighed, r#","alpha":2,"beta":9,"moves":3"#, 7.0), None, "nothing in the log is lower than its 1");
}

#[test]
fn a_cut_at_a_win_and_an_unchecked_node_are_taken_on_trust() {
    let log = |root: &str, leaf: i32| {
        let rest = format!(r#"{{"enter":"a","return":0}} {{"enter":"b","return":{leaf}}} {{"return":{leaf}}}"#);
        judged(&format!(r#"{{"enter":"root","player":"max","alpha":"-inf","beta":"inf","moves":3{root}}} {rest}"#))
    };
    assert!(log("", 1).first().is_none() && log("", 1).not_judged().concat().contains("1 cut at a win"));
    assert_eq!(log("", 5).first().map(|first| first.kind), Some(MistakeKind::WrongCut));
    assert!(log(r#","unchecked":true"#, 5).first().is_none());

    let among = |estimate: i32| {
        let leaves = format!(r#"{{"enter":"a","return":{estimate}}} {{"enter":"b","return":1000}}"#);
        judged(&format!(
            r#"{{"enter":"","player":"max","alpha":"-inf","beta":"inf","moves":3}} {leaves} {{"return":1000}}"#
        ))
    };
    assert!(among(40).first().is_none() && among(700).first().is_some() && among(990).first().is_some());
}

#[test]
fn more_moves_than_were_counted_are_said() {
    let log = r#"{"Enter":"root","Alpha":-9,"Beta":9,"Moves":1} {"enter":"a","alpha":-9,"beta":9,"return":0}
        {"Enter":"b","alpha":-9,"beta":0,"Return":4} {"return":0}"#;
    assert!(judged(log).not_judged().concat().contains("below the moves searched in 1 node"));
}

#[test]
fn a_move_that_is_searched_again_is_no_second_move() {
    let log = r#"{"enter":"root","alpha":-9,"beta":9} {"enter":"a","alpha":-9,"beta":9,"return":0}
        {"enter":"b","alpha":-1,"beta":0,"return":-4} {"enter":"b","alpha":-9,"beta":0,"return":-4} {"return":4,"cut":false}"#;
    assert!(judged(log).first().is_none());
}

#[test]
fn a_bound_does_not_go_into_an_average() {
    let log = r#"{"enter":"root","player":"chance","alpha":2,"beta":9,"moves":2}
        {"enter":"a","player":"min","alpha":2,"beta":9,"moves":2} {"enter":"x","return":1} {"return":1}
        {"enter":"b","player":"max"} {"enter":"y","return":0} {"enter":"z","return":9} {"return":9} {"return":5}"#;
    assert_eq!(judged(log).first().map(|first| first.kind), Some(MistakeKind::WrongWindow));
}

#[test]
fn a_root_with_no_window_may_give_each_move_the_whole_one() {
    let log = |chosen: &str| {
        let moves = r#"{"enter":"a","alpha":-9,"beta":9,"return":-3} {"enter":"b","alpha":-9,"beta":9,"return":-2}"#;
        format!(r#"{{"enter":"root"}} {moves} {{"return":3,"move":"{chosen}","cut":false}}"#)
    };
    assert!(judged(&log("a")).first().is_none() && judged(&log("a")).not_judged().concat().contains("loses cuts"));
    assert!(judged(&log("b")).first().unwrap().text.starts_with("The root chooses b"));
    assert_eq!(judged_as(&log("a"), Pruning::AlphaBeta).first().unwrap().kind, MistakeKind::WrongWindow);
}

#[test]
fn a_root_may_keep_alpha_just_below_its_best() {
    let hint = |alpha: i32| {
        let log = format!(
            r#"{{"enter":"root","player":"max","alpha":-9,"beta":9}} {{"enter":"a","alpha":-9,"beta":9,"return":3}}
               {{"enter":"b","alpha":{alpha},"beta":9,"return":3}} {{"return":3}}"#
        );
        judged(&log).first().map(|first| first.hint.clone())
    };
    assert_eq!(hint(2), None);
    assert!(hint(1).is_some() && hint(9).unwrap().starts_with("α is made from β"));
}
