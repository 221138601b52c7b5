//! The files that disks come in. TRD is the sectors in order, and may leave out the unused ones at the end.
//! SCL is only the files: a count, their catalogue entries without places, their sectors, and a checksum.

use super::catalogue::{self, Entry, INFO_SECTOR, Info, MOST_FILES};
use super::{Disk, MOST_SECTORS, SECTOR_SIZE, SECTORS_PER_TRACK, Sector};
use crate::firmware::sha1;
use crate::reader::{Reader, within};
use corebay_padding as padding;
use corebay_plugin_api::{Error, File, Result};
use serde::{Deserialize, Serialize};

pub const SCL_SIGNATURE: &[u8] = b"SINCLAIR";

/// The head of a drive goes this many cylinders past the last official one, and some disks use them.
const SPARE_CYLINDERS: u16 = 6;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Image {
    pub name: String,
    /// A hash of the file, under which what is written to the disk is kept.
    pub id: String,
    single_sided: bool,
    forty_tracks: bool,
    /// How many sectors the file has.
    length: u16,
    /// Without the zeros at the end.
    #[serde(with = "serde_bytes")]
    bytes: Vec<u8>,
    pub warnings: Vec<String>,
}

fn info_of(trd: &[u8]) -> Option<Info> {
    Info::read(trd.get(usize::from(INFO_SECTOR) * SECTOR_SIZE..)?.first_chunk()?)
}

/// Whether it has the sector in which TR-DOS describes a disk.
pub fn looks_like_trd(bytes: &[u8]) -> bool {
    bytes.len() <= usize::from(MOST_SECTORS) * SECTOR_SIZE
        && padding::follows(bytes, bytes.len() - bytes.len() % SECTOR_SIZE)
        && info_of(bytes).is_some_and(|info| info.has_known_kind() && usize::from(info.files) <= MOST_FILES)
}

impl Image {
    pub fn parse(file: &File) -> Result<Self> {
        let mut warnings = Vec::new();
        let is_scl = file.bytes.starts_with(SCL_SIGNATURE) && !looks_like_trd(&file.bytes);
        let mut bytes = if is_scl {
            lay_out(&file.bytes, &mut warnings)?
        } else if file.extension() == "scl" && !looks_like_trd(&file.bytes) {
            return Err(Error::new("it does not begin with the signature of an SCL disk"));
        } else {
            file.bytes.clone()
        };
        let (least, most) = ((usize::from(INFO_SECTOR) + 1) * SECTOR_SIZE, usize::from(MOST_SECTORS) * SECTOR_SIZE);
        if !(least..=most).contains(&bytes.len()) {
            return Err(Error::new(format!("a TRD disk has {least} to {most} bytes, and this has {}", bytes.len())));
        }
        let (info, length) = (info_of(&bytes), bytes.len().div_ceil(SECTOR_SIZE) as u16);
        bytes.truncate(bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1));
        let mut image = Self {
            name: file.name.clone(),
            id: sha1(&file.bytes)[..16].into(),
            single_sided: info.is_some_and(|info| info.is_single_sided()),
            forty_tracks: info.is_some_and(|info| info.has_forty_tracks()),
            length,
            bytes,
            warnings,
        };
        let disk = Disk::inserted(image.clone());
        if let Some(cut) = catalogue::entries(&disk).find(|entry| !entry.is_deleted() && image.cuts_short(entry)) {
            image.warnings.push(format!("The disk is cut short: it ends before its file {} does.", cut.label()));
        }
        Ok(image)
    }

    pub fn sector(&self, place: u16) -> Sector {
        let (rest, mut sector) = (self.bytes.get(usize::from(place) * SECTOR_SIZE..).unwrap_or(&[]), [0; SECTOR_SIZE]);
        let length = rest.len().min(SECTOR_SIZE);
        sector[..length].copy_from_slice(&rest[..length]);
        sector
    }

    /// Whether the file ends before this entry's data does.
    pub fn cuts_short(&self, entry: &Entry) -> bool {
        entry.sectors > 0 && entry.end() > self.length && entry.end() <= self.nominal_sectors()
    }

    pub fn sides(&self) -> u16 {
        if self.single_sided { 1 } else { 2 }
    }

    pub fn has_forty_tracks(&self) -> bool {
        self.forty_tracks
    }

    fn nominal_cylinders(&self) -> u16 {
        if self.forty_tracks { 40 } else { 80 }
    }

    pub fn nominal_sectors(&self) -> u16 {
        (self.nominal_cylinders() * self.sides() * SECTORS_PER_TRACK).max(self.length.min(MOST_SECTORS))
    }

    /// The drives have 80 tracks, so a disk with 40 takes two steps of the head for each.
    pub fn steps_per_cylinder(&self) -> u8 {
        1 + u8::from(self.forty_tracks)
    }

    /// As far as the head goes.
    pub fn last_cylinder(&self) -> u8 {
        let needed = self.nominal_sectors().div_ceil(self.sides() * SECTORS_PER_TRACK);
        (needed.max(self.nominal_cylinders() + SPARE_CYLINDERS) - 1) as u8
    }

    pub fn reachable_sectors(&self) -> u16 {
        ((u16::from(self.last_cylinder()) + 1) * self.sides() * SECTORS_PER_TRACK).min(MOST_SECTORS)
    }

    /// The place of the first sector under a head, if the disk has a track there.
    pub fn track_start(&self, cylinder: u8, side: u8) -> Option<u16> {
        let start = (u16::from(cylinder) * self.sides() + u16::from(side)) * SECTORS_PER_TRACK;
        (u16::from(side) < self.sides() && start < self.reachable_sectors()).then_some(start)
    }
}

/// Writes an SCL's files to an empty disk.
fn lay_out(scl: &[u8], warnings: &mut Vec<String>) -> Result<Vec<u8>> {
    let mut file = Reader(&scl[SCL_SIGNATURE.len()..]);
    let count = usize::from(file.u8().map_err(within("the header"))?);
    if count > MOST_FILES {
        return Err(Error::new(format!("it has {count} files, and a TR-DOS disk holds {MOST_FILES}")));
    }
    let headers = file.take(count * 14).map_err(within("the catalogue"))?;
    let entries: Vec<_> = headers.chunks(14).map(Entry::read).collect();
    let mut disk = Disk::inserted(Image::default());
    // A few files need more tracks than the usual 160.
    let needed: u16 = entries.iter().map(|entry| u16::from(entry.sectors)).sum();
    if needed >= MOST_SECTORS - SECTORS_PER_TRACK {
        return Err(Error::new(format!("its files have {needed} sectors, which no TR-DOS disk holds")));
    }
    catalogue::format(&mut disk, *b"        ", needed);
    for entry in entries {
        let data = file.take(usize::from(entry.sectors) * SECTOR_SIZE);
        catalogue::add(&mut disk, entry, data.map_err(within(format!("the file {}", entry.label())))?)
            .map_err(|_| Error::new(format!("the file {} does not fit on the disk", entry.label())))?;
    }
    let sum = scl[..scl.len() - file.0.len()].iter().fold(0_u32, |sum, &byte| sum.wrapping_add(byte.into()));
    // Some writers leave the checksum out.
    if !padding::follows(file.0, 0) && file.u32().is_ok_and(|stated| stated != sum) {
        warnings.push("The disk's checksum is wrong, so its files may be damaged.".into());
    }
    Ok(disk.to_trd())
}
