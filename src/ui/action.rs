//! What a click or a key asks for. Each view defines its own actions, and `ui` only carries them.

use std::any::Any;
use std::fmt::{self, Debug};
use std::sync::Arc;

/// A type whose values are one view's actions.
pub trait ViewAction: Any + Clone + Debug + PartialEq + Send + Sync {}

/// An action of any view. With a type parameter instead, the browser would carry every widget once for each view.
#[derive(Clone)]
pub struct Action(Arc<dyn Carried>);

trait Carried: Any + Debug + Send + Sync {
    fn equals(&self, other: &Action) -> bool;
}

impl<A: ViewAction> Carried for A {
    fn equals(&self, other: &Action) -> bool {
        other.as_ref() == Some(self)
    }
}

impl Action {
    fn as_ref<A: ViewAction>(&self) -> Option<&A> {
        let any: &dyn Any = &*self.0;
        any.downcast_ref()
    }

    /// `None` if it is another view's.
    pub fn get<A: ViewAction>(&self) -> Option<A> {
        self.as_ref().cloned()
    }

    pub fn is(&self, action: impl ViewAction) -> bool {
        action.equals(self)
    }
}

impl<A: ViewAction> From<A> for Action {
    fn from(action: A) -> Action {
        Action(Arc::new(action))
    }
}

impl PartialEq for Action {
    fn eq(&self, other: &Action) -> bool {
        self.0.equals(other)
    }
}

impl Debug for Action {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// For a region that only keeps a click from what lies under it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Inert;

impl ViewAction for Inert {}
