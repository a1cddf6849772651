#![no_main]

use libfuzzer_sys::fuzz_target;
use plytree_formats::log::{ImportedLog, SearchLog};
use plytree_teach::log::{JudgedLog, Pruning};
use plytree_teach::{Keep, Problem, Trace};

fuzz_target!(|text: &str| {
    let Ok(log) = ImportedLog::read(text).map(|source| source.log).or_else(|_| SearchLog::unpack(text)) else { return };
    assert!(SearchLog::unpack(&log.packed()).is_ok());
    for pruning in [Pruning::AsLogged, Pruning::AlphaBeta, Pruning::None] {
        let judged = JudgedLog::new(log.clone(), pruning);
        let step = judged.report().first.map_or(Trace::END, |first| first.step);
        let problem = Problem::of_log(judged);
        let method = problem.usual();
        Trace::new(&problem.search_tree(method), method, Keep::CurrentLine).at(step).drawing();
    }
});
