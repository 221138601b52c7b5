//! Which of an archive's entries are games, among the manuals, pictures and ROMs that come with them.

use super::{Archive, Entry};
use crate::api::Confidence;
use crate::plugin::{LISTED, Prober};
use crate::settings::presets;
use anyhow::{Result, bail};
use std::collections::HashSet;
use std::fmt;

/// With more likely entries than this, the names alone decide which are games.
const MAX_PROBED: usize = 64;

impl Archive {
    /// The entries that some core plays. A picture counts only where there is nothing else.
    pub fn games(&mut self, prober: &Prober) -> Vec<String> {
        let catalog = &prober.catalog;
        let picture_extensions: Vec<_> = catalog.ids().into_iter().flat_map(presets::picture_extensions).collect();
        let (mut listed, mut unlisted, mut pictures) = (Vec::new(), Vec::new(), Vec::new());
        for entry in self.distinct_entries() {
            let kind = match entry.extension() {
                extension if picture_extensions.contains(&extension) => &mut pictures,
                extension if catalog.knows_extension(&extension) => &mut listed,
                _ => &mut unlisted,
            };
            kind.push(entry.name.clone());
        }
        if listed.len() == 1 || listed.len() > MAX_PROBED {
            return listed;
        }
        unlisted.truncate(MAX_PROBED);
        // An entry that cannot be unpacked is taken by its name, so that opening it says why.
        let mut recognised = [(listed, Some(LISTED)), (unlisted, None)]
            .into_iter()
            .map(|(names, if_unreadable)| self.recognised(names, if_unreadable, prober));
        recognised.find(|games| !games.is_empty()).unwrap_or(pictures)
    }

    /// Without the empty ones, and the copies of one file in other folders.
    fn distinct_entries(&self) -> impl Iterator<Item = &Entry> {
        let mut seen = HashSet::new();
        let identity = |entry: &Entry| (entry.base_name().to_lowercase(), entry.size, entry.checksum);
        self.entries.iter().filter(move |entry| entry.size > 0 && seen.insert(identity(entry)))
    }

    fn recognised(&mut self, names: Vec<String>, if_unreadable: Option<Confidence>, prober: &Prober) -> Vec<String> {
        let rate = |name: String| {
            let best = |file| prober.rank(&file).first().map(|&(_, confidence)| confidence);
            self.read_sample(&name).map_or(if_unreadable, best).map(|confidence| (name, confidence))
        };
        let rated: Vec<_> = names.into_iter().filter_map(rate).collect();
        // Beside a sure game, something that only might be one is not worth a question.
        let bar = rated.iter().map(|&(_, confidence)| confidence).max().unwrap_or_default().min(LISTED);
        rated.into_iter().filter(|&(_, confidence)| confidence >= bar).map(|(name, _)| name).collect()
    }
}

pub fn only_game(archive: &mut Archive, prober: &Prober) -> Result<String> {
    let mut games = archive.games(prober);
    match (games.len(), archive.entries()) {
        // It is treated like a loose file: a named core may take it, and a refusal gives the cause.
        (0, [only]) => Ok(only.name.clone()),
        (0, _) => bail!("the zip file holds no game that a core recognises"),
        (1, _) => Ok(games.remove(0)),
        _ => Err(SeveralGames(games).into()),
    }
}

/// The names of an archive's games, for [`crate::content::Origin::Entry`].
#[derive(Debug)]
pub struct SeveralGames(pub Vec<String>);

impl fmt::Display for SeveralGames {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const SHOWN: usize = 20;
        let names = self.0[..self.0.len().min(SHOWN)].join(", ");
        let more = if self.0.len() > SHOWN { ", …" } else { "" };
        write!(f, "the zip file holds {} games; add #NAME to its path to choose one of: {names}{more}", self.0.len())
    }
}

impl std::error::Error for SeveralGames {}
