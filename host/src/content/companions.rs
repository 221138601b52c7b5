//! Files that belong with a game, such as key maps and cheats. The host finds them and the core reads them.

use super::Origin;
use super::archive::Archive;
use crate::api::call::ReadCompanion;
use crate::api::{Companion, File, Options};
use crate::files;
use crate::play::Setup;
use crate::settings::{Problem, presets};
use anyhow::Result;
use std::path::{Path, PathBuf};

/// How far a file's name is from the game's.
const SAME_NAME: u8 = 0;
const SAME_TITLE: u8 = 1;
const SAME_ARCHIVE: u8 = 2;

#[derive(Default)]
pub struct Companions {
    pub merged: Companion,
    /// The files that were read.
    pub names: Vec<String>,
    pub problems: Vec<Problem>,
}

impl Companions {
    /// Reads the best match for each of the core's companion extensions.
    pub fn read(setup: &Setup) -> Self {
        let mut companions = Self::default();
        let core = setup.descriptor();
        if core.companions.is_empty() {
            return companions;
        }
        let mut places = Places::around(&setup.content.origin, &core.id);
        let pictures = presets::picture_extensions(&core.id);
        let game_extensions: Vec<_> = core.extensions.iter().filter(|it| !pictures.contains(it)).cloned().collect();
        for extension in &core.companions {
            let Some((distance, path, file)) = places.best(extension, &game_extensions) else { continue };
            let ask = |file| anyhow::Ok(setup.build.load(&setup.isolation)?.ask(&ReadCompanion { file })?);
            let warnings = match file.and_then(ask) {
                // Another release of the game has the same keys, but may be for another model.
                Ok(companion) if distance == SAME_TITLE => {
                    companions.merge(&path, Companion { options: Options::new(), ..companion })
                }
                Ok(companion) => companions.merge(&path, companion),
                Err(error) => vec![error.root_cause().to_string()],
            };
            companions.problems.extend(warnings.into_iter().map(|message| Problem {
                file: path.clone(),
                line: None,
                message,
            }));
        }
        companions
    }

    fn merge(&mut self, path: &Path, companion: Companion) -> Vec<String> {
        let Companion { title, options, bindings, descriptions, start_sequence, cheats, warnings } = companion;
        self.names.push(files::name(path));
        let merged = &mut self.merged;
        if merged.title.is_empty() {
            merged.title = crate::text::printable(&title);
        }
        merged.options.extend(options);
        merged.bindings.extend(bindings);
        merged.descriptions.extend(descriptions.into_iter().map(|(key, text)| (key, crate::text::printable(&text))));
        merged.start_sequence.extend(start_sequence);
        merged.cheats.extend(cheats);
        warnings
    }
}

#[derive(Default)]
struct Places {
    /// The names of the game and of its archive.
    names: Vec<String>,
    beside: Vec<PathBuf>,
    archive: Option<(PathBuf, Archive)>,
}

impl Places {
    fn around(origin: &Origin, core: &str) -> Self {
        let Some(path) = origin.path().and_then(|path| std::path::absolute(path).ok()) else { return Self::default() };
        let mut beside: Vec<_> = path.parent().into_iter().flat_map(files::visible).collect();
        let wanted = presets::companion_folders(core);
        let is_wanted = |path: &&PathBuf| wanted.iter().any(|name| name.eq_ignore_ascii_case(&files::name(path)));
        beside.extend(beside.iter().filter(is_wanted).flat_map(|folder| files::visible(folder)).collect::<Vec<_>>());
        let mut places = Self { names: vec![files::name(&path)], beside, archive: None };
        if let Origin::Entry { name, .. } = origin {
            places.names.insert(0, files::name(Path::new(name)));
            places.archive = Archive::open(&path).ok().map(|archive| (path, archive));
        }
        places
    }

    /// A loose file wins over an equally well named one in the archive, since the user can edit it.
    fn best(&mut self, extension: &str, game_extensions: &[String]) -> Option<(u8, PathBuf, Result<File>)> {
        let distance = |path: &Path| self.names.iter().filter_map(|game| distance(game, &files::name(path))).min();
        let loose =
            self.beside.iter().filter(|path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension)));
        let loose = loose.filter_map(|path| Some((distance(path)?, path.clone()))).min();

        let entries = || self.archive.iter().flat_map(|(_, archive)| archive.names());
        let holds_one_game = entries().filter(|name| game_extensions.contains(&files::extension(name))).count() <= 1;
        let rated =
            |name: &str| Some((distance(Path::new(name)).or(holds_one_game.then_some(SAME_ARCHIVE))?, name.to_owned()));
        let zipped = entries().filter(|name| files::extension(name) == extension).filter_map(rated).min();

        match (loose, zipped) {
            (Some((near, path)), zipped) if zipped.as_ref().is_none_or(|(other, _)| near <= *other) => {
                let file = files::load(&path);
                Some((near, path, file))
            }
            (_, zipped) => {
                let ((near, name), (path, archive)) = zipped.zip(self.archive.as_mut())?;
                Some((near, format!("{}#{name}", path.display()).into(), archive.read(&name)))
            }
        }
    }
}

/// Collections add the year and the publisher in brackets.
fn distance(game: &str, companion: &str) -> Option<u8> {
    let stem = |name: &str| name.rsplit_once('.').map_or(name, |(stem, _)| stem).to_lowercase();
    let title = |stem: &str| -> String {
        stem.chars().take_while(|it| !['(', '['].contains(it)).filter(|it| it.is_alphanumeric()).collect()
    };
    let (own, other) = (stem(game), stem(companion));
    if other == own || other == game.to_lowercase() {
        return Some(SAME_NAME);
    }
    (!title(&own).is_empty() && title(&own) == title(&other)).then_some(SAME_TITLE)
}

#[cfg(test)]
mod tests {
    use super::distance;

    #[test]
    fn a_companion_has_the_games_name_or_title_and_not_a_sequels() {
        assert_eq!(distance("Maze.TAP", "maze.pok"), Some(0));
        assert_eq!(distance("maze.tap", "maze.tap.pok"), Some(0));
        assert_eq!(distance("DeepMaze.tzx", "Deep Maze (1984)(Someone).pok"), Some(1));
        assert_eq!(distance("Deep Maze.tzx", "Deep Maze 2 (1985).pok"), None);
        assert_eq!(distance("(a).tzx", "(b).pok"), None);
    }
}
