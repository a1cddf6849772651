//! The root's exact value, to stand beside a Monte Carlo search's estimate of it.

use std::time::{Duration, Instant};

use plytree_core::search::{Budget, Resources, Stop};
use plytree_core::tree::numbers::Number;
use plytree_formats::ImportedGame;
use plytree_games::catalog::{Listed, Visitor};

use super::TraceRequest;
use crate::{Keep, Method, Trace, value_for_max};

/// A game's solver gets no longer than this.
const SOLVING_TIME: Duration = Duration::from_secs(2);
const NODES_PER_LOOK_AT_CLOCK: u64 = 256;

/// It is called again after each pause. It gives `None` if the value cannot be proven.
pub(super) type ExactSearch = Box<dyn FnMut(&mut dyn Budget) -> Result<Option<Number>, Stop>>;

pub(super) fn begin(request: &TraceRequest) -> Option<ExactSearch> {
    if let Some(source) = &request.position {
        return source.kind.visit(BeginSolving { source, method: request.method });
    }
    let search_tree = request.problem.search_tree(request.method);
    let mut trace = Trace::new(&search_tree, request.method.as_plain_alpha_beta(), Keep::CurrentLine);
    Some(Box::new(move |budget| {
        trace.run_to(Trace::END, budget)?;
        Ok(trace.result())
    }))
}

struct BeginSolving<'a> {
    source: &'a ImportedGame,
    method: Method,
}

impl Visitor for BeginSolving<'_> {
    type Output = Option<ExactSearch>;

    fn visit<G: Listed>(self) -> Self::Output {
        let record = self.source.record::<G>().ok()?;
        let mut solver = record.game().solver(&Resources::default());
        let method = self.method;
        let mut time_left = SOLVING_TIME;
        Some(Box::new(move |budget| {
            let began = Instant::now();
            let mut nodes = 0u64;
            let mut is_paused = false;
            let mut within_time = || {
                nodes += 1;
                is_paused |= budget.is_spent();
                is_paused || (nodes.is_multiple_of(NODES_PER_LOOK_AT_CLOCK) && began.elapsed() >= time_left)
            };
            let solved = solver.solve_weakly(record.state(), &mut within_time);
            time_left = time_left.saturating_sub(began.elapsed());
            match solved {
                Ok(value) => Ok(value_for_max(value, method)),
                Err(Stop::Budget) if is_paused && !time_left.is_zero() => Err(Stop::Budget),
                Err(_) => Ok(None),
            }
        }))
    }
}
