//! The `stoneproof` program. All of its work is in the library.

#[global_allocator]
static ALLOCATOR: stoneproof::Allocator = stoneproof::Allocator;

fn main() -> std::process::ExitCode {
    stoneproof::run_command_line()
}
