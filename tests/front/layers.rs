//! The layers of `docs/architecture.md`, checked in the source.

use std::fs;
use std::path::{Path, PathBuf};

/// Each may name only those before it.
const LAYERS: [&str; 11] = [
    "board", "game", "search", "games", "formats", "play", "proof", "engine", "jobs", "tune",
    "front",
];

fn files_of(path: PathBuf) -> Vec<PathBuf> {
    match fs::read_dir(&path) {
        Ok(entries) => entries.flat_map(|entry| files_of(entry.unwrap().path())).collect(),
        Err(_) => vec![path.with_extension("rs")],
    }
}

/// The lines of a layer that are neither tests nor comments, each with its file.
fn code_of(layer: &str) -> Vec<(String, String)> {
    let mut code = Vec::new();
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    for file in files_of(source.join(layer)) {
        let name = file.strip_prefix(&source).unwrap().display().to_string();
        let text =
            fs::read_to_string(&file).ok().filter(|_| !name.contains("tests")).unwrap_or_default();
        let lines = text.lines().take_while(|line| *line != "mod tests {");
        let lines = lines.filter(|line| !line.trim_start().starts_with("//"));
        code.extend(lines.map(|line| (name.clone(), line.to_owned())));
    }
    assert!(!code.is_empty(), "{layer}");
    code
}

#[test]
fn no_layer_imports_a_later_one() {
    for (index, layer) in LAYERS.iter().enumerate() {
        for (file, line) in code_of(layer) {
            let names = |later| line.contains(&format!("crate::{later}::"));
            assert!(
                !LAYERS[index + 1..].iter().any(names) && !line.contains("crate::{"),
                "{file}: {line}"
            );
        }
    }
}

#[test]
fn no_front_end_reaches_past_the_engine_to_a_solver() {
    let solvers = [
        "crate::search",
        "go::",
        "row::",
        "AnyPosition",
        ".position()",
        "crate::proof::write",
        "Budget",
    ];
    for (file, line) in code_of("front") {
        // The GTP commands have a module `go` of their own.
        let line = line.replace("(go::COMMANDS", "");
        assert!(!solvers.iter().any(|name| line.contains(name)), "{file}: {line}");
    }
}
