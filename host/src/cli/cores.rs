//! `corebay cores`.

use super::Output;
use super::game_args::pair;
use anyhow::{Context, Result, bail};
use corebay::check::{self, Finding, Subject, Verdict};
use corebay::content::Origin;
use corebay::plugin::{CoreEntry, Refused, libretro_files};
use corebay::{files, text};
use serde_json::json;
use std::path::{Path, PathBuf};

/// List every core that was found, and every library that was refused
#[derive(clap::Args)]
pub struct Cores {
    /// Print JSON
    #[arg(long, global = true)]
    json: bool,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Test a plugin against the contract
    Check {
        /// The library, or the id of an installed core
        file: PathBuf,
        /// A game to test it with [default: its demo, or the empty machine]
        game: Option<PathBuf>,
        /// Set an option of the core
        #[arg(long = "option", value_name = "KEY=VALUE", value_parser = pair)]
        options: Vec<(String, String)>,
    },
    /// Write each shipped core as a libretro core, with its .info file
    Export {
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
    #[command(name = check::SIDE_BY_SIDE_COMMAND, hide = true)]
    SideBySide,
}

impl Cores {
    pub fn execute(&self, out: &mut Output) -> Result<()> {
        match &self.command {
            None => self.list(out),
            Some(Command::Check { file, game, options }) => {
                let game = game.as_deref().map(Origin::parse);
                self.check(&Subject { core: file.clone(), game, options: options.clone() }, out)
            }
            Some(Command::Export { folder }) => self.export(folder, out),
            Some(Command::SideBySide) => out.bytes(&check::serve_side_by_side(&mut super::catalog()?)?),
        }
    }

    fn check(&self, subject: &Subject, out: &mut Output) -> Result<()> {
        let findings = check::run(subject, &mut super::catalog()?)?;
        if self.json {
            out.json(&serde_json::to_value(&findings)?)?;
        } else {
            let row = |it: &Finding| [it.verdict.to_string(), it.check.into(), it.detail.clone()];
            out.table(&findings.iter().map(row).collect::<Vec<_>>())?;
        }
        let failed: Vec<_> = findings.iter().filter(|it| it.verdict == Verdict::Failed).map(|it| it.check).collect();
        if !failed.is_empty() {
            bail!("{}: failed: {}", subject.core.display(), failed.join(", "));
        }
        Ok(())
    }

    fn export(&self, folder: &Path, out: &mut Output) -> Result<()> {
        let mut written = Vec::new();
        for entry in super::catalog()?.cores.iter().filter(|entry| entry.shipped) {
            for file in libretro_files(entry).with_context(|| entry.descriptor.id.clone())? {
                let path = folder.join(text::file_name(&file.name));
                files::write(&path, &file.bytes)?;
                written.push(path.display().to_string());
            }
        }
        if self.json { out.json(&written.into()) } else { written.iter().try_for_each(|path| out.line(path)) }
    }

    fn list(&self, out: &mut Output) -> Result<()> {
        let catalog = super::catalog()?;
        if self.json {
            let accepted = |CoreEntry { descriptor: core, path, shipped, interface, .. }: &CoreEntry| {
                json!({
                    "id": core.id, "name": core.name, "version": core.version, "path": path.to_string_lossy(),
                    "interface": interface, "shipped": shipped, "extensions": core.extensions,
                })
            };
            let refused = |it: &Refused| json!({ "path": it.path.to_string_lossy(), "refused": it.reason });
            return out.json(&catalog.cores.iter().map(accepted).chain(catalog.refused.iter().map(refused)).collect());
        }
        let row = |entry: &CoreEntry| {
            let core = &entry.descriptor;
            let hidden = catalog.by_id(&core.id).is_some_and(|first| first.path != entry.path);
            let note = if hidden { " (another file has this id)" } else { "" };
            [core.id.clone(), core.version.clone(), core.name.clone(), format!("{}{note}", entry.path.display())]
        };
        out.table(&catalog.cores.iter().map(row).collect::<Vec<_>>())?;
        for refused in &catalog.refused {
            out.line(format!("refused {}: {}", refused.path.display(), refused.reason))?;
        }
        out.line(format!("Drop more cores into {}", catalog.folders.cores.display()))
    }
}
