//! The crate's errors as Python's ordinary exceptions.

use std::ffi::CString;
use std::io;

use pyo3::exceptions::{PyRuntimeError, PyTimeoutError, PyUserWarning, PyValueError};
use pyo3::prelude::*;
use stoneproof::{FileError, ProofError};

pub fn warn(py: Python, text: &str) -> PyResult<()> {
    PyErr::warn(py, &py.get_type::<PyUserWarning>(), &CString::new(text)?, 1)
}

pub fn value_error(error: impl ToString) -> PyErr {
    PyValueError::new_err(error.to_string())
}

/// Trouble with the system is the `OSError` of its kind, such as `FileNotFoundError`.
pub fn file_error(error: FileError) -> PyErr {
    match &error {
        FileError::Unreadable { cause, .. } | FileError::Unwritable { cause, .. } => {
            io::Error::new(cause.kind(), error.to_string()).into()
        }
        _ => value_error(error),
    }
}

pub fn proof_error(error: ProofError) -> PyErr {
    match error {
        ProofError::File(error) => file_error(error),
        ProofError::Refused(..) => value_error(error),
        ProofError::OutOfTime => PyTimeoutError::new_err(format!("no proof was written: {error}")),
        _ => PyRuntimeError::new_err(format!("no proof was written: {error}")),
    }
}
