//! Reading a command's arguments. A handler reads them all before it changes anything.

use std::str::FromStr;

use crate::board::{Color, ParseError};
use crate::front::gtp::Failure;

/// The arguments, if there are as many as the caller's pattern has.
pub fn exactly<'a, const N: usize>(arguments: &[&'a str]) -> Result<[&'a str; N], Failure> {
    let miscounted = |_| Failure::Syntax(format!("{} arguments, not {N}", arguments.len()));
    arguments.try_into().map_err(miscounted)
}

pub fn number<T: FromStr>(text: &str) -> Result<T, Failure> {
    text.parse().map_err(|_| ParseError::new(text, "a number of the right kind").into())
}

pub fn only_color(arguments: &[&str]) -> Result<Color, Failure> {
    let [color] = exactly(arguments)?;
    Ok(color.parse()?)
}

/// Pairs such as `B D4 W E5`.
pub fn colored<T: FromStr<Err = ParseError>>(
    arguments: &[&str],
) -> Result<Vec<(Color, T)>, Failure> {
    let read_pair = |pair| {
        let [color, vertex] = exactly(pair)?;
        Ok((color.parse()?, vertex.parse()?))
    };
    arguments.chunks(2).map(read_pair).collect()
}
