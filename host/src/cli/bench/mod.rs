//! `corebay bench`.

mod runner;

use super::Output;
use super::game_args::CoreArgs;
use anyhow::{Context, Result, ensure};
use corebay::api::{File, Options};
use corebay::content::Origin;
use corebay::files;
use corebay::play::Setup;
use corebay::plugin::{Build, Catalog, CoreEntry, Interface, Isolation, libretro_suffix};
use corebay::text::number;
use runner::Runner;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::{Duration, Instant};

/// The frames that each contestant runs before the next has its turn.
const TURN: u64 = 100;

/// Measure frames per CPU second, with picture and sound on
#[derive(clap::Args)]
pub struct Bench {
    /// The games to time
    #[arg(required = true, value_name = "GAME")]
    games: Vec<PathBuf>,
    #[command(flatten)]
    core: CoreArgs,
    /// Frames to time [default: as many as fit in a second]
    #[arg(long, value_name = "N", value_parser = number::<u64>)]
    frames: Option<u64>,
    /// Frames to run first, for booting and loading
    #[arg(long, value_name = "N", default_value = "600", value_parser = number::<u64>)]
    warmup: u64,
    /// Hold these controls or keys by turns, 16 frames each, so that games leave their title screens
    #[arg(long, value_name = "CONTROL,...", value_delimiter = ',')]
    play: Vec<String>,
    /// Run the core in a child process, as the window does, and count real time
    #[arg(long, conflicts_with = "interfaces")]
    isolate: bool,
    /// Also time the core in a child process and through its libretro interface, by turns
    #[arg(long)]
    interfaces: bool,
    /// Also time this core, by turns, on the games whose extension it lists
    #[arg(long = "peer", value_name = "ID|FILE")]
    peers: Vec<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Bench {
    pub fn execute(&self, out: &mut Output) -> Result<()> {
        ensure!(self.frames != Some(0), "--frames must be at least 1");
        let mut catalog = super::catalog()?;
        let (mut results, mut ratios) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
        for game in &self.games {
            let mut runners = self.contestants(game, &mut catalog)?;
            self.race(&mut runners).with_context(|| game.display().to_string())?;
            let (first, own) = (runners[0].1.speed(), &runners[0].1.machine.setup.descriptor().id);
            for (index, (way, runner)) in runners.iter().enumerate() {
                let (core, speed) = (&runner.machine.setup.descriptor().id, runner.speed());
                if !self.json {
                    let scale = match index {
                        0 => format!("{:7.0}× real time", speed / runner.frame_rate),
                        _ => format!("{:7.2}× as long  ", first / speed),
                    };
                    out.line(format!("{speed:9.0} frames/s {scale}  {core}, {way}  {}", game.display()))?;
                }
                if index > 0 {
                    ratios.entry(format!("{core}, {way}, beside {own}")).or_default().push(first / speed);
                }
                results.push(json!({
                    "game": game.to_string_lossy(), "core": core, "interface": way, "frames": runner.frames,
                    "seconds": runner.time.as_secs_f64(), "fps": speed.round(), "native_fps": runner.frame_rate,
                }));
            }
        }
        if self.json {
            return out.json(&Value::Array(results));
        }
        let mut repeated = ratios.iter().filter(|(_, ratios)| ratios.len() > 1);
        repeated.try_for_each(|(contest, ratios)| out.line(format!("{contest}: {}", summary(ratios))))
    }

    /// The game's own core comes first. Each has the name of the way that it is called.
    fn contestants(&self, game: &Path, catalog: &mut Catalog) -> Result<Vec<(&'static str, Runner)>> {
        let isolation = if self.isolate { catalog.child() } else { Isolation::InProcess };
        let own = Setup::new(&self.core.request(Some(Origin::parse(game))), catalog, &isolation)?;
        let on = |entry: &CoreEntry, options: Options| {
            anyhow::Ok(Setup { build: Rc::new(Build::new(entry, &own.folders)?), options, ..own.clone() })
        };
        // Other cores stay out of the user's catalog, where they could be chosen for the next game.
        let mut others = catalog.clone();
        let mut setups = vec![own.clone()];
        if self.interfaces {
            setups.push(Setup { isolation: catalog.child(), ..own.clone() });
        }
        if self.interfaces && own.build.entry.interface == Interface::Native {
            let copy = files::scratch(&own.folders.cache, &libretro_suffix())?;
            std::fs::copy(&own.build.entry.path, copy.path())?;
            let prefixed =
                |(key, value): (&String, &String)| (format!("corebay_{}_{key}", own.descriptor().id), value.clone());
            setups.push(on(&others.find(copy.path())?, own.options.iter().map(prefixed).collect())?);
        }
        for peer in &self.peers {
            let entry = others.find(peer)?;
            if own
                .content
                .file
                .as_ref()
                .map(File::extension)
                .is_some_and(|it| entry.descriptor.extensions.contains(&it))
            {
                setups.push(on(&entry, Options::new())?);
            }
        }
        setups.into_iter().map(|setup| Ok((way(&setup), Runner::open(setup, &self.play)?))).collect()
    }

    /// All run the same frames, in short turns, so that a change in the machine's speed touches all alike.
    fn race(&self, runners: &mut [(&str, Runner)]) -> Result<()> {
        runners.iter_mut().try_for_each(|(_, runner)| runner.run(self.warmup))?;
        let (end, mut done) = (Instant::now() + Duration::from_secs(runners.len() as u64), 0);
        while self.frames.map_or_else(|| Instant::now() < end, |frames| done < frames) {
            let turn = self.frames.map_or(TURN, |frames| TURN.min(frames - done));
            runners.iter_mut().try_for_each(|(_, runner)| runner.time(turn))?;
            done += turn;
        }
        Ok(())
    }
}

fn summary(ratios: &[f64]) -> String {
    let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
    let least = ratios.iter().copied().fold(f64::INFINITY, f64::min);
    format!("{mean:.2}× as long over {} games (geometric mean), and at least {least:.2}×", ratios.len())
}

fn way(setup: &Setup) -> &'static str {
    match (&setup.isolation, setup.build.entry.interface) {
        (Isolation::Child(_), _) => "child",
        (Isolation::InProcess, Interface::Native) => "native",
        (Isolation::InProcess, Interface::Libretro) => "libretro",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_summary_has_the_geometric_mean_and_the_least() {
        assert_eq!(summary(&[8.0, 2.0]), "4.00× as long over 2 games (geometric mean), and at least 2.00×");
    }
}
