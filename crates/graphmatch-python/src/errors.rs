//! Refusals as Python's exceptions.

use std::fmt::Display;

use pyo3::PyErr;
use pyo3::exceptions::PyValueError;
use serde::de::value::{Error, StrDeserializer};
use serde::de::{DeserializeOwned, IntoDeserializer};

pub(crate) fn refused(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

/// The variant that has this `name`.
pub(crate) fn named<T: DeserializeOwned>(name: &str) -> Result<T, PyErr> {
    let text: StrDeserializer<Error> = name.into_deserializer();
    T::deserialize(text).map_err(refused)
}
