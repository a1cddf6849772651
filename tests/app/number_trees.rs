//! The strict spelling of a tree of numbers.

use plytree_core::tree::numbers::{Kind, Number, NumberTree};
use plytree_formats::trees;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

/// A tree as someone might type it, with every name in quotes.
fn typed_tree() -> impl Strategy<Value = String> {
    let name = || {
        let quote = |name: String| format!("\"{}\":", name.replace('\\', "\\\\").replace('"', "\\\""));
        prop_oneof![Just(String::new()), r#"[ab1é ,:"\\\[\]#-]{0,5}"#.prop_map(quote), r"\PC{40}".prop_map(quote)]
    };
    let number = r"-?(inf|[1-9][0-9]{0,6}(\.[0-9]{1,8})?(e-?[0-9]{1,2})?|0)";
    let leaf = (name(), number).prop_map(|(name, number)| name + &number);
    let branch = move |child| {
        (name(), prop::collection::vec(child, 1..4))
            .prop_map(|(name, children)| format!("{name}[{}]", children.join(" ")))
    };
    leaf.prop_recursive(4, 30, 3, branch).prop_map(|tree| format!("[{tree}]"))
}

proptest! {
    #![proptest_config(Config { cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_marks_are_written_so_that_both_readers_get_them_back(
        texts in prop::collection::vec(r#"max|Chance|1|1e3|inf|p|[a1=>: "%/.-]{0,4}"#, 6),
        kinds in prop::collection::vec(0usize..4, 3),
        has_numbers in prop::collection::vec(any::<bool>(), 2),
    ) {
        let mut tree = NumberTree::parse("[[[1,-2],3],1/3]").unwrap();
        for ((path, texts), kind) in [&[][..], &[0], &[0, 0]].into_iter().zip(texts.chunks(2)).zip(kinds) {
            tree.set_kind(path, Kind::ALL.get(kind).copied());
            tree.change_attributes(path, |marks| marks.estimate = has_numbers[0].then_some((-4).into()));
            tree.change_attributes(&[path, &[0]].concat(), |marks| (marks.name, marks.label) = (texts[0].clone(), texts[1].clone()));
            if has_numbers[1] && tree.at(path).unwrap().is_chance() {
                tree.set_probability(&[path, &[0]].concat(), Number::read("1/7").unwrap());
            }
        }
        let text = tree.to_string();
        prop_assert_eq!(NumberTree::parse(&text), Ok(tree.clone()), "{}", text);
        // On a chance node's branch, a label such as `1%` is refused as a probability that has gone wrong.
        let read = crate::tree_dialects::read(&text).map(|source| source.tree);
        let is_like_a_share = texts.iter().any(|text| text.contains('1') && text.contains(['%', '.', '/']));
        prop_assume!(!(is_like_a_share && read.as_ref().is_err_and(|error| error.contains("probability"))));
        prop_assert_eq!(read, Ok(tree), "{}", text);
    }

    #[test]
    fn what_is_written_is_parsed_back(typed in typed_tree()) {
        let tree = trees::read_stored(&typed, 1).unwrap();
        prop_assert_eq!(NumberTree::parse(&tree.to_string()), Ok(tree));
    }

    #[test]
    fn no_other_spelling_is_parsed(typed in typed_tree(), at: prop::sample::Index, stray in r#"[ 0e.+,:"\\\[\]-]?"#) {
        let mut chars: Vec<char> = trees::read_stored(&typed, 1).unwrap().to_string().chars().collect();
        let at = at.index(chars.len());
        chars.splice(at..at + usize::from(stray.is_empty()), stray.chars());
        let text: String = chars.into_iter().collect();
        if let Ok(tree) = NumberTree::parse(&text) {
            prop_assert_eq!(tree.to_string(), text);
        }
    }
}

#[test]
fn refusals_name_the_place() {
    let nested_to = |depth: usize| format!("{}1{}", "[".repeat(depth), "]".repeat(depth));
    assert!(NumberTree::parse(&nested_to(100)).is_ok());
    let refusals = [
        ("", "column 1: expected a number or [, not the end"),
        ("[]", "column 2: expected a number or [, not \"]\""),
        ("[1,2", "column 5: expected a comma or ], not the end"),
        ("[1],", "column 4: expected the end, not \",\""),
        ("[1, 2]", "column 4: \" 2\" should be written 2"),
        ("[1.50]", "column 2: \"1.50\" should be written 1.5"),
        ("[1,x]", "column 4: \"x\" is not a number"),
        ("[\"a\":1]", "column 2: this name should be written a"),
        ("[MAX:[1]]", "column 2: this name should be written \"MAX\""),
        ("[a b:1]", "column 2: \"a b\" is not a number"),
        ("[a=5[1]]", "column 5: expected a colon"),
        ("[min:3]", "column 6: expected ["),
        ("[\"a\\n\":1]", "column 5: expected a quote or a backslash"),
        ("[\"a", "column 4: expected a closing quote"),
        (&format!("[{}:1]", "a".repeat(41)), "column 2: a name has at most 40"),
        (&nested_to(101), "column 102: a tree has at most 100 levels"),
    ];
    for (text, cause) in refusals {
        let error = NumberTree::parse(text).unwrap_err().to_string();
        assert!(error.starts_with(&format!("line 1, {cause}")), "{error}");
    }
}

#[test]
fn a_short_decimal_is_the_fraction_that_its_digits_say() {
    for digits in [1, 5, 29, 57, 1005, 123_456_789, 999_999_999_999_999_i64] {
        for places in 0..=9 {
            let decimal = Number::read(&format!("-{digits}e-{places}")).unwrap();
            let fraction = Number::read(&format!("-{digits}/{}", 10_i64.pow(places))).unwrap();
            assert_eq!(decimal - fraction, Number::ZERO, "{digits}e-{places}");
            assert!(fraction.is_decimal(), "{digits}e-{places}");
        }
    }
}

#[test]
fn an_edit_that_is_taken_back_leaves_an_equal_tree() {
    let mut tree = NumberTree::example();
    tree.set(&[0, 0], 4.into());
    assert_ne!(tree, NumberTree::example());
    tree.set(&[0, 0], 3.into());
    assert_eq!(tree, NumberTree::example());
}
