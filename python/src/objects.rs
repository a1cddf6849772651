//! Makes the objects that the functions return.

use nanoserde::SerJson;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyInt};
use pyo3::{IntoPyObject, IntoPyObjectExt};

/// From here on a float is too coarse to be taken for a whole number.
const LARGEST_WHOLE: f64 = 1e15;

pub type Object<'py> = Bound<'py, PyAny>;

/// A class or a function of `_results.py`.
pub fn of_results<'py>(py: Python<'py>, name: &str) -> PyResult<Object<'py>> {
    static RESULTS: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    let results = RESULTS.get_or_try_init(py, || py.import("plytree._results").map(Bound::unbind))?;
    results.bind(py).getattr(name)
}

/// What a function of `_results.py` makes of a result's JSON.
pub fn of_json<'py>(py: Python<'py>, function: &str, result: &impl SerJson) -> PyResult<Object<'py>> {
    of_results(py, function)?.call1((result.serialize_json(),))
}

/// Named values, which become a dict or an instance of a class.
pub struct Fields<'py> {
    pub dict: Bound<'py, PyDict>,
}

impl<'py> Fields<'py> {
    pub fn new(py: Python<'py>) -> Self {
        Fields { dict: PyDict::new(py) }
    }

    pub fn with(self, name: &str, value: impl IntoPyObject<'py>) -> PyResult<Self> {
        self.dict.set_item(name, value)?;
        Ok(self)
    }

    /// For a dict that has no key where it has no value.
    pub fn with_some(self, name: &str, value: Option<impl IntoPyObject<'py>>) -> PyResult<Self> {
        match value {
            Some(value) => self.with(name, value),
            None => Ok(self),
        }
    }

    pub fn make(self, class: &str) -> PyResult<Object<'py>> {
        of_results(self.dict.py(), class)?.call((), Some(&self.dict))
    }
}

/// The list of what `make` makes of each item.
pub fn each<Item, Made>(items: Vec<Item>, make: impl FnMut(Item) -> PyResult<Made>) -> PyResult<Vec<Made>> {
    items.into_iter().map(make).collect()
}

/// An `int` if it is whole, and otherwise a `float`.
pub struct IntOrFloat(pub f64);

impl<'py> IntoPyObject<'py> for IntOrFloat {
    type Target = PyAny;
    type Output = Object<'py>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Object<'py>> {
        let IntOrFloat(number) = self;
        if number.fract() == 0.0 && number.abs() < LARGEST_WHOLE {
            (number as i64).into_bound_py_any(py)
        } else {
            number.into_bound_py_any(py)
        }
    }
}

/// An `int` of any size. It goes by way of `Decimal`, since `int` refuses a text of more than 4,300 digits.
pub fn big_int<'py>(py: Python<'py>, digits: &str) -> PyResult<Object<'py>> {
    let decimal = py.import("decimal")?.call_method1("Decimal", (digits,))?;
    py.get_type::<PyInt>().call1((decimal,))
}

/// The word that a result's schema gives to one of an enum's values.
pub fn word_for(value: impl SerJson) -> String {
    value.serialize_json().trim_matches('"').to_owned()
}
