//! The messages between host and child: a 32-bit length, then postcard. Both ends are the same program.

use crate::api::{Confidence, Error, FrameInfo, Wanted};
use crate::plugin::{Interface, Site, Step};
use serde::{Deserialize, Serialize};
use serde_bytes::Bytes;
use std::borrow::Cow;
use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::time::Duration;

const MAX_MESSAGE: u64 = 2 * crate::files::MAX_SIZE;

#[derive(Serialize, Deserialize)]
pub enum Request<'a> {
    /// The child loads each library when it is first named.
    Module {
        #[serde(with = "os_path")]
        library: PathBuf,
        #[serde(borrow)]
        request: ModuleRequest<'a>,
    },
    RunFrame(Cow<'a, [i16]>, Wanted),
    Reset,
    SaveState,
    LoadState(&'a Bytes),
    Call(&'a str, &'a Bytes),
    Replay(Cow<'a, [Step]>),
    /// Lets the core shut down in good order.
    Close,
}

#[derive(Serialize, Deserialize)]
pub enum ModuleRequest<'a> {
    Load,
    Call(&'a str, &'a Bytes),
    Probe(&'a str, &'a Bytes),
    /// An encoded launch. The reply is the encoded game, and later requests go to the new instance.
    Open(&'a Bytes, Site),
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Reply<'a> {
    Done,
    Failed(Error),
    Loaded(Interface),
    Confidence(Confidence),
    Bytes(#[serde(borrow, with = "serde_bytes")] Cow<'a, [u8]>),
    Frame {
        info: FrameInfo,
        /// `None` repeats the last pixels sent.
        pixels: Option<&'a Bytes>,
        samples: &'a Bytes,
        notice: &'a str,
        busy: Duration,
    },
}

/// `buffer` is scratch space, kept between messages to spare the allocator.
pub fn send(channel: &mut impl Write, message: &impl Serialize, buffer: &mut Vec<u8>) -> io::Result<()> {
    buffer.clear();
    buffer.extend([0; 4]);
    *buffer = postcard::serialize_with_flavor(message, std::mem::take(buffer)).map_err(io::Error::other)?;
    let length = u32::try_from(buffer.len() - 4).map_err(io::Error::other)?;
    buffer[..4].copy_from_slice(&length.to_le_bytes());
    channel.write_all(buffer)
}

/// Fills `buffer` with the next message. Memory grows with the bytes that arrive, not with the length claimed.
pub fn receive(channel: &mut impl Read, buffer: &mut Vec<u8>) -> io::Result<()> {
    let mut length = [0; 4];
    channel.read_exact(&mut length)?;
    let length = u64::from(u32::from_le_bytes(length));
    if length > MAX_MESSAGE {
        return Err(io::ErrorKind::InvalidData.into());
    }
    buffer.clear();
    if channel.take(length).read_to_end(buffer)? as u64 == length {
        Ok(())
    } else {
        Err(io::ErrorKind::UnexpectedEof.into())
    }
}

/// Serde's own form of a path fails unless it is UTF-8.
pub mod os_path {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};
    use std::ffi::OsString;
    use std::path::{Path, PathBuf};

    pub fn serialize<S: Serializer>(path: &Path, serializer: S) -> Result<S::Ok, S::Error> {
        path.as_os_str().serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<PathBuf, D::Error> {
        OsString::deserialize(deserializer).map(PathBuf::from)
    }
}
