//! What is wrong must not pass, what is right must not fail, and no hint may be surer than its evidence.

use super::helpers::{Function, assert_hints, check, field, mistake, try_checking};
use super::student::{Bug, Student};
use crate::check::{CheckError, Submission};

/// The first legal move, and one value.
fn idle(value: i32) -> impl Submission {
    Function(move |question: &str| {
        let legal: Vec<String> = field(question, "legal");
        let mv = legal.first().map_or("null".to_owned(), |mv| format!("\"{mv}\""));
        format!(r#"{{"move":{mv},"value":{value}}}"#)
    })
}

fn hint(arguments: &str, submission: &mut dyn Submission) -> String {
    mistake(arguments, submission).hint.text
}

#[test]
fn a_program_that_does_nothing_fails_at_every_depth_and_gets_no_part_marks() {
    for game in ["ttt", "nim", "connect4 --positions 10", "gomoku --size 6 --positions 3", "ttt --values first"] {
        for depth in 1..=2 {
            let report = check(&format!("{game} --depth {depth}"), &mut idle(0));
            assert!(!report.is_all_right() && report.wrong == report.answered, "{game} {depth}: {report}");
            let text = report.to_string();
            assert!(text.contains("win above draw above loss") && text.contains("Its value is 0"), "{text}");
        }
    }
}

#[test]
fn a_program_that_agrees_with_itself_on_a_wrong_end_fails() {
    for (bug, cause) in [(Bug::WinnerLoses, "the wrong sign"), (Bug::NoDiagonals, "this game is over")] {
        assert!(hint("ttt --depth 2", &mut Student::with(bug)).contains(cause), "{bug:?}");
    }
    let report = check("ttt --depth 1", &mut Student::with(Bug::FullBoardFirst)).to_string();
    assert!(report.contains("Its answer:    value 0\nRight answer:  a value below 0\n"), "{report}");
}

#[test]
fn a_win_may_be_worth_less_for_each_move_from_the_root() {
    for game in ["ttt --depth 1", "ttt --depth 4", "connect4 --depth 3 --positions 40"] {
        let report = check(game, &mut Student::with(Bug::CountsPlies));
        assert!(report.is_all_right(), "{report}");
    }
}

#[test]
fn values_that_pass_over_a_win_in_one_are_no_standard() {
    let report = check("ttt --depth 3", &mut Student::with(Bug::SmallWin));
    assert!(!report.is_all_right() && report.to_string().contains("pass over the win in one"), "{report}");
}

#[test]
fn a_search_that_is_one_move_too_deep_at_every_depth_fails() {
    for game in ["ttt --depth 1", "ttt --depth 3", "connect4 --depth 2 --positions 40"] {
        let hint = hint(game, &mut Student::with(Bug::RootAlwaysSearches));
        assert!(hint.contains("one move too far"), "{game}: {hint}");
    }
}

#[test]
fn an_evaluation_may_see_a_win_in_one_and_name_a_move() {
    let mut right = Student::with(Bug::None);
    let mut sees_wins = Function(|question: &str| {
        let own = right.ask(question).unwrap();
        let ahead = question.replace("\"depth\":0", "\"depth\":1");
        let legal: Vec<String> = field(question, "legal");
        let Some(default) = legal.first().filter(|_| ahead != question) else { return own };
        let ahead = right.ask(&ahead).unwrap();
        let estimate = own.replace("null", &format!("\"{default}\""));
        // The value is left as it is, so that the search agrees with it.
        match ahead.split_once(",\"value\":1000}") {
            Some((winning_move, _)) => format!("{winning_move}{}", &own[own.find(",\"value").unwrap()..]),
            None => estimate,
        }
    });
    let report = check("ttt --depth 2", &mut sees_wins);
    assert!(report.is_all_right(), "{report}");
}

#[test]
fn a_check_that_could_tell_nothing_is_no_pass() {
    for arguments in ["ttt XOX/XOO/OX.", "ttt XOX/XOO/OX. --depth 1"] {
        let error = try_checking(arguments, &mut idle(0)).unwrap_err();
        assert!(matches!(error, CheckError::Inconclusive { .. }), "{arguments}: {error}");
    }
    // Only ends have values, and none is in reach.
    let mut ends_only = Student::with(Bug::None);
    let mut flat = Function(|question: &str| {
        if question.contains("\"legal\":[]") { ends_only.ask(question).unwrap() } else { r#"{"value":0}"#.to_owned() }
    });
    let verdicts =
        (1..10).map(|seed| try_checking(&format!("connect4 --depth 1 --positions 1 --seed {seed}"), &mut flat));
    assert!(verdicts.into_iter().all(|verdict| !verdict.is_ok_and(|report| report.is_all_right())));
}

#[test]
fn a_table_of_bounds_is_caught_by_default_in_any_order_of_moves() {
    let orders: [&[i32]; 4] =
        [&[0, 1, 2, 3, 4, 5, 6], &[3, 2, 4, 1, 5, 0, 6], &[6, 5, 4, 3, 2, 1, 0], &[2, 5, 0, 3, 6, 1, 4]];
    for (seed, (order, gives_values)) in (1..).zip(orders.into_iter().zip([false, true, true, true])) {
        let mut student = Student::with(Bug::TableKeepsBounds);
        student.keeps_table = false;
        student.column_order = order;
        student.gives_values = gives_values;
        let report = check(&format!("connect4 --seed {seed}"), &mut student);
        let is_usual_order = seed < 4;
        assert!(
            !report.is_all_right() && (report.to_string().contains("a bound for a value") || !is_usual_order),
            "{order:?}: {report}"
        );
    }
}

#[test]
fn a_one_sided_evaluation_passes_with_root_and_is_named_without() {
    for arguments in ["ttt --depth 1", "ttt --depth 2", "connect4 --depth 3 --positions 20"] {
        assert!(check(arguments, &mut Student::with(Bug::OneSided)).is_all_right(), "{arguments}");
    }
    let cause = "Its evaluation is one-sided";
    assert_hints(
        &[("ttt --depth 1", Bug::IgnoresRoot, cause), ("connect4 --depth 3 --positions 20", Bug::IgnoresRoot, cause)],
        false,
    );
}

#[test]
fn a_board_that_is_upside_down_is_named() {
    for arguments in ["connect4 --positions 20", "connect4 --depth 2 --positions 20"] {
        assert_hints(&[(arguments, Bug::BottomRowFirst, "the board upside down")], false);
    }
}

#[test]
fn an_empty_line_is_not_taken_for_short_loops() {
    for gives_values in [false, true] {
        let mut student = Student::with(Bug::EmptyLine);
        student.gives_values = gives_values;
        let hint = hint("ttt", &mut student);
        assert!(hint.starts_with("Its test for a winner takes a line of empty cells"), "{hint}");
    }
}

#[test]
fn a_hypothesis_that_only_allows_the_answers_is_a_guess() {
    // It misses a diagonal in a few positions, where a program that sees none would go wrong in hundreds.
    let mut right = Student::with(Bug::None);
    let mut blind = Student::with(Bug::NoDiagonals);
    let mut asked = 0;
    blind.gives_values = false;
    right.gives_values = false;
    let mut program = Function(|question: &str| {
        asked += 1;
        let own = right.ask(question).unwrap();
        let blind = blind.ask(question).unwrap();
        if asked % 20 == 0 { blind } else { own }
    });
    assert!(hint("ttt", &mut program).starts_with("This is a guess"));
    assert!(hint("ttt", &mut blind).starts_with("It does not see a line on either diagonal"));
}

#[test]
fn a_program_that_does_not_search_is_told_of_no_bug_in_its_search() {
    let picks: [fn(usize, usize) -> usize; 3] =
        [|_, _| 0, |count, _| count - 1, |count, asked| (asked.wrapping_mul(2_654_435_761) >> 16) % count];
    for game in ["ttt", "nim", "connect4 --positions 60"] {
        for pick in picks {
            let mut asked = 0;
            let mut program = Function(|question: &str| {
                let legal: Vec<String> = field(question, "legal");
                asked += 1;
                format!(r#"{{"move":"{}"}}"#, legal[pick(legal.len(), asked)])
            });
            let hint = hint(game, &mut program);
            assert!(hint.starts_with("This is a guess") && hint.contains("no move from another"), "{game}: {hint}");
        }
    }
}

#[test]
fn a_program_with_no_table_and_no_cuts_is_not_told_of_bounds() {
    for bug in [Bug::SharedBestMove, Bug::KeepsLastMove] {
        for arguments in ["ttt", "connect4 --positions 60"] {
            let mut student = Student::with(bug);
            student.has_cuts = false;
            let hint = hint(arguments, &mut student);
            assert!(!hint.contains("bound"), "{bug:?}, {arguments}: {hint}");
        }
    }
}

#[test]
fn an_ignored_extra_turn_is_named() {
    // From n stones one takes 1 or 2, and after taking 2 moves again. Whoever takes the last stone wins.
    let mut nodes = vec!["Ann,Bob".to_owned()];
    for stones in (0..12).rev() {
        for (player, other_step) in [(1, 3), (2, 1)] {
            let moves = match stones {
                0 => "l".to_owned(),
                1 => format!(",one,{other_step}"),
                _ => format!(",one,{other_step},two,4"),
            };
            nodes.push(format!("{stones}-{player},,{player}{moves}"));
        }
    }
    fn negamax(stones: i32, depth: i32) -> i32 {
        match (stones, depth) {
            (0, _) => -100,
            (_, 0) => stones % 3,
            _ => (1..=stones.min(2)).map(|taken| -negamax(stones - taken, depth - 1)).max().unwrap(),
        }
    }
    let mut program = Function(|question: &str| {
        let stones = field::<String>(question, "board").split('-').next().unwrap().parse().unwrap();
        let depth = field::<Option<i32>>(question, "depth").unwrap_or(99);
        format!(r#"{{"value":{}}}"#, negamax(stones, depth))
    });
    for depth in ["", " --depth 3"] {
        let hint = hint(&format!("#game=graph&graph={}&v=1{depth}", nodes.join("/")), &mut program);
        assert!(hint.starts_with("It ignores an extra turn"), "{hint}");
    }
}
