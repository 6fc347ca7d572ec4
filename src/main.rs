//! The `stoneproof` program. All of its work is in the library.

fn main() -> std::process::ExitCode {
    stoneproof::run_command_line()
}
