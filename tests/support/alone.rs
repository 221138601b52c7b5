//! For tests that measure their own process.

use std::process::Command;

const MARK: &str = "COREBAY_TEST_ALONE";

/// The command that runs one test of this binary, by its full name, in a process of its own.
pub fn alone(test: &str) -> Command {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(["--exact", test, "--nocapture", "--include-ignored"]).env(MARK, "1");
    command
}

/// True in a process that runs only this test. Elsewhere it runs that process, which must pass.
pub fn is_alone(test: &str) -> bool {
    if std::env::var_os(MARK).is_some() {
        return true;
    }
    let output = alone(test).output().unwrap();
    let report = String::from_utf8_lossy_owned([output.stdout, output.stderr].concat());
    assert!(output.status.success() && report.contains("1 passed"), "{report}");
    println!("{report}");
    false
}

pub fn resident_megabytes() -> f64 {
    let pages: f64 = std::fs::read_to_string("/proc/self/statm").unwrap().split(' ').nth(1).unwrap().parse().unwrap();
    pages * 4096.0 / 1e6
}
