//! What the program does when it is told to end.

/// Makes SIGTERM and SIGHUP remove the temporary files, and then end the process as they would have.
#[cfg(unix)]
pub fn install() {
    use std::thread;

    use signal_hook::consts::{SIGHUP, SIGTERM};
    use signal_hook::iterator::Signals;
    use signal_hook::low_level::emulate_default_handler;

    // If a step fails the signals keep their usual effect, and the next run removes the files.
    let Ok(mut signals) = Signals::new([0; 0]) else { return };
    let handle = signals.handle();
    let wait = move || {
        for signal in &mut signals {
            crate::formats::remove_own_files_and(|| drop(emulate_default_handler(signal)));
        }
    };
    if thread::Builder::new().stack_size(128 << 10).spawn(wait).is_ok() {
        // A handler would undo `nohup`, so SIGHUP gets one only if it is known not to be ignored.
        let ignored = ignored_signals().unwrap_or(1 << (SIGHUP - 1));
        for signal in [SIGTERM, SIGHUP].into_iter().filter(|it| ignored & 1 << (it - 1) == 0) {
            let _ = handle.add_signal(signal);
        }
    }
}

#[cfg(not(unix))]
pub fn install() {}

/// A bit for each signal that the process ignores, the lowest for signal 1. Only Linux tells.
#[cfg(unix)]
fn ignored_signals() -> Option<u128> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    u128::from_str_radix(mask.trim(), 16).ok()
}
