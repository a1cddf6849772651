//! A method's options as flags, saves and links spell them, and as buttons name them.

use plytree_core::error::quoted;
use plytree_core::tree::numbers::{Number, NumberTree};
use plytree_core::words::{grouped, join_with, plural};
use plytree_core::{Error, Options};
use plytree_formats::link::{SEARCH_FIELDS, WORK_FIELDS};

use super::{ALGORITHMS, Asks, Material, Method, Mover, Sort};

const MOST_ITERATIONS: u32 = 1_000_000;

/// One thing that the user chooses about a method.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MethodOption {
    Algorithm,
    Sort,
    Order,
    Root,
    /// A named choice of the next three.
    Convention,
    Strict,
    Fail,
    Update,
    Range,
    Depth,
    Evaluation,
    Fold,
    Iterations,
    Exploration,
    Seed,
    Ask,
    Bounds,
}

impl MethodOption {
    pub const ALL: [MethodOption; SEARCH_FIELDS.len()] = [
        Self::Algorithm,
        Self::Sort,
        Self::Order,
        Self::Root,
        Self::Convention,
        Self::Strict,
        Self::Fail,
        Self::Update,
        Self::Range,
        Self::Depth,
        Self::Evaluation,
        Self::Fold,
        Self::Iterations,
        Self::Exploration,
        Self::Seed,
        Self::Ask,
        Self::Bounds,
    ];

    pub fn name(self) -> &'static str {
        SEARCH_FIELDS[self as usize]
    }

    /// What to type, for one that is not chosen from a list.
    pub fn form(self) -> Option<String> {
        Some(match self {
            Self::Range => "the lowest and the highest that a leaf can be, such as 0,10".to_owned(),
            Self::Depth => "a number of moves, or all".to_owned(),
            Self::Iterations => format!("a whole number from 1 to {}", grouped(MOST_ITERATIONS)),
            Self::Exploration => "a number from 0, such as 1.4".to_owned(),
            Self::Ask => "some of values, cuts, bounds and best, with commas".to_owned(),
            Self::Seed => "a whole number from 0".to_owned(),
            _ => return None,
        })
    }
}

/// One value of an option.
struct Choice {
    /// In flags, saves and links.
    value: String,
    /// On its button.
    words: &'static str,
    /// The method once this is chosen.
    method: Method,
}

impl Material {
    /// None for an option that is typed.
    fn choices(&self, method: Method, option: MethodOption) -> Vec<Choice> {
        let choice =
            |value: &str, words, method| Choice { value: value.to_ascii_lowercase().replace(' ', "-"), words, method };
        match option {
            MethodOption::Algorithm => ALGORITHMS
                .iter()
                .map(|&algorithm| choice(algorithm.option_value, algorithm.name, Method { algorithm, ..method }))
                .collect(),
            MethodOption::Sort => vec![
                choice("given", "Order as given", Method { sort: Sort::Given, ..method }),
                choice("best", "Best first", Method { sort: Sort::Best, ..method }),
                choice("worst", "Worst first", Method { sort: Sort::Worst, ..method }),
            ],
            MethodOption::Order => vec![
                choice("left-to-right", "Left to right", Method { is_right_to_left: false, ..method }),
                choice("right-to-left", "Right to left", Method { is_right_to_left: true, ..method }),
            ],
            MethodOption::Root => vec![
                choice("max", "MAX at the root", Method { root: Mover::Max, ..method }),
                choice("min", "MIN at the root", Method { root: Mover::Min, ..method }),
            ],
            MethodOption::Strict => vec![
                choice("false", "Cut if α ≥ β", Method { is_strict: false, ..method }),
                choice("true", "Cut if α > β", Method { is_strict: true, ..method }),
            ],
            MethodOption::Convention => {
                let preset = |is_strict, tests_first| Method { is_strict, tests_first, is_fail_hard: false, ..method };
                vec![
                    choice("aima4", "Russell & Norvig, 4th", preset(false, false)),
                    choice("aima3", "Russell & Norvig, 3rd", preset(false, true)),
                    choice("cs188", "CS188 lectures", preset(false, true)),
                    choice("cs188-project", "CS188 project", preset(true, true)),
                ]
            }
            MethodOption::Fail => vec![
                choice("soft", "Fail-soft", Method { is_fail_hard: false, ..method }),
                choice("hard", "Fail-hard", Method { is_fail_hard: true, ..method }),
            ],
            MethodOption::Update => vec![
                choice("before", "Update, then test", Method { tests_first: false, ..method }),
                choice("after", "Test, then update", Method { tests_first: true, ..method }),
            ],
            MethodOption::Bounds => vec![
                choice("return", "α, β on return", Method { asks_on_entry: false, ..method }),
                choice("entry", "α, β on entry", Method { asks_on_entry: true, ..method }),
            ],
            MethodOption::Evaluation => (self.evaluations().iter().enumerate())
                .map(|(evaluation, named)| choice(named.name, named.name, Method { evaluation, ..method }))
                .collect(),
            MethodOption::Fold => vec![
                choice("false", "Fold mirrors", Method { folds: false, ..method }),
                choice("true", "Fold mirrors", Method { folds: true, ..method }),
            ],
            _ => Vec::new(),
        }
    }

    /// The methods that differ from this one in an option at most, and are worth offering.
    pub fn offered(&self, method: Method, option: MethodOption) -> Vec<Method> {
        let all: Vec<Method> = match option {
            MethodOption::Depth => self.depths().into_iter().map(|depth| Method { depth, ..method }).collect(),
            _ => self.choices(method, option).into_iter().map(|choice| choice.method).collect(),
        };
        let is_apt = |other: &Method| other.algorithm == method.algorithm || other.algorithm.is_offered(self);
        all.into_iter().filter(|other| is_apt(other) && self.check(*other).is_ok()).collect()
    }

    /// The values of an option that is chosen from a list: each as it is typed, its words, and whether the method has it.
    pub fn listed(&self, method: Method, option: MethodOption) -> Vec<(String, &'static str, bool)> {
        let offered = self.offered(method, option);
        let choices = self.choices(method, option).into_iter().filter(|choice| offered.contains(&choice.method));
        choices.map(|choice| (choice.value, choice.words, choice.method == method)).collect()
    }

    /// With one option at its next value.
    pub fn next(&self, method: Method, option: MethodOption) -> Method {
        let offered = self.offered(method, option);
        let next = offered.iter().position(|&other| other == method).map_or(0, |place| place + 1);
        offered.get(next).or(offered.first()).copied().unwrap_or(method)
    }

    /// An option's value as it is typed. It is empty where there is none.
    pub fn text(&self, method: Method, option: MethodOption) -> String {
        let text = match option {
            MethodOption::Range => {
                method.range.map(|(lowest, highest)| format!("{},{}", lowest.plain(), highest.plain()))
            }
            MethodOption::Depth => {
                method.depth.map(|depth| if depth == usize::MAX { "all".to_owned() } else { depth.to_string() })
            }
            MethodOption::Iterations => Some(method.iterations.to_string()),
            MethodOption::Exploration => method.exploration.map(Number::plain),
            MethodOption::Seed => Some(method.seed.to_string()),
            MethodOption::Convention => None,
            MethodOption::Ask => {
                let mut asks = method.asks;
                Some(
                    asks.parts().into_iter().filter(|part| *part.2).map(|part| part.0).collect::<Vec<&str>>().join(","),
                )
            }
            _ => self
                .choices(method, option)
                .into_iter()
                .find(|choice| choice.method == method)
                .map(|choice| choice.value),
        };
        text.unwrap_or_default()
    }

    /// The same for a button.
    pub fn words(&self, method: Method, option: MethodOption) -> String {
        match (option, method.range) {
            (MethodOption::Range, None) => "Any range".to_owned(),
            (MethodOption::Range, Some((lowest, highest))) => format!("From {lowest} to {highest}"),
            (MethodOption::Iterations, _) => plural(grouped(method.iterations), "iteration"),
            (MethodOption::Exploration, _) => format!("C = {}", method.exploration_for(&self.subject(method))),
            (MethodOption::Seed, _) => format!("Seed {}", method.seed),
            _ => {
                let chosen = self.choices(method, option).into_iter().find(|choice| choice.method == method);
                chosen.map_or("", |choice| choice.words).to_owned()
            }
        }
    }

    /// With one option as `text` has it. The error says what the option takes.
    pub fn set(&self, method: Method, option: MethodOption, text: &str) -> Result<Method, String> {
        let (text, choices) = (text.trim(), self.choices(method, option));
        let finite = |text: &str| Number::read(text).ok().filter(|number| number.is_finite());
        let changed = match option {
            MethodOption::Range if text.is_empty() => Some(Method { range: None, ..method }),
            MethodOption::Range => (text.split_once([',', ';', ' ']))
                .and_then(|(lowest, highest)| finite(lowest).zip(finite(highest)))
                .filter(|(lowest, highest)| lowest < highest)
                .map(|range| Method { range: Some(range), ..method }),
            MethodOption::Depth if text.eq_ignore_ascii_case("all") => {
                Some(Method { depth: Some(usize::MAX), ..method })
            }
            MethodOption::Depth => text.parse().ok().map(|depth| Method { depth: Some(depth), ..method }),
            MethodOption::Iterations => (text.replace(',', "").parse().ok())
                .filter(|iterations| (1..=MOST_ITERATIONS).contains(iterations))
                .map(|iterations| Method { iterations, ..method }),
            MethodOption::Exploration if text.is_empty() => Some(Method { exploration: None, ..method }),
            MethodOption::Exploration => finite(text)
                .filter(|&exploration| exploration >= Number::ZERO)
                .map(|exploration| Method { exploration: Some(exploration), ..method }),
            MethodOption::Ask => {
                let mut asks = Asks::default();
                let mut take = |word: &str| {
                    asks.parts()
                        .into_iter()
                        .find(|part| part.0.eq_ignore_ascii_case(word.trim()))
                        .map(|part| *part.2 = true)
                };
                text.split(',').try_for_each(&mut take).map(|()| Method { asks, ..method })
            }
            MethodOption::Seed => text.parse().ok().map(|seed| Method { seed, ..method }),
            _ => {
                let bare = |text: &str| text.replace(['-', ' '], "").to_ascii_lowercase();
                choices.iter().find(|choice| bare(&choice.value) == bare(text)).map(|choice| choice.method)
            }
        };
        let values: Vec<String> = choices.into_iter().map(|choice| choice.value).collect();
        changed.ok_or_else(|| option.form().unwrap_or_else(|| join_with(&values, "or")))
    }

    /// The usual method with what `options` changes, if that can search this.
    pub fn method(&self, options: &Options) -> Result<Method, Error> {
        self.unchecked(options).and_then(|method| self.check(method).map(|()| method))
    }

    fn unchecked(&self, options: &Options) -> Result<Method, Error> {
        let for_games = [MethodOption::Evaluation, MethodOption::Fold];
        let known = MethodOption::ALL.into_iter().filter(|option| self.is_game() || !for_games.contains(option));
        options
            .without(&WORK_FIELDS)
            .without(&["quiz"])
            .allow_only("a tree", &known.map(MethodOption::name).collect::<Vec<&str>>())?;
        let mut method = self.usual();
        for option in MethodOption::ALL {
            let Some(text) = options.get(option.name()) else { continue };
            let refusal = |form: String| Error::rules(format!("--{} is {form}, not {}", option.name(), quoted(text)));
            method = self.set(method, option, text).map_err(refusal)?;
        }
        Ok(method)
    }

    /// Those that are not the usual ones.
    pub fn options(&self, method: Method) -> Options {
        MethodOption::ALL.into_iter().fold(Options::new(), |options, option| match self.text(method, option) {
            text if text == self.text(self.usual(), option) => options,
            text => options.with(option.name(), text),
        })
    }
}

/// Options for a tree that is still to be made, which therefore leave nothing to its kind.
impl Method {
    pub fn of_options(options: &Options) -> Result<Method, Error> {
        Material::of_tree(&NumberTree::example())?.unchecked(options)
    }

    pub fn to_options(self) -> Options {
        Material::of_tree(&NumberTree::example()).expect("the example is a good tree").options(self)
    }
}
