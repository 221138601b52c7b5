//! The host's handle on one child process.

use super::protocol::{self, Reply, Request};
use crate::api::{Error, Result};
use crate::platform::{self, Channel};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::time::{Duration, Instant};

/// The argument that makes the `corebay` program call [`super::serve`].
pub const SERVE_COMMAND: &str = "serve-core";

/// Starts its process when first asked, and again after a crash.
pub struct Worker {
    program: PathBuf,
    process: Option<Process>,
    buffer: Vec<u8>,
}

struct Process {
    child: Child,
    channel: Channel,
    patience: Duration,
}

impl Worker {
    /// `program` is the `corebay` executable.
    pub fn new(program: &Path) -> Self {
        Self { program: program.to_owned(), process: None, buffer: Vec::new() }
    }

    pub fn program(&self) -> &Path {
        &self.program
    }

    pub(super) fn is_running(&self) -> bool {
        self.process.is_some()
    }

    /// Gives back the memory that a large message took.
    pub(super) fn shrink(&mut self) {
        self.buffer = Vec::new();
    }

    /// A child that is silent for `patience` counts as hung and is ended.
    pub(super) fn exchange(&mut self, request: &Request, patience: Duration) -> Result<Reply<'_>> {
        let mut process = match self.process.take() {
            Some(process) => process,
            None => Process::start(&self.program)
                .map_err(|cause| Error::new(format!("cannot start a process for the core: {cause}")))?,
        };
        if let Err(error) = process.exchange(request, patience, &mut self.buffer) {
            return Err(Error::crashed(format!("the core {}", process.cause_of(&error))));
        }
        let reply = postcard::from_bytes(&self.buffer).map_err(|_| malformed())?;
        self.process = Some(process);
        if let Reply::Failed(error) = reply { Err(error) } else { Ok(reply) }
    }
}

pub(super) fn malformed() -> Error {
    Error::crashed("the core's process sent a malformed message")
}

impl Process {
    fn start(program: &Path) -> io::Result<Self> {
        let (child, channel) = platform::spawn_connected(Command::new(program).arg(SERVE_COMMAND))?;
        Ok(Self { child, channel, patience: Duration::ZERO })
    }

    fn exchange(&mut self, request: &Request, patience: Duration, buffer: &mut Vec<u8>) -> io::Result<()> {
        if patience != self.patience {
            self.channel.set_read_timeout(Some(patience))?;
            self.channel.set_write_timeout(Some(patience))?;
            self.patience = patience;
        }
        protocol::send(&mut self.channel, request, buffer)?;
        protocol::receive(&mut self.channel, buffer)
    }

    fn cause_of(&mut self, error: &io::Error) -> String {
        if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut) {
            return format!("hung: it gave no answer for {} s", self.patience.as_secs());
        }
        // A dying process closes its channel a moment before its status can be read.
        let deadline = Instant::now() + Duration::from_secs(1);
        while error.kind() != ErrorKind::InvalidData && Instant::now() < deadline {
            if let Ok(Some(status)) = self.child.try_wait() {
                return platform::describe_exit(status);
            }
            std::thread::sleep(Duration::from_millis(1));
        }
        format!("broke its connection to the host ({error})")
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
