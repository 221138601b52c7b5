//! The command line.

mod bench;
mod cache;
mod cores;
mod disasm;
mod game_args;
mod info;
mod keys;
mod output;
mod run;

use crate::window::{self, Authoring};
use anyhow::{Context, Result};
pub use cache::catalog;
use clap::error::{ContextKind, ErrorKind};
use clap::{CommandFactory, Parser, Subcommand};
use corebay::plugin::child;
use corebay::{files, text};
pub use game_args::GameArgs;
use output::Output;
pub use output::warn;
use std::path::PathBuf;
use std::process::ExitCode;

/// Plays games on emulator cores: ZX Spectrum, Atari VCS, CHIP-8, and any that you drop in.
///
/// With a GAME it plays in a window; with none it shows your library.
#[derive(Parser)]
#[command(name = "corebay", version, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(flatten)]
    game: GameArgs,
    /// Start the game again whenever its file is rebuilt, and keep the breakpoints
    #[arg(long, requires = "game")]
    watch: bool,
    #[command(flatten)]
    symbols: disasm::SymbolArgs,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    Run(Box<run::Run>),
    Info(info::Info),
    Keys(keys::Keys),
    Cores(cores::Cores),
    Bench(bench::Bench),
    Disasm(disasm::Disasm),
    /// Print the completion script for a shell
    Completions {
        shell: clap_complete::Shell,
    },
    /// Print the manual page, as roff
    Man {
        /// Write it here instead, with a page for each command
        #[arg(value_name = "DIR")]
        folder: Option<PathBuf>,
    },
    #[command(name = child::SERVE_COMMAND, hide = true)]
    Serve,
}

pub fn main() -> ExitCode {
    let status = match Arguments::try_parse() {
        Err(error) if !error.use_stderr() => error.exit(),
        Err(error) => fail(&usage_line(&error), 2),
        Ok(arguments) => match execute(arguments) {
            Ok(()) => ExitCode::SUCCESS,
            Err(error) if output::is_closed(&error) => ExitCode::SUCCESS,
            Err(error) => fail(&text::error_line(&error), 1),
        },
    };
    cache::remove_temporary();
    status
}

fn fail(line: &str, status: u8) -> ExitCode {
    output::warn(line);
    ExitCode::from(status)
}

/// clap's first paragraph, on one line.
fn usage_line(error: &clap::Error) -> String {
    let message = error.to_string();
    let words = message.split("\n\n").next().unwrap_or_default().trim_start_matches("error:").split_whitespace();
    let suggested = error.get(ContextKind::SuggestedArg).filter(|_| error.kind() == ErrorKind::UnknownArgument);
    let hint = suggested.map_or("see --help".into(), |flag| format!("did you mean {flag}?"));
    format!("{}; {hint}", words.collect::<Vec<_>>().join(" "))
}

fn execute(arguments: Arguments) -> Result<()> {
    let Some(command) = arguments.command else {
        let authoring = Authoring { watch: arguments.watch, symbols: arguments.symbols.files };
        return window::run(catalog()?, &arguments.game.request(), &authoring);
    };
    let mut out = Output::reserve()?;
    match command {
        Command::Run(run) => run.execute(&mut out),
        Command::Info(info) => info.execute(&mut out),
        Command::Keys(keys) => keys.execute(&mut out),
        Command::Cores(cores) => cores.execute(&mut out),
        Command::Bench(bench) => bench.execute(&mut out),
        Command::Disasm(disasm) => disasm.execute(&mut out),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "corebay", &mut script);
            out.bytes(&script)
        }
        Command::Man { folder: Some(folder) } => std::fs::create_dir_all(&folder)
            .and_then(|()| clap_mangen::generate_to(Arguments::command(), &folder))
            .with_context(|| files::cannot_write(&folder)),
        Command::Man { folder: None } => {
            let mut page = Vec::new();
            clap_mangen::Man::new(Arguments::command()).render(&mut page)?;
            out.bytes(&page)
        }
        Command::Serve => child::serve(),
    }
}
