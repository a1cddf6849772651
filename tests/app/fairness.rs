//! Students of several kinds, on a class's sheets of every search: care must pay, and guessing must not.

use plytree::Options;
use plytree::tree::NodeId;
use plytree_core::tree::numbers::{Number, NumberTree};
use plytree_formats::roster::Roster;
use plytree_teach::class::Plan;
use plytree_teach::quiz::{Answers, Grade, NodeBlank, Origin, Quiz};
use plytree_teach::{Method, Problem};
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

const SEARCHES: [&str; 12] = [
    "",
    "convention=cs188-project fail=hard",
    "bounds=entry order=right-to-left root=min",
    "sort=best ask=values,cuts,bounds,best",
    "ask=values",
    "range=0,30",
    "algorithm=negamax",
    "algorithm=minimax",
    "algorithm=expectiminimax",
    "algorithm=maxn",
    "algorithm=deepening",
    "algorithm=mcts",
];

struct Sheet {
    tree: NumberTree,
    method: Method,
    quiz: Quiz,
}

fn quiz_on(tree: &NumberTree, method: Method) -> Quiz {
    Quiz::new(&Problem::of_tree(tree).unwrap().search_tree(method), method)
}

fn sheets(search: &str, depth: u32, branching: u32) -> Vec<Sheet> {
    let fields = search.split_whitespace().map(|field| field.split_once('=').unwrap());
    let search = fields.fold(Options::new(), |options, (name, value)| options.with(name, value));
    let method = Method::of_options(&search).unwrap();
    let plan = Plan { depth, branching, seed: 24, method, has_chance: false };
    let sheet = |sheet: plytree_teach::class::Sheet| Sheet {
        tree: NumberTree::parse(&sheet.link().start).unwrap(),
        method,
        quiz: sheet.quiz(),
    };
    plan.sheets(&Roster::numbered(30, 0).unwrap().names).unwrap().into_iter().map(sheet).collect()
}

fn nodes(quiz: &Quiz) -> Vec<NodeId> {
    let tree = quiz.worksheet().tree;
    tree.walk(tree.root()).collect()
}

/// What the teacher's answer sheet shows, as a student would type it.
fn worked(quiz: &Quiz) -> Answers {
    let (shown, mut answers) = (quiz.answer_sheet().tree, Answers::default());
    for id in nodes(quiz) {
        let figure = &shown[id];
        let notes = figure.notes.iter().filter_map(|note| note.split_once(" = ")).map(|(_, number)| number);
        let mut texts = [figure.value.as_str()].into_iter().chain(notes);
        let skipped = usize::from(!quiz.asks.values);
        for (blank, text) in quiz.blanks(id).into_iter().zip(texts.by_ref().skip(skipped)) {
            quiz.fill(id, blank, &text.replace('≈', ""), &mut answers).unwrap();
        }
        if quiz.should_cut(id) {
            quiz.toggle_cut(id, &mut answers);
        }
    }
    if let Some((_, best)) = quiz.answer_sheet().caption.split_once("Best move: branch ") {
        quiz.fill(shown.root(), plytree_teach::quiz::Blank::Best, &best[..1], &mut answers).unwrap();
    }
    answers
}

fn everywhere(quiz: &Quiz, mut text: impl FnMut() -> String) -> Answers {
    let mut answers = Answers::default();
    for NodeBlank { node: id, blank } in quiz.all_blanks(&Answers::default()) {
        // It is no move's name.
        _ = quiz.fill(id, blank, &text(), &mut answers);
    }
    answers
}

fn share(grade: &Grade) -> f64 {
    assert!(grade.followed <= grade.right && grade.right <= grade.asked);
    grade.right as f64 / grade.asked as f64
}

fn mean(sheets: &[Sheet], mut student: impl FnMut(&Sheet) -> Answers) -> f64 {
    sheets.iter().map(|sheet| share(&sheet.quiz.grade(&student(sheet)))).sum::<f64>() / sheets.len() as f64
}

/// Works the sheet rightly, but for one leaf that matters: to the player above it, it might as well not be there.
fn overlooking(sheet: &Sheet, rng: &mut StdRng) -> Answers {
    let right = worked(&sheet.quiz);
    let paths: Vec<Vec<usize>> = nodes(&sheet.quiz).into_iter().map(|id| sheet.quiz.path(id).to_vec()).collect();
    let leaves: Vec<&Vec<usize>> =
        paths.iter().filter(|path| sheet.tree.at(path).unwrap().children().is_empty()).collect();
    let without = |path: &&Vec<usize>| {
        let choosers = (0..path.len()).filter(|&length| !sheet.tree.at(&path[..length]).unwrap().is_chance()).count();
        let is_max = (choosers % 2 == 1) == (sheet.method.root == plytree_teach::Agent::Max);
        let mut tree = sheet.tree.clone();
        let (lowest, highest) =
            sheet.method.range.map_or((Number::NEG_INFINITY, Number::INFINITY), |range| (range.lowest, range.highest));
        tree.set(path, if is_max { lowest } else { highest });
        tree.change_attributes(path, |marks| marks.values.fill(0.into()));
        worked(&quiz_on(&tree, sheet.method))
    };
    leaves.sample(rng, leaves.len()).map(without).find(|answers| *answers != right).unwrap()
}

#[test]
fn faultless_work_gets_full_marks_and_an_empty_sheet_none() {
    for search in SEARCHES {
        let sheets = sheets(search, 3, 3);
        assert_eq!(mean(&sheets, |sheet| worked(&sheet.quiz)), 1.0, "{search}");
        assert_eq!(mean(&sheets, |_| Answers::default()), 0.0, "{search}");
    }
}

#[test]
fn one_overlooked_leaf_costs_about_one_mark() {
    let mut rng = StdRng::seed_from_u64(1);
    // Monte Carlo's sheet asks nothing of the leaves, and an order by value would itself change with one.
    let searches = SEARCHES.into_iter().filter(|search| !search.contains("mcts") && !search.contains("sort"));
    for (search, depth, branching) in searches.map(|search| (search, 3, 3)).chain([("", 4, 2), ("", 4, 3)]) {
        let sheets = sheets(search, depth, branching);
        let grades: Vec<Grade> = sheets.iter().map(|sheet| sheet.quiz.grade(&overlooking(sheet, &mut rng))).collect();
        let mean = grades.iter().map(share).sum::<f64>() / grades.len() as f64;
        let least = grades.iter().map(share).fold(1.0, f64::min);
        println!("overlooked {search:?} {depth}x{branching}: mean {mean:.3}, least {least:.3}");
        assert!(mean >= 0.88 && least >= 0.7, "{search}: {mean} {least}");
        for grade in &grades {
            let new = grade.mistakes.iter().filter(|mistake| mistake.origin == Origin::New).count();
            assert!(
                new <= 1 || search == "ask=values",
                "{search}: {:?}",
                grade.mistakes.iter().map(|it| (it.origin, &it.why)).collect::<Vec<_>>()
            );
        }
    }
}

#[test]
fn one_number_everywhere_or_numbers_at_random_earn_little() {
    let mut rng = StdRng::seed_from_u64(1);
    for (search, depth, branching) in
        SEARCHES.map(|search| (search, 3, 3)).into_iter().chain([("", 4, 2), ("", 2, 3), ("algorithm=minimax", 4, 2)])
    {
        let sheets = sheets(search, depth, branching);
        let values = if search.contains("maxn") { 3 } else { 1 };
        let numbers = (0..=30).map(|number| number.to_string()).chain(["inf".to_owned(), "-inf".to_owned()]);
        let constant =
            |number: String| mean(&sheets, |sheet| everywhere(&sheet.quiz, || vec![number.as_str(); values].join(",")));
        let best = numbers.map(constant).fold(0.0, f64::max);
        let random = mean(&sheets, |sheet| everywhere(&sheet.quiz, || rng.random_range(1..=30).to_string()));
        println!("guess {search:?} {depth}x{branching}: best number {best:.3}, random {random:.3}");
        assert!(best < 0.3 && random < 0.15, "{search}: {best} {random}");
    }
}

#[test]
fn a_wild_first_value_does_not_earn_the_search_that_it_spares() {
    let marks = mean(&sheets("", 3, 3), |sheet| {
        let wild = "1.1v99_1.1a99_1.1binf_1.2v99_1.2a99_1.2b99_1.3v99_1.3a99_1.3b99_1v99_1a-inf_1b99";
        let spared = "1.2.2x_1.2.3x_1.3.2x_1.3.3x_2.2x_2.3x_3.2x_3.3x_v99_a99_binf";
        assert!(sheet.quiz.asks.cuts);
        Answers::parse(&format!("{wild}_{spared}")).unwrap()
    });
    assert!(marks < 0.4, "{marks}");
}

#[test]
fn cutting_blindly_earns_little_and_an_overlooked_leaf_still_costs_little() {
    let mut rng = StdRng::seed_from_u64(1);
    for search in ["ask=cuts", "ask=cuts algorithm=deepening", "ask=cuts range=0,30"] {
        for (depth, branching) in [(3, 3), (4, 2), (4, 3)] {
            let sheets = sheets(search, depth, branching);
            let cutting = |is_cut: &dyn Fn(&[usize]) -> bool| {
                mean(&sheets, |Sheet { quiz, .. }| {
                    let mut answers = Answers::default();
                    nodes(quiz)
                        .into_iter()
                        .filter(|&id| is_cut(quiz.path(id)))
                        .for_each(|id| quiz.toggle_cut(id, &mut answers));
                    answers
                })
            };
            let (all, leaves) = (cutting(&|_| true), cutting(&|path| path.len() == depth as usize));
            let later = cutting(&|path| path.last() > Some(&0));
            println!("cuts {search:?} {depth}x{branching}: all {all:.3}, leaves {leaves:.3}, later {later:.3}");
            assert!(all <= 0.25 && leaves <= 0.25 && later <= 0.3, "{search} {depth}: {all} {leaves} {later}");
        }
    }
    let careful = mean(&sheets("ask=cuts", 4, 3), |sheet| overlooking(sheet, &mut rng));
    println!("cuts, overlooked: {careful:.3}");
    assert!(careful >= 0.88, "{careful}");
}
