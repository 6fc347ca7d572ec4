//! Reading what the person types, with line editing and history on a terminal.

use std::io::{self, BufRead, IsTerminal, Write};

use rustyline::DefaultEditor;
use rustyline::config::Config;

use crate::front::input::read_trimmed;
use crate::front::screen::Screen;

pub enum Keyboard<R> {
    Edited(Box<DefaultEditor>),
    /// The input or the output is not a terminal.
    Plain(R),
}

impl<R: BufRead> Keyboard<R> {
    pub fn new(input: R, screen: Screen) -> Self {
        let editor =
            || DefaultEditor::with_config(Config::builder().auto_add_history(true).build()).ok();
        let editor = (screen.is_terminal && io::stdin().is_terminal()).then(editor).flatten();
        editor.map_or(Self::Plain(input), |editor| Self::Edited(editor.into()))
    }

    /// The answer to a prompt. `None` is the end of the input, or Ctrl-C.
    pub fn ask(&mut self, prompt: &str, output: &mut impl Write) -> io::Result<Option<String>> {
        match self {
            Self::Edited(editor) => Ok(editor.readline(prompt).ok().map(|line| line.trim().into())),
            Self::Plain(input) => {
                write!(output, "{prompt}")?;
                output.flush()?;
                let line = read_trimmed(input);
                writeln!(output)?;
                Ok(line)
            }
        }
    }
}
