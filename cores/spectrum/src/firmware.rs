//! The ROMs of each model: built in for the 48K and 128K, and recognised among the user's files for the rest.

use crate::disk::beta;
use crate::machine::memory::PAGE;
use crate::model::Model;
use corebay_plugin_api::{Error, FirmwareNeed, Launch, Result};
use corebay_spectrum_roms::{BASIC_48K, BASIC_128K, EDITOR_128K};

/// The SHA-1s of a set's parts, in order.
type RomSet = &'static [&'static str];

const PLUS2_SETS: &[RomSet] =
    &[&["72703f9a3e734f3c23ec34c0727aae4ccbef9a91", "de8b0d2d0379cfe7c39322a086ca6da68c7f23cb"]];

const PLUS2A_SETS: &[RomSet] = &[
    // English, version 4.0
    &[
        "e319ed08b4d53a5e421a75ea00ea02039ba6555b",
        "c9969fc36095a59787554026a9adc3b87678c794",
        "22e50c6ba4157a3f6a821bd9937cd26e292775c6",
        "65f031caa8148a5493afe42c41f4929deab26b4e",
    ],
    // English, version 4.1
    &[
        "62ec15a4af56cd1d206d0bd7011eac7c889a595d",
        "1a7812c383a3701e90e88d1da086efb0c033ac72",
        "8df145d10ff78f98138682ea15ebccb2874bf759",
        "be365f331942ec7ec35456b641dac56a0dbfe1f0",
    ],
    // Spanish, version 4.0
    &[
        "e9b0a60a1a8def511d59090b945d175bdc646346",
        "4e48f196427596c7990c175d135c15a039c274a4",
        "09fc005625589ef5992515957ce7a3167dec24b2",
        "ec8f644a81e2e9bcb58ace974103ea960361bad2",
    ],
];

pub fn need() -> FirmwareNeed {
    FirmwareNeed { sizes: vec![0x4000, 0x8000, 0x1_0000], folders: vec!["/usr/share/spectrum-roms".into()] }
}

pub fn sha1(bytes: &[u8]) -> String {
    sha1_smol::Sha1::from(bytes).digest().to_string()
}

#[derive(Clone)]
pub struct Firmware {
    plus2: Option<Vec<u8>>,
    plus2a: Option<Vec<u8>>,
    pub trdos: Option<Vec<u8>>,
    folder: String,
}

impl Firmware {
    pub fn new(launch: &Launch) -> Self {
        // A set comes as one file, or as a file for each chip or page.
        let parts = launch.firmware.iter().flat_map(|file| file.bytes.chunks(PAGE));
        let parts: Vec<_> = parts.map(|part| (sha1(part), part)).collect();
        let find = |hash: &&str| parts.iter().find(|part| part.0 == *hash).map(|part| part.1);
        let assemble = |sets: &[RomSet]| {
            sets.iter().find_map(|set| set.iter().map(find).collect::<Option<Vec<_>>>()).map(|parts| parts.concat())
        };
        let trdos = beta::choose_rom(parts.iter().map(|part| part.1)).map(Vec::from);
        let folder = if launch.firmware_folder.is_empty() { "the firmware folder" } else { &launch.firmware_folder };
        Self { plus2: assemble(PLUS2_SETS), plus2a: assemble(PLUS2A_SETS), trdos, folder: folder.into() }
    }

    pub fn lacking_trdos(&self, need: &str) -> Error {
        Error::halted(format!(
            "{need}, which needs the TR-DOS ROM: put trdos.rom (16K, version 5.03 or later) in {} or beside the game",
            self.folder
        ))
    }

    /// The model's ROM pages, in order.
    pub fn roms(&self, model: Model) -> Result<Vec<&[u8]>> {
        match (model, &self.plus2, &self.plus2a) {
            (Model::Spectrum48, ..) => Ok(vec![BASIC_48K]),
            (Model::Plus2, Some(set), _) | (Model::Plus2A, _, Some(set)) => Ok(set.chunks(PAGE).collect()),
            (Model::Plus2A, ..) => Err(Error::new(format!(
                "the ZX Spectrum +2A/+3 needs its ROMs (plus3-0.rom to plus3-3.rom): put them in {}, or install \
                 Debian's spectrum-roms",
                self.folder
            ))),
            // The +2 is a 128K in another case, and runs its ROMs as well as its own.
            _ => Ok(vec![EDITOR_128K, BASIC_128K]),
        }
    }
}
