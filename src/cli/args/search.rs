//! The flags of a search to step through and of its quiz, made from the list of its options.

use std::sync::LazyLock;

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use plytree_core::Options;
use plytree_teach::options::{self, Scope, SearchOption, Values};

/// Those of `trace`, or with `IS_FOR_CLASS` those of `class make`.
pub struct SearchFlags<const IS_FOR_CLASS: bool> {
    pub given: Options,
}

pub type TraceSearchFlags = SearchFlags<false>;
pub type ClassSearchFlags = SearchFlags<true>;

impl<const IS_FOR_CLASS: bool> SearchFlags<IS_FOR_CLASS> {
    fn has(option: &SearchOption) -> bool {
        !IS_FOR_CLASS || matches!(option.scope, Scope::Search | Scope::Quiz)
    }
}

/// What stands for each option's value in `--help`. clap keeps them for the life of the program.
static PLACEHOLDERS: LazyLock<Vec<String>> = LazyLock::new(|| {
    let placeholder = |option: &&SearchOption| match &option.values {
        Values::Typed(typed) => typed.placeholder.to_owned(),
        Values::Evaluations => "NAME".to_owned(),
        _ => option.words().join("|"),
    };
    options::ALL.iter().map(placeholder).collect()
});

fn flag(option: &'static SearchOption, placeholder: &'static str) -> Arg {
    let heading = if option.scope == Scope::Quiz { "Quiz" } else { "Search" };
    let flag = Arg::new(option.name).long(option.name).help(option.help).help_heading(heading);
    if option.is_switch() {
        flag.action(ArgAction::SetTrue)
    } else {
        flag.value_name(placeholder).allow_hyphen_values(*option == options::RANGE)
    }
}

impl<const IS_FOR_CLASS: bool> Args for SearchFlags<IS_FOR_CLASS> {
    fn augment_args(mut command: Command) -> Command {
        for (option, placeholder) in options::ALL.iter().zip(PLACEHOLDERS.iter()) {
            if Self::has(option) {
                command = command.arg(flag(option, placeholder));
            }
        }
        command
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<const IS_FOR_CLASS: bool> FromArgMatches for SearchFlags<IS_FOR_CLASS> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut given = Options::new();
        for option in options::ALL.iter().filter(|option| Self::has(option)) {
            if option.is_switch() {
                if matches.get_flag(option.name) {
                    given = given.with(option.name, true);
                }
            } else if let Some(text) = matches.get_one::<String>(option.name) {
                given = given.with(option.name, text);
            }
        }
        Ok(SearchFlags { given })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}
