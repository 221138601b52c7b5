//! Gathers the files that might be a core's firmware. The core recognises them by content.

use super::Origin;
use super::archive::Archive;
use crate::api::{Descriptor, File, FirmwareNeed};
use crate::files;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// Bytes from the folders that are meant for firmware.
const MAX_INSTALLED: usize = 64 << 20;
/// Bytes from the game's folder, and again from its archive. Either may hold thousands of games of a ROM's size.
const MAX_NEARBY: usize = 8 << 20;
/// More files than this with one of the core's own extensions are a collection of games.
const MAX_NAMED_LIKE_GAMES: usize = 256;

pub fn gather(need: &FirmwareNeed, core: &Descriptor, firmware_folder: &Path, game: &Origin) -> Vec<File> {
    let fits = |size: u64| need.sizes.contains(&size);
    let load =
        |path: PathBuf| path.metadata().ok().filter(|file| fits(file.len())).and_then(|_| files::load(&path).ok());

    let walk = walkdir::WalkDir::new(firmware_folder).follow_links(true).max_depth(3).sort_by_file_name();
    let users = walk.into_iter().flatten().map(walkdir::DirEntry::into_path);
    let packaged = need.folders.iter().flat_map(|folder| files::list(Path::new(folder)));
    let mut gathered: Vec<_> = up_to(MAX_INSTALLED, users.chain(packaged).filter_map(load)).collect();

    let beside = game.folder().into_iter().flat_map(|folder| files::visible(&folder));
    let beside = likeliest_first(beside.map(|path| (files::name(&path), path)), core);
    gathered.extend(up_to(MAX_NEARBY, beside.filter_map(load)));

    if let Origin::Entry { archive, .. } = game
        && let Ok(mut archive) = Archive::open(archive)
    {
        let fitting = archive.entries().iter().filter(|entry| fits(entry.size));
        let zipped: Vec<_> = likeliest_first(fitting.map(|it| (it.base_name().into(), it.clone())), core).collect();
        gathered.extend(up_to(MAX_NEARBY, zipped.iter().filter_map(|entry| archive.read_entry(entry).ok())));
    }
    gathered
}

/// Among games a ROM is the odd one out, so the rarest extensions come first.
fn likeliest_first<T>(named: impl Iterator<Item = (String, T)>, core: &Descriptor) -> impl Iterator<Item = T> {
    let mut kinds = BTreeMap::<_, Vec<_>>::new();
    for (name, item) in named {
        kinds.entry(files::extension(&name)).or_default().push((name, item));
    }
    kinds.retain(|extension, kind| kind.len() <= MAX_NAMED_LIKE_GAMES || !core.extensions.contains(extension));
    let mut kinds: Vec<_> = kinds.into_values().collect();
    kinds.sort_by_key(Vec::len);
    kinds.into_iter().flat_map(|mut kind| {
        kind.sort_by(|(a, _), (b, _)| a.cmp(b));
        kind.into_iter().map(|(_, item)| item)
    })
}

fn up_to(limit: usize, files: impl Iterator<Item = File>) -> impl Iterator<Item = File> {
    let mut total = 0;
    files.take_while(move |file| {
        total += file.bytes.len();
        total <= limit
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rom_is_found_behind_any_number_of_games_of_its_size() {
        const SIZE: u64 = 1 << 16;
        let folder = tempfile::tempdir().unwrap();
        let games = (0..300).flat_map(|number| [format!("{number}.own"), format!("{number}.other")]);
        for name in games.chain(["zz.rom".into(), "zz".into()]) {
            std::fs::File::create(folder.path().join(name)).unwrap().set_len(SIZE).unwrap();
        }
        let need = FirmwareNeed { sizes: vec![SIZE], folders: Vec::new() };
        let core = Descriptor { extensions: vec!["own".into()], ..Descriptor::default() };
        let found = gather(&need, &core, &folder.path().join("none"), &Origin::File(folder.path().join("1.own")));
        let names: Vec<_> = found.iter().map(|file| file.name.as_str()).collect();
        assert_eq!((&names[..3], names.len()), (&["zz", "zz.rom", "0.other"][..], MAX_NEARBY / SIZE as usize));
    }
}
