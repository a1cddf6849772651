//! What a click or a key asks for. Each view defines its own actions, and `ui` only carries them.

use std::any::Any;
use std::fmt::{self, Debug};
use std::sync::Arc;

/// A type whose values are one view's actions.
pub trait ViewAction: Any + Clone + Debug + PartialEq + Send + Sync {}

/// An action of any view, which that view gets back in its own type with [`Action::get`].
///
/// One frame mixes the actions of views that do not know each other: a scene, a board, the tree, a pager, and a menu
/// that only passes a button's action on. One enum of them all would make `ui` depend on every view, and a type
/// parameter would need a wrapper and a conversion wherever one view holds another.
#[derive(Clone)]
pub struct Action(Arc<dyn AnyAction>);

/// What is still known of an action once its type is not.
trait AnyAction: Any + Debug + Send + Sync {
    fn equals(&self, other: &Action) -> bool;
}

impl<A: ViewAction> AnyAction for A {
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
