//! The libraries of the test plugins.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;

/// The library of a package in `tests/plugins`.
pub fn test_plugin(name: &str) -> PathBuf {
    static BUILT: LazyLock<Vec<PathBuf>> = LazyLock::new(build_plugins);
    let file_name = format!("{DLL_PREFIX}corebay_{name}{DLL_SUFFIX}");
    BUILT.iter().find(|path| path.ends_with(&file_name)).expect(&file_name).clone()
}

/// Cargo does not tell a test where a dependency's shared library is, but it lists the files of a build.
fn build_plugins() -> Vec<PathBuf> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--frozen", "--message-format=json-render-diagnostics"]);
    cargo.args(["broken", "counter", "devices", "faulty", "retro"].map(|name| format!("--package=corebay-{name}")));
    let output = cargo.current_dir(env!("CARGO_MANIFEST_DIR")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<serde_json::Value>();
    let files = |message: serde_json::Value| serde_json::from_value::<Vec<PathBuf>>(message["filenames"].clone());
    messages.flatten().flat_map(files).flatten().collect()
}

/// A build of the faulty core with this version, which takes only states of this format.
pub fn faulty_build(version: u32, state_format: u32) -> Vec<u8> {
    static LIBRARY: std::sync::OnceLock<(Vec<u8>, [usize; 2])> = std::sync::OnceLock::new();
    let (library, places) = LIBRARY.get_or_init(|| {
        let library = std::fs::read(test_plugin("faulty")).unwrap();
        let place = |marker: &[u8; 13]| library.windows(13).position(|bytes| bytes == marker).unwrap() + 13;
        let places = [place(b"faulty-build="), place(b"faulty-state=")];
        (library, places)
    });
    let mut library = library.clone();
    for (&place, number) in places.iter().zip([version, state_format]) {
        library[place..place + 3].copy_from_slice(format!("{number:03}").as_bytes());
    }
    library
}
