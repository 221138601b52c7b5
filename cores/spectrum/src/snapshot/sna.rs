//! SNA: 27 bytes of registers and the RAM as it is paged. A 128K adds its other banks.

use super::{Snapshot, interrupt_mode, little_endian};
use crate::disk::beta::Latches;
use crate::machine::memory::{PAGE, Paging};
use crate::model::Model;
use crate::reader::Reader;
use corebay_padding as padding;
use corebay_plugin_api::{Error, Result};

const HEADER: usize = 27;
const SIZE_48K: usize = HEADER + 3 * PAGE;
/// If bank 2 or 5 is paged in at the top it is stored twice.
pub const SIZES: [usize; 3] = [SIZE_48K, SIZE_48K + 4 + 5 * PAGE, SIZE_48K + 4 + 6 * PAGE];

fn unpaged_banks(top: usize) -> impl Iterator<Item = usize> {
    (0..8).filter(move |bank| ![5, 2, top].contains(bank))
}

/// Without its padding.
pub fn size(bytes: &[u8]) -> Option<usize> {
    SIZES.into_iter().rfind(|&size| size <= bytes.len()).filter(|&size| padding::follows(bytes, size))
}

/// Whether it has an SNA's size, and its header ends with a stack in RAM, an interrupt mode and a border.
pub fn is_recognisable(bytes: &[u8]) -> bool {
    size(bytes).is_some_and(|size| padding::rounds_up(bytes, size))
        && matches!(bytes[..HEADER], [.., 0x40..=0xFF, 0..=2, 0..=15])
        && read(bytes).is_ok()
}

pub fn read(bytes: &[u8]) -> Result<Snapshot> {
    let Some(size) = size(bytes) else {
        let [small, large, largest] = SIZES;
        return Err(Error::new(format!(
            "an SNA snapshot has {small}, {large} or {largest} bytes, and this has {}",
            bytes.len()
        )));
    };
    let mut snapshot = Snapshot::blank(if size == SIZE_48K { Model::Spectrum48 } else { Model::Spectrum128 });
    let (mut file, cpu) = (Reader(&bytes[..size]), &mut snapshot.cpu);
    cpu.i = file.u8()?;
    [cpu.hl_alt, cpu.de_alt, cpu.bc_alt, cpu.af_alt, cpu.hl, cpu.de, cpu.bc, cpu.iy, cpu.ix] = file.u16s()?;
    cpu.iff2 = file.u8()? & 4 != 0;
    cpu.iff1 = cpu.iff2;
    [cpu.r, cpu.f, cpu.a] = file.array()?;
    (cpu.sp, cpu.im) = (file.u16()?, interrupt_mode(file.u8()? & 3)?);
    snapshot.ula_port = file.u8()? & 7;
    let paged = file.take(3 * PAGE)?;

    if snapshot.model.is_128k() {
        (snapshot.cpu.pc, snapshot.paging.port_7ffd) = (file.u16()?, file.u8()?);
        if file.u8()? == 1 {
            (snapshot.model, snapshot.beta) = (Model::Pentagon, Some(Latches::ONLY_PAGED));
        }
        for bank in unpaged_banks(snapshot.paging.top_bank()) {
            let bytes = file.take(PAGE).map_err(crate::reader::within(format!("RAM bank {bank}")))?;
            snapshot.bank_mut(bank).copy_from_slice(bytes);
        }
    }
    for (bank, bytes) in [5, 2, snapshot.paging.top_bank()].into_iter().zip(paged.chunks(PAGE)) {
        snapshot.bank_mut(bank).copy_from_slice(bytes);
    }
    if !snapshot.model.is_128k() {
        let sp = snapshot.cpu.sp;
        let [Some(low), Some(high)] = [sp, sp.wrapping_add(1)].map(|address| snapshot.byte_mut(address).copied())
        else {
            return Err(Error::new(format!("its stack, which holds the program counter, is in ROM at {sp:#06X}")));
        };
        (snapshot.cpu.pc, snapshot.cpu.sp) = (u16::from_le_bytes([low, high]), sp.wrapping_add(2));
    }
    Ok(snapshot)
}

pub fn write(mut snapshot: Snapshot) -> Result<Vec<u8>> {
    let pc = snapshot.resume_address();
    if snapshot.paging.port_1ffd & 1 != 0 {
        return Err(Error::new("SNA cannot hold the +2A's all-RAM paging; use SZX or Z80"));
    }
    if !snapshot.model.is_128k() {
        snapshot.cpu.sp = snapshot.cpu.sp.wrapping_sub(2);
        for (offset, byte) in (0..).zip(pc.to_le_bytes()) {
            let place = snapshot.byte_mut(snapshot.cpu.sp.wrapping_add(offset));
            *place.ok_or_else(|| Error::new("SNA needs a stack in RAM for the program counter; use SZX or Z80"))? =
                byte;
        }
    }
    let (cpu, Paging { port_7ffd, .. }, top) = (&snapshot.cpu, snapshot.paging, snapshot.paging.top_bank());
    let mut file = vec![cpu.i];
    file.extend(little_endian(&[
        cpu.hl_alt, cpu.de_alt, cpu.bc_alt, cpu.af_alt, cpu.hl, cpu.de, cpu.bc, cpu.iy, cpu.ix,
    ]));
    file.extend([u8::from(cpu.iff2) << 2, cpu.r]);
    file.extend(little_endian(&[cpu.af(), cpu.sp]));
    file.extend([cpu.im, snapshot.ula_port & 7]);
    file.extend([5, 2, top].into_iter().flat_map(|bank| snapshot.bank(bank)));
    if snapshot.model.is_128k() {
        file.extend(
            pc.to_le_bytes().into_iter().chain([port_7ffd, snapshot.beta.is_some_and(|beta| beta.paged).into()]),
        );
        file.extend(unpaged_banks(top).flat_map(|bank| snapshot.bank(bank)));
    }
    Ok(file)
}
