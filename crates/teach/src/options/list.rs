//! Every option of a search.

use plytree_core::Options;
use plytree_core::tree::numbers::Number;
use plytree_core::words::{grouped, plural};

use super::{Choice, Control, Scope, SearchOption, Typed, Values, is_same_word};
use crate::steppers::{ALPHA_BETA, DEEPENING, EXPECTIMINIMAX, MINIMAX, MONTE_CARLO, NEGAMAX};
use crate::{Agent, Algorithm, Asks, Comparison, LeafRange, Method, Question, Sort};

/// In the order in which they are read and written. A preset comes before the options that it sets.
pub static ALL: &[&SearchOption] = &[
    &ALGORITHM,
    &SORT,
    &ORDER,
    &ROOT,
    &CONVENTION,
    &STRICT,
    &FAIL,
    &UPDATE,
    &RANGE,
    &DEPTH,
    &EVALUATION,
    &FOLD,
    &ITERATIONS,
    &UCT,
    &EXPLORATION,
    &SEED,
    &COMPARE,
    &ASK,
    &BOUNDS,
];

const MOST_ITERATIONS: u32 = 1_000_000;

static WITH_ALPHA_AND_BETA: &[&Algorithm] = &[&ALPHA_BETA, &DEEPENING];
static WITH_A_DEPTH: &[&Algorithm] = &[&ALPHA_BETA, &NEGAMAX, &MINIMAX, &EXPECTIMINIMAX, &DEEPENING];

pub static ALGORITHM: SearchOption = SearchOption {
    name: "algorithm",
    help: "[default: alphabeta, and with chance nodes expectiminimax]",
    scope: Scope::Search,
    values: Values::Algorithms,
    algorithms: None,
    control: Control::Group { caption: "Algorithm", key: Some('a') },
    in_title: |method| Some(method.algorithm.name.to_owned()),
};

pub static SORT: SearchOption = SearchOption {
    name: "sort",
    help: "Try the best or the worst child first [default: given]",
    scope: Scope::Search,
    values: Values::OneOf(&[
        Choice { word: "given", label: "Order as given", choose: |method| method.sort = Sort::Given },
        Choice { word: "best", label: "Best first", choose: |method| method.sort = Sort::Best },
        Choice { word: "worst", label: "Worst first", choose: |method| method.sort = Sort::Worst },
    ]),
    algorithms: Some(&[&ALPHA_BETA, &NEGAMAX, &MINIMAX, &EXPECTIMINIMAX]),
    control: Control::Group { caption: "Order of the children", key: Some('o') },
    in_title: |method| match method.sort {
        Sort::Given => None,
        Sort::Best => Some("best first".to_owned()),
        Sort::Worst => Some("worst first".to_owned()),
    },
};

pub static ORDER: SearchOption = SearchOption {
    name: "order",
    help: "[default: left-to-right]",
    scope: Scope::Search,
    values: Values::OneOf(&[
        Choice { word: "left-to-right", label: "Left to right", choose: |method| method.is_right_to_left = false },
        Choice { word: "right-to-left", label: "Right to left", choose: |method| method.is_right_to_left = true },
    ]),
    algorithms: None,
    control: Control::Group { caption: "Direction", key: Some('l') },
    in_title: |method| method.is_right_to_left.then(|| "right to left".to_owned()),
};

pub static ROOT: SearchOption = SearchOption {
    name: "root",
    help: "Who moves at the root [default: max]",
    scope: Scope::Search,
    values: Values::OneOf(&[
        Choice { word: "max", label: "MAX at the root", choose: |method| method.root = Agent::Max },
        Choice { word: "min", label: "MIN at the root", choose: |method| method.root = Agent::Min },
    ]),
    algorithms: Some(&[&ALPHA_BETA, &NEGAMAX, &MINIMAX, &EXPECTIMINIMAX, &DEEPENING, &MONTE_CARLO]),
    control: Control::Group { caption: "Who begins", key: Some('r') },
    in_title: |method| (method.root == Agent::Min).then(|| "MIN at the root".to_owned()),
};

pub static CONVENTION: SearchOption = SearchOption {
    name: "convention",
    help: "A textbook's alpha-beta [default: aima4]",
    scope: Scope::Search,
    values: Values::Presets(&[
        Choice { word: "aima4", label: "Russell & Norvig, 4th", choose: update_then_test },
        Choice { word: "aima3", label: "Russell & Norvig, 3rd", choose: test_then_update },
        Choice { word: "cs188", label: "CS188 lectures", choose: test_then_update },
        Choice { word: "cs188-project", label: "CS188 project", choose: test_strictly_then_update },
    ]),
    algorithms: Some(WITH_ALPHA_AND_BETA),
    control: Control::Group { caption: "Convention", key: None },
    in_title: |_| None,
};

fn update_then_test(method: &mut Method) {
    method.is_fail_hard = false;
    method.is_strict = false;
    method.tests_first = false;
}

fn test_then_update(method: &mut Method) {
    update_then_test(method);
    method.tests_first = true;
}

fn test_strictly_then_update(method: &mut Method) {
    test_then_update(method);
    method.is_strict = true;
}

pub static STRICT: SearchOption = SearchOption {
    name: "strict",
    help: "Cut only when α > β",
    scope: Scope::Search,
    values: Values::Switch {
        field: |method| &mut method.is_strict,
        off_label: "Cut if α ≥ β",
        on_label: "Cut if α > β",
    },
    algorithms: Some(WITH_ALPHA_AND_BETA),
    control: Control::Under(&CONVENTION),
    in_title: |method| method.is_strict.then(|| "cut if α > β".to_owned()),
};

pub static FAIL: SearchOption = SearchOption {
    name: "fail",
    help: "With hard, a node returns nothing beyond the α and β that it was given [default: soft]",
    scope: Scope::Search,
    values: Values::OneOf(&[
        Choice { word: "soft", label: "Fail-soft", choose: |method| method.is_fail_hard = false },
        Choice { word: "hard", label: "Fail-hard", choose: |method| method.is_fail_hard = true },
    ]),
    algorithms: Some(WITH_ALPHA_AND_BETA),
    control: Control::Under(&CONVENTION),
    in_title: |method| method.is_fail_hard.then(|| "fail-hard".to_owned()),
};

pub static UPDATE: SearchOption = SearchOption {
    name: "update",
    help: "Whether α and β are updated before or after the test for a cut [default: before]",
    scope: Scope::Search,
    values: Values::OneOf(&[
        Choice { word: "before", label: "Update, then test", choose: |method| method.tests_first = false },
        Choice { word: "after", label: "Test, then update", choose: |method| method.tests_first = true },
    ]),
    algorithms: Some(WITH_ALPHA_AND_BETA),
    control: Control::Under(&CONVENTION),
    in_title: |method| method.tests_first.then(|| "test before update".to_owned()),
};

pub static RANGE: SearchOption = SearchOption {
    name: "range",
    help: "The limits of the leaves, with which alpha-beta cuts below chance nodes too",
    scope: Scope::Search,
    values: Values::Typed(Typed {
        placeholder: "LO,HI",
        expected: "the lowest and the highest that a leaf can be, such as 0,10",
        read: |method, text| {
            if text.is_empty() {
                return Some(Method { range: None, ..method });
            }
            let (lowest, highest) = text.split_once([',', ';', ' '])?;
            let range = LeafRange { lowest: read_finite(lowest)?, highest: read_finite(highest)? };
            (range.lowest < range.highest).then_some(Method { range: Some(range), ..method })
        },
        write: |method| method.range.map(|range| format!("{},{}", range.lowest.plain(), range.highest.plain())),
        label: Some(|method, _| match method.range {
            Some(LeafRange { lowest, highest }) => format!("From {lowest} to {highest}"),
            None => "Any range".to_owned(),
        }),
    }),
    algorithms: Some(WITH_ALPHA_AND_BETA),
    control: Control::Group { caption: "Range of the leaves", key: Some('g') },
    in_title: |method| method.range.map(|range| format!("leaves from {} to {}", range.lowest, range.highest)),
};

fn read_finite(text: &str) -> Option<Number> {
    Number::read(text).ok().filter(|number| number.is_finite())
}

pub static DEPTH: SearchOption = SearchOption {
    name: "depth",
    help: "How many moves down, to an estimate [default: all of a tree, and in a game what has about 100 leaves]",
    scope: Scope::OneSearch,
    values: Values::Typed(Typed {
        placeholder: "N|all",
        expected: "a number of moves, or all",
        read: |method, text| {
            let depth = if text.eq_ignore_ascii_case("all") { Method::TO_THE_END } else { text.parse().ok()? };
            Some(Method { depth: Some(depth), ..method })
        },
        write: |method| match method.depth? {
            Method::TO_THE_END => Some("all".to_owned()),
            depth => Some(depth.to_string()),
        },
        label: None,
    }),
    algorithms: Some(WITH_A_DEPTH),
    control: Control::Group { caption: "Depth", key: None },
    in_title: |method| method.depth_limit().map(|depth| format!("to depth {depth}")),
};

pub static EVALUATION: SearchOption = SearchOption {
    name: "evaluation",
    help: "In a game: open-lines, threats or wins-only; in Nim wins-only, odd-stones or nim-sum [default: the first]",
    scope: Scope::Game,
    values: Values::Evaluations,
    algorithms: Some(WITH_A_DEPTH),
    control: Control::Group { caption: "Evaluation", key: Some('v') },
    in_title: |_| None,
};

pub static FOLD: SearchOption = SearchOption {
    name: "fold",
    help: "In a game: of moves that lead to mirror images, try one",
    scope: Scope::Game,
    values: Values::Switch { field: |method| &mut method.folds, off_label: "Fold mirrors", on_label: "Fold mirrors" },
    algorithms: None,
    control: Control::Group { caption: "Mirror images", key: Some('m') },
    in_title: |method| method.folds.then(|| "mirror images folded".to_owned()),
};

pub static ITERATIONS: SearchOption = SearchOption {
    name: "iterations",
    help: "For mcts: how many random games [default: 100, and on a sheet 20]",
    scope: Scope::Search,
    values: Values::Typed(Typed {
        placeholder: "N",
        expected: "a whole number from 1 to 1,000,000",
        read: |method, text| {
            let iterations = text.replace(',', "").parse().ok()?;
            (1..=MOST_ITERATIONS).contains(&iterations).then_some(Method { iterations, ..method })
        },
        write: |method| Some(method.iterations.to_string()),
        label: Some(|method, _| plural(grouped(method.iterations), "iteration")),
    }),
    algorithms: Some(&[&MONTE_CARLO]),
    control: Control::Group { caption: "Random games", key: Some('j') },
    in_title: |method| Some(plural(method.iterations, "iteration")),
};

pub static UCT: SearchOption = SearchOption {
    name: "uct",
    help: "For mcts: wins over visits, from 0 to 1 as in textbooks, or the mean result [default: mean, and on a sheet wins]",
    scope: Scope::Search,
    values: Values::OneOf(&[
        Choice { word: "wins", label: "Wins, 0 to 1", choose: |method| method.counts_wins = true },
        Choice { word: "mean", label: "Mean result", choose: |method| method.counts_wins = false },
    ]),
    algorithms: Some(&[&MONTE_CARLO]),
    control: Control::Under(&EXPLORATION),
    in_title: |method| method.counts_wins.then(|| "wins over visits".to_owned()),
};

/// A sheet that is made now has UCT as textbooks do, constant and all, unless `given` says otherwise.
pub fn for_new_sheet(given: Options) -> Options {
    let is_sampling = given.get(ALGORITHM.name).is_some_and(|name| is_same_word(name, MONTE_CARLO.option_value));
    if !is_sampling || given.get(UCT.name).is_some_and(|name| !is_same_word(name, "wins")) {
        return given;
    }
    let exploration = given.get(EXPLORATION.name).unwrap_or("1.4").to_owned();
    // UCT evens out the sums, so after many games one number would do for them all.
    let iterations = given.get(ITERATIONS.name).unwrap_or("20").to_owned();
    given.with(UCT.name, "wins").with(EXPLORATION.name, exploration).with(ITERATIONS.name, iterations)
}

pub static EXPLORATION: SearchOption = SearchOption {
    name: "exploration",
    help: "For mcts: the constant of UCT [default: 1.4 for results from -1 to 1, and in proportion; on a sheet 1.4]",
    scope: Scope::Search,
    values: Values::Typed(Typed {
        placeholder: "C",
        expected: "a number from 0, such as 1.4",
        read: |method, text| {
            if text.is_empty() {
                return Some(Method { exploration: None, ..method });
            }
            let exploration = read_finite(text)?;
            (exploration >= Number::ZERO).then_some(Method { exploration: Some(exploration), ..method })
        },
        write: |method| method.exploration.map(Number::plain),
        label: Some(|method, problem| format!("C = {}", method.exploration_for(&problem.search_tree(method)))),
    }),
    algorithms: Some(&[&MONTE_CARLO]),
    control: Control::Group { caption: "UCT", key: Some('k') },
    in_title: |method| method.exploration.map(|exploration| format!("C = {exploration}")),
};

pub static SEED: SearchOption = SearchOption {
    name: "seed",
    help: "For mcts [default: 1]",
    scope: Scope::OneSearch,
    values: Values::Typed(Typed {
        placeholder: "S",
        expected: "a whole number from 0",
        read: |method, text| Some(Method { seed: text.parse().ok()?, ..method }),
        write: |method| Some(method.seed.to_string()),
        label: Some(|method, _| format!("Seed {}", method.seed)),
    }),
    algorithms: Some(&[&MONTE_CARLO]),
    control: Control::Group { caption: "Chance", key: Some('s') },
    in_title: |method| Some(format!("seed {}", method.seed)),
};

pub static COMPARE: SearchOption = SearchOption {
    name: "compare",
    help: "Mark a program's value, and the leaves that it read, in the picture of a tree",
    scope: Scope::Tree,
    values: Values::Typed(Typed {
        placeholder: "VALUE/LEAVES",
        expected: "a value and the numbers of leaves up to 64, such as 3/1,2,4",
        read: |method, text| Some(Method { comparison: Some(Comparison::read(text)?), ..method }),
        write: |method| method.comparison.map(|comparison| comparison.to_string()),
        label: None,
    }),
    algorithms: Some(&[&ALPHA_BETA, &MINIMAX, &EXPECTIMINIMAX]),
    control: Control::None,
    in_title: |_| None,
};

pub static ASK: SearchOption = SearchOption {
    name: "ask",
    help: "Some of values, cuts, bounds and best, with commas [default: values,cuts,bounds]",
    scope: Scope::Quiz,
    values: Values::Typed(Typed {
        placeholder: "LIST",
        expected: "some of values, cuts, bounds and best, with commas",
        read: |method, text| {
            let mut asks = Asks::default();
            for word in text.split(',') {
                asks = asks.with(Question::named(word.trim())?, true);
            }
            Some(Method { asks, ..method })
        },
        write: |method| {
            let asked = Question::ALL.into_iter().filter(|&question| method.asks.has(question));
            Some(asked.map(Question::word).collect::<Vec<&str>>().join(","))
        },
        label: None,
    }),
    algorithms: None,
    control: Control::Group { caption: "What to ask", key: None },
    in_title: |_| None,
};

pub static BOUNDS: SearchOption = SearchOption {
    name: "bounds",
    help: "Whether α and β are asked for as a node is entered or as it returns [default: return]",
    scope: Scope::Quiz,
    values: Values::OneOf(&[
        Choice { word: "return", label: "α, β on return", choose: |method| method.asks_on_entry = false },
        Choice { word: "entry", label: "α, β on entry", choose: |method| method.asks_on_entry = true },
    ]),
    algorithms: Some(WITH_ALPHA_AND_BETA),
    control: Control::Under(&ASK),
    in_title: |_| None,
};

/// Links are read in a crate below this one, which must tell a search's fields from a game's rules.
#[test]
fn links_reserve_the_name_of_every_option() {
    let mut names: Vec<&str> = ALL.iter().map(|option| option.name).collect();
    names.sort_unstable();
    assert_eq!(names, plytree_formats::link::SEARCH_FIELDS);
}
