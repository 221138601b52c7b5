//! Reading and writing the blocks of an RZX file.

use crate::reader::{Reader, inflate, inflate_onto, text, within};
use crate::snapshot::{Snapshot, sna, szx, z80};
use corebay_plugin_api::{Error, Result};
use std::io::Write;
use std::ops::Range;
use std::sync::Arc;

pub const SIGNATURE: &[u8] = b"RZX!";

const CREATOR: u8 = 0x10;
const SNAPSHOT: u8 = 0x30;
const INPUT: u8 = 0x80;
/// A block's length counts its type and the length itself.
const BLOCK_HEADER: usize = 5;

// Flags of both kinds of block.
const EXTERNAL: u32 = 1;
const ENCRYPTED: u32 = 1;
const PACKED: u32 = 2;
/// In place of a frame's number of reads: they are those of the frame before.
const REPEATED: u16 = 0xFFFF;

/// All frames together, unpacked. An hour of play is a few megabytes.
pub const MOST_INPUT: usize = 256 << 20;
/// More than 100 hours.
const MOST_FRAMES: usize = 20_000_000;
/// More than fit in a recording that corebay writes, even with a snapshot for each frame.
const MOST_BLOCKS: usize = 1_000_000;
/// An SZX may carry a tape or a disk.
const LARGEST_SNAPSHOT: usize = 8 << 20;

#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub fetches: u16,
    read_count: u16,
    first_read: u32,
}

impl Frame {
    /// Within [`Recording::input`].
    pub fn reads(self) -> Range<usize> {
        self.first_read as usize..self.first_read as usize + usize::from(self.read_count)
    }
}

/// A snapshot, which is unpacked only when it is needed, and the frames up to the next.
pub struct Part {
    pub first_frame: u32,
    /// T-states into the frame, as the block of frames gives them.
    time: u32,
    extension: String,
    is_packed: bool,
    bytes: Vec<u8>,
}

impl Part {
    pub fn snapshot(&self) -> Result<Snapshot> {
        let read = || {
            let bytes = if self.is_packed { inflate(&self.bytes, LARGEST_SNAPSHOT)? } else { self.bytes.clone() };
            match self.extension.as_str() {
                _ if bytes.starts_with(szx::SIGNATURE) => szx::read(&bytes),
                "z80" => z80::read(&bytes),
                "sna" => sna::read(&bytes),
                other => Err(Error::new(format!("its format is {other:?}, and not SZX, Z80 or SNA"))),
            }
        };
        let snapshot = read().map_err(within(format!("the snapshot at frame {}", self.first_frame)))?;
        Ok(Snapshot { time: self.time % snapshot.model.timing().frame, ..snapshot })
    }
}

#[derive(Default)]
pub struct Recording {
    pub creator: String,
    /// The first begins at frame 0, and each has frames.
    pub parts: Vec<Part>,
    pub frames: Vec<Frame>,
    pub input: Arc<Vec<u8>>,
}

impl Recording {
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let (mut file, mut recording) = (Reader(bytes), Self::default());
        if !file.take(10).map_err(within("the header"))?.starts_with(SIGNATURE) {
            return Err(Error::new("it does not begin with the signature of an RZX recording"));
        }
        let (mut blocks, padding) = (0..MOST_BLOCKS, file.padding());
        while file.0.len() > padding {
            blocks.next().ok_or_else(|| Error::new(format!("it has more than {MOST_BLOCKS} blocks")))?;
            let offset = bytes.len() - file.0.len();
            recording.block(&mut file).map_err(within(format!("the block at byte {offset}")))?;
        }
        recording.drop_unplayed_snapshot();
        if recording.frames.is_empty() {
            return Err(Error::new("it has no frames"));
        }
        Ok(recording)
    }

    pub fn length(&self) -> u32 {
        self.frames.len() as u32
    }

    /// The index of the part that a frame is in.
    pub fn part_of(&self, frame: u32) -> usize {
        self.parts.partition_point(|part| part.first_frame <= frame) - 1
    }

    pub fn begins_part(&self, frame: u32) -> bool {
        self.parts[self.part_of(frame)].first_frame == frame
    }

    fn drop_unplayed_snapshot(&mut self) {
        let length = self.length();
        self.parts.pop_if(|part| part.first_frame == length);
    }

    fn block(&mut self, file: &mut Reader) -> Result<()> {
        let (kind, length) = (file.u8()?, file.u32()? as usize);
        let length = length.checked_sub(BLOCK_HEADER).ok_or_else(|| Error::new(format!("its length is {length}")))?;
        let mut body = Reader(file.take(length)?);
        match kind {
            CREATOR => self.creator = terminated(body.take(20)?),
            SNAPSHOT => self.snapshot_block(body)?,
            INPUT => self.input_block(body)?,
            // Signatures matter only to the judges of tournaments.
            _ => {}
        }
        Ok(())
    }

    fn snapshot_block(&mut self, mut body: Reader) -> Result<()> {
        let (flags, extension, _length) = (body.u32()?, terminated(body.take(4)?).to_lowercase(), body.u32()?);
        if flags & EXTERNAL != 0 {
            let name = terminated(body.0.get(4..).unwrap_or_default());
            return Err(Error::new(format!("its snapshot is not in the recording, but in a file called {name:?}")));
        }
        self.drop_unplayed_snapshot();
        let (first_frame, is_packed) = (self.length(), flags & PACKED != 0);
        self.parts.push(Part { first_frame, time: 0, extension, is_packed, bytes: body.0.into() });
        Ok(())
    }

    fn input_block(&mut self, mut body: Reader) -> Result<()> {
        let (count, _, time, flags) = (body.u32()? as usize, body.u8()?, body.u32()?, body.u32()?);
        let part = self.parts.last_mut().ok_or_else(|| Error::new("its frames have no snapshot to start from"))?;
        if flags & ENCRYPTED != 0 {
            return Err(Error::new("its frames are encrypted for a tournament"));
        } else if count > MOST_FRAMES - self.frames.len() {
            return Err(Error::new(format!("it has {count} frames, and a recording may have {MOST_FRAMES} in all")));
        } else if part.first_frame as usize == self.frames.len() {
            part.time = time;
        }
        let input = Arc::make_mut(&mut self.input);
        let (start, room) = (input.len(), MOST_INPUT.saturating_sub(input.len()));
        if flags & PACKED == 0 {
            input.extend(body.0);
        } else {
            // No frame is longer than 64K, so a few frames cannot justify a long wait.
            inflate_onto(input, body.0, room.min(count.saturating_add(1) << 16))?;
        }
        let mut frames = Reader(&input[start..]);
        for _ in 0..count {
            let (number, first_read) = (self.frames.len(), (input.len() - frames.0.len() + 4) as u32);
            let frame = frames.u16s().and_then(|[fetches, read_count]| match (read_count, self.frames.last()) {
                (REPEATED, Some(&last)) => Ok(Frame { fetches, ..last }),
                (REPEATED, None) => Ok(Frame { fetches, read_count: 0, first_read }),
                _ => frames.take(read_count.into()).map(|_| Frame { fetches, read_count, first_read }),
            });
            self.frames.push(frame.map_err(|cause| within(format!("frame {number}"))(cause))?);
        }
        Ok(())
    }
}

fn terminated(bytes: &[u8]) -> String {
    text(bytes.split(|&byte| byte == 0).next().unwrap_or_default())
}

/// A file that grows by a snapshot and its frames at a time.
pub struct Writer(pub Vec<u8>);

/// The frames of one block.
#[derive(Default)]
pub struct Frames {
    pub count: u32,
    pub bytes: Vec<u8>,
    last_reads: Vec<u8>,
}

impl Frames {
    pub fn push(&mut self, fetches: u16, reads: &[u8]) {
        let repeats = !reads.is_empty() && reads == self.last_reads;
        self.bytes
            .extend([fetches, if repeats { REPEATED } else { reads.len() as u16 }].map(u16::to_le_bytes).concat());
        if !repeats {
            self.bytes.extend(reads);
            reads.clone_into(&mut self.last_reads);
        }
        self.count += 1;
    }
}

impl Writer {
    pub fn new() -> Self {
        let mut writer = Self([SIGNATURE, &[0, 13, 0, 0, 0, 0]].concat());
        let version = [env!("CARGO_PKG_VERSION_MAJOR"), env!("CARGO_PKG_VERSION_MINOR")];
        let version = version.map(|number| number.parse().unwrap_or(0_u16).to_le_bytes());
        writer.block(CREATOR, &[format!("{:\0<20}", "corebay").as_bytes(), version.as_flattened()].concat());
        writer
    }

    fn block(&mut self, kind: u8, body: &[u8]) {
        self.0.push(kind);
        self.0.extend(((BLOCK_HEADER + body.len()) as u32).to_le_bytes());
        self.0.extend(body);
    }

    pub fn part(&mut self, snapshot: &Snapshot, frames: &Frames) -> Result<()> {
        let szx = szx::write(snapshot)?;
        self.block(SNAPSHOT, &[&[0; 4], b"szx\0", &(szx.len() as u32).to_le_bytes(), &szx[..]].concat());
        let header = [&frames.count.to_le_bytes()[..], &[0], &snapshot.time.to_le_bytes(), &PACKED.to_le_bytes()];
        let mut packer = flate2::write::ZlibEncoder::new(header.concat(), flate2::Compression::default());
        self.block(INPUT, &packer.write_all(&frames.bytes).and_then(|()| packer.finish()).map_err(Error::new)?);
        Ok(())
    }
}
