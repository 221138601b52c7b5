//! Every byte of RAM and ROM in one array, and a table of where each 64 bytes of the address space lead.
//!
//! Entries that need more than a look-up have a high bit set, so one bounds check sorts the plain accesses from
//! the rest.

use std::ops::Range;

pub const CONSOLE_RAM: usize = 128;
/// The 6507 has 13 address lines. The highest selects the cartridge.
pub const ADDRESS_MASK: u16 = 0x1FFF;
pub const WINDOW: u16 = 0x1000;

const PAGE: usize = 64;
const PAGES: usize = (ADDRESS_MASK as usize + 1) / PAGE;

/// Room for the largest cartridge. A fixed size makes the bounds check a comparison with a constant.
const CAPACITY: usize = 640 * 1024;

/// An address plus its page's entry, in 32 bits, is an offset in memory with some of these flags.
const TIA: u32 = 1 << 31;
const RIOT: u32 = 1 << 30;
const WRITE_PORT: u32 = 1 << 29;
/// The board acts on accesses to this page.
const WATCHED: u32 = 1 << 28;
/// A debugger waits for a write in this page.
const TRAPPED: u32 = 1 << 27;

/// Below the cartridge, A7 chooses between the TIA and the RIOT, and A9 between the RIOT's RAM and the rest.
const CONSOLE_PAGES: [u32; PAGES / 2] = {
    let mut pages = [TIA; PAGES / 2];
    let mut address = 0;
    while address < WINDOW as u32 {
        if address & 0x80 != 0 {
            let ram = (address % CONSOLE_RAM as u32).wrapping_sub(address);
            pages[address as usize / PAGE] = if address & 0x200 == 0 { ram } else { RIOT };
        }
        address += PAGE as u32;
    }
    pages
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Tia,
    Riot,
    /// An offset in [`Memory::bytes`].
    Readable(usize),
    WritePort(usize),
}

/// The cartridge slot has no read/write line, so its RAM has one range of addresses for each.
#[derive(Clone, Copy, Debug)]
pub struct RamPorts {
    pub write: u16,
    pub read: u16,
    pub size: usize,
}

pub struct Memory {
    /// The console's RAM, then the cartridge's RAM, then its ROM.
    pub bytes: Box<[u8; CAPACITY]>,
    rom_start: usize,
    rom_end: usize,
    pages: [u32; PAGES],
    /// The address of the trap, until it is written.
    trap: Option<u16>,
}

impl Memory {
    pub fn new(cartridge_ram: usize, rom: &[u8]) -> Self {
        let rom_start = CONSOLE_RAM + cartridge_ram;
        let rom_end = rom_start + rom.len();
        let mut bytes: Box<[u8; CAPACITY]> = vec![0; CAPACITY].try_into().expect("the sizes are equal");
        bytes[rom_start..rom_end].copy_from_slice(rom);
        Self { bytes, rom_start, rom_end, pages: [TIA; PAGES], trap: None }
    }

    pub fn all_ram(&self) -> Range<usize> {
        0..self.rom_start
    }

    pub fn cartridge_ram(&self) -> Range<usize> {
        CONSOLE_RAM..self.rom_start
    }

    pub fn rom(&self) -> Range<usize> {
        self.rom_start..self.rom_end
    }

    #[inline(always)]
    fn entry(&self, address: u16) -> u32 {
        self.pages[usize::from(address & ADDRESS_MASK) / PAGE]
    }

    #[inline(always)]
    fn locate(&self, address: u16) -> u32 {
        self.entry(address).wrapping_add((address & ADDRESS_MASK).into())
    }

    /// The byte at an address, if reading it has no effect.
    #[inline(always)]
    pub fn plain(&self, address: u16) -> Option<u8> {
        self.bytes.get(self.locate(address) as usize).copied()
    }

    /// The three bytes from an address on, lowest first, if reading them has no effect.
    #[inline(always)]
    pub fn plain_code(&self, address: u16) -> Option<u32> {
        let offset = self.locate(address) as usize;
        if offset <= CAPACITY - 4 {
            // A second look-up costs less than a test for the page's end, which the host mispredicts.
            if self.entry(address) == self.entry(address.wrapping_add(2)) {
                return self.bytes[offset..].first_chunk().copied().map(u32::from_le_bytes);
            }
            std::hint::cold_path();
            return self.code_across_pages(address);
        }
        None
    }

    #[inline(never)]
    fn code_across_pages(&self, address: u16) -> Option<u32> {
        let byte = |offset| self.plain(address.wrapping_add(offset));
        Some(u32::from_le_bytes([byte(0)?, byte(1)?, byte(2)?, 0]))
    }

    /// A byte of the console's RAM that the board does not watch.
    #[inline(always)]
    pub fn plain_ram(&mut self, address: u16) -> Option<&mut u8> {
        let offset = self.locate(address) as usize;
        self.bytes[..CONSOLE_RAM].get_mut(offset)
    }

    #[inline(always)]
    pub fn is_plain_tia(&self, address: u16) -> bool {
        self.entry(address) == TIA
    }

    #[inline]
    pub fn is_watched(&self, address: u16) -> bool {
        self.locate(address) & WATCHED != 0
    }

    #[inline]
    pub fn target(&self, address: u16) -> Target {
        let place = self.locate(address);
        let offset = (place % TRAPPED) as usize;
        match place {
            TIA.. => Target::Tia,
            RIOT.. => Target::Riot,
            WRITE_PORT.. => Target::WritePort(offset),
            _ => Target::Readable(offset),
        }
    }

    /// Changes whenever a bank does. Each bank covers one of these addresses, which no fixed RAM hides.
    #[inline]
    pub fn window_outline(&self) -> [u32; 4] {
        [0x1200, 0x1400, 0x1800, 0x1C00].map(|address| self.locate(address) & !(WATCHED | TRAPPED))
    }

    /// Makes a new layout.
    #[inline]
    pub fn lay_out(&mut self, fill: impl FnOnce(&mut Layout)) {
        self.pages[..PAGES / 2].copy_from_slice(&CONSOLE_PAGES);
        let mut layout = Layout { rom: self.rom(), pages: &mut self.pages, notes: None };
        fill(&mut layout);
        if let Some(address) = self.trap {
            layout.flag(address..address + 1, TRAPPED);
        }
    }

    /// From the next layout on, no access to this address is plain. Returns the old trap, unless it has sprung.
    pub fn set_trap(&mut self, address: Option<u16>) -> Option<u16> {
        std::mem::replace(&mut self.trap, address.map(|address| address & ADDRESS_MASK))
    }

    #[inline]
    pub fn spring_trap(&mut self, written: u16) {
        self.trap.take_if(|address| *address == written & ADDRESS_MASK);
    }

    /// Puts a layout into words, without applying it.
    pub fn describe(&self, lay_out: impl FnOnce(&mut Layout)) -> Vec<Note> {
        let mut notes = Vec::new();
        lay_out(&mut Layout { rom: self.rom(), pages: &mut [0; PAGES], notes: Some(&mut notes) });
        notes
    }
}

/// One part of the cartridge's window, in words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    pub address: u16,
    pub content: String,
    pub rom_bank_size: Option<usize>,
}

/// A board fills the window through this. Later parts cover earlier ones, and bank numbers wrap.
pub struct Layout<'a> {
    rom: Range<usize>,
    pages: &'a mut [u32; PAGES],
    notes: Option<&'a mut Vec<Note>>,
}

impl Layout<'_> {
    pub fn rom_size(&self) -> usize {
        self.rom.len()
    }

    #[inline]
    pub fn rom(&mut self, address: u16, size: usize, bank: usize) {
        let bank = wrap(bank, self.rom_size() / size);
        self.point(address, size, (self.rom.start + bank * size) as u32);
        if let Some(notes) = &mut self.notes {
            notes.push(Note { address, content: format!("ROM bank {bank}"), rom_bank_size: Some(size) });
        }
    }

    #[inline]
    pub fn last_rom(&mut self, address: u16, size: usize) {
        self.rom(address, size, self.rom_size() / size - 1);
    }

    #[inline]
    pub fn ram(&mut self, ports: RamPorts, bank: usize) {
        let bank = wrap(bank, (self.rom.start - CONSOLE_RAM) / ports.size);
        self.ram_at(ports, bank * ports.size);
        self.note(ports.write.min(ports.read), if ports.size > 256 { "RAM bank" } else { "RAM page" }, bank);
    }

    /// `offset` is in the cartridge's RAM. Where the two ports coincide, the RAM can only be read.
    #[inline]
    pub fn ram_at(&mut self, ports: RamPorts, offset: usize) {
        let start = (CONSOLE_RAM + offset) as u32;
        self.point(ports.write, ports.size, start | WRITE_PORT);
        self.point(ports.read, ports.size, start);
    }

    /// Has the board told of accesses to these addresses, and their neighbours. This comes last in a layout.
    #[inline]
    pub fn watch(&mut self, addresses: Range<u16>) {
        self.flag(addresses, WATCHED);
    }

    #[inline]
    fn flag(&mut self, addresses: Range<u16>, flag: u32) {
        let pages = usize::from(addresses.start) / PAGE..usize::from(addresses.end).div_ceil(PAGE);
        for (entry, page) in self.pages[pages.clone()].iter_mut().zip(pages) {
            let address = (page * PAGE) as u32;
            *entry = (entry.wrapping_add(address) | flag).wrapping_sub(address);
        }
    }

    /// For a board that is counting cycles.
    pub fn watch_everything(&mut self) {
        self.watch(0..ADDRESS_MASK);
    }

    #[inline]
    pub fn note(&mut self, address: u16, kind: &str, number: usize) {
        if let Some(notes) = &mut self.notes {
            notes.push(Note { address, content: format!("{kind} {number}"), rom_bank_size: None });
        }
    }

    #[inline]
    fn point(&mut self, address: u16, size: usize, place: u32) {
        self.pages[usize::from(address) / PAGE..][..size / PAGE].fill(place.wrapping_sub(address.into()));
    }
}

#[inline]
fn wrap(bank: usize, banks: usize) -> usize {
    if bank < banks { bank } else { bank % banks }
}
