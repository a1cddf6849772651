//! The flags of a search to step through and of its quiz, which `trace` and `class make` share.

use std::sync::LazyLock;

use clap::Args;
use plytree_core::Options;
use plytree_teach::ALGORITHMS;

use super::given;

#[derive(Args)]
pub struct SearchArgs {
    /// [default: alphabeta, and with chance nodes expectiminimax]
    #[arg(long, value_name = algorithm_values(), help_heading = "Search")]
    algorithm: Option<String>,
    /// Try the best or the worst child first [default: as given]
    #[arg(long, value_name = "best|worst", help_heading = "Search")]
    sort: Option<String>,
    /// [default: left-to-right]
    #[arg(long, value_name = "right-to-left", help_heading = "Search")]
    order: Option<String>,
    /// Who moves at the root [default: max]
    #[arg(long, value_name = "max|min", help_heading = "Search")]
    root: Option<String>,
    /// Cut only when α > β
    #[arg(long, help_heading = "Search")]
    strict: bool,
    /// The limits of the leaves, with which alpha-beta cuts below chance nodes too
    #[arg(long, value_name = "LO,HI", allow_hyphen_values = true, help_heading = "Search")]
    range: Option<String>,
    /// For mcts: how many random games [default: 100]
    #[arg(long, value_name = "N", help_heading = "Search")]
    iterations: Option<String>,
    /// For mcts: the constant of UCT [default: 1.4 for leaves from -1 to 1, and in proportion]
    #[arg(long, value_name = "C", help_heading = "Search")]
    exploration: Option<String>,
    /// A textbook's alpha-beta [default: aima4]
    #[arg(long, value_name = "aima3|aima4|cs188|cs188-project", help_heading = "Search")]
    convention: Option<String>,
    /// With hard, a node returns nothing beyond the α and β that it was given [default: soft]
    #[arg(long, value_name = "soft|hard", help_heading = "Search")]
    fail: Option<String>,
    /// Whether α and β are updated before or after the test for a cut [default: before]
    #[arg(long, value_name = "before|after", help_heading = "Search")]
    update: Option<String>,
    /// Some of values, cuts, bounds and best, with commas [default: values,cuts,bounds]
    #[arg(long, value_name = "LIST", help_heading = "Quiz")]
    ask: Option<String>,
    /// Whether α and β are asked for as a node is entered or as it returns [default: return]
    #[arg(long, value_name = "entry|return", help_heading = "Quiz")]
    bounds: Option<String>,
}

impl SearchArgs {
    pub fn options(&self) -> Options {
        given([
            ("algorithm", &self.algorithm),
            ("sort", &self.sort),
            ("order", &self.order),
            ("root", &self.root),
            ("convention", &self.convention),
            ("strict", &self.strict.then(|| "true".to_owned())),
            ("fail", &self.fail),
            ("update", &self.update),
            ("range", &self.range),
            ("iterations", &self.iterations),
            ("exploration", &self.exploration),
            ("ask", &self.ask),
            ("bounds", &self.bounds),
        ])
    }
}

/// clap keeps a value's name for the life of the program.
fn algorithm_values() -> &'static str {
    static VALUES: LazyLock<String> =
        LazyLock::new(|| ALGORITHMS.iter().map(|algorithm| algorithm.option_value).collect::<Vec<&str>>().join("|"));
    &VALUES
}
