//! Everything that is particular to Unix. A port replaces this module.

use serde::{Deserialize, Serialize};
use std::fs::File;
use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::fs::MetadataExt;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus};

/// The connection between the host and a child.
pub type Channel = std::os::unix::net::UnixStream;

/// This very program, even if its file has been replaced by an upgrade since it started.
pub fn own_program() -> io::Result<PathBuf> {
    if cfg!(target_os = "linux") { Ok("/proc/self/exe".into()) } else { std::env::current_exe() }
}

/// Starts a child with the channel as its standard input. What it prints goes to standard error.
pub fn spawn_connected(command: &mut Command) -> io::Result<(Child, Channel)> {
    let (ours, theirs) = Channel::pair()?;
    // In a group of its own the child outlives Ctrl+C, so the host can still ask it for a last state.
    command.arg0("corebay").process_group(0);
    Ok((command.stdin(OwnedFd::from(theirs)).stdout(io::stderr()).spawn()?, ours))
}

/// The child's end of the channel. The process ends when the host goes, even if a core hangs.
pub fn connect_to_host() -> io::Result<Channel> {
    // A logout or a shutdown signals every process at once, and the host still needs a last state from this one.
    for signal in [libc::SIGHUP, libc::SIGTERM] {
        respond(signal, Response::Ignore);
    }
    let channel = Channel::from(io::stdin().as_fd().try_clone_to_owned()?);
    rustix::stdio::dup2_stdin(File::open("/dev/null")?)?;
    let watched = channel.try_clone()?;
    std::thread::spawn(move || {
        let mut hang_up = [rustix::event::PollFd::new(&watched, rustix::event::PollFlags::empty())];
        while rustix::event::poll(&mut hang_up, None).is_err() {}
        // Exit handlers belong to the core, and may hang too.
        let _ = rustix::process::kill_process(rustix::process::getpid(), rustix::process::Signal::KILL);
    });
    Ok(channel)
}

/// Makes a closed terminal end the program as SIGTERM does, unless `nohup` has asked for it to go on.
pub fn treat_hang_up_as_termination() {
    if respond(libc::SIGHUP, Response::Terminate) == libc::SIG_IGN {
        respond(libc::SIGHUP, Response::Ignore);
    }
}

#[derive(Clone, Copy)]
enum Response {
    Ignore,
    Terminate,
}

/// Returns the handler that the signal had before.
#[expect(unsafe_code, reason = "the safe wrappers cannot tell that a signal was being ignored")]
fn respond(signal: libc::c_int, response: Response) -> libc::sighandler_t {
    extern "C" fn terminate(_: libc::c_int) {
        let _ = rustix::process::kill_process(rustix::process::getpid(), rustix::process::Signal::TERM);
    }
    let handler = match response {
        Response::Ignore => libc::SIG_IGN,
        Response::Terminate => terminate as *const () as libc::sighandler_t,
    };
    // SAFETY: the handler makes only system calls that are allowed in one.
    unsafe { libc::signal(signal, handler) }
}

/// Takes standard output for the host alone: what a core in this process prints goes to standard error.
pub fn reserve_stdout() -> io::Result<File> {
    let reserved = io::stdout().as_fd().try_clone_to_owned()?;
    rustix::stdio::dup2_stdout(io::stderr())?;
    Ok(reserved.into())
}

/// Makes this thread, and the processes that it starts, give way to the game being played.
pub fn lower_thread_priority() {
    // Elsewhere the niceness is the whole process's.
    if cfg!(target_os = "linux") {
        let _ = rustix::process::nice(10);
    }
}

/// How a process ended, to follow "the core ".
pub fn describe_exit(status: ExitStatus) -> String {
    use rustix::process::Signal;
    let Some(signal) = status.signal() else {
        return format!("exited with status {}", status.code().unwrap_or_default());
    };
    match Signal::from_named_raw(signal) {
        Some(Signal::SEGV) => "crashed with a segmentation fault".into(),
        Some(Signal::BUS) => "crashed with a bus error".into(),
        Some(Signal::ILL) => "crashed on an illegal instruction".into(),
        Some(Signal::FPE) => "crashed with an arithmetic fault".into(),
        Some(Signal::ABORT) => "aborted".into(),
        Some(Signal::KILL) => "was killed".into(),
        _ => format!("was ended by signal {signal}"),
    }
}

/// Changes whenever a file is written or replaced, even by a copy that keeps its modification time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamp {
    size: u64,
    inode: u64,
    changed: (i64, i64),
}

impl Stamp {
    pub fn of(path: &Path) -> Option<Self> {
        let file = path.metadata().ok()?;
        Some(Self { size: file.len(), inode: file.ino(), changed: (file.ctime(), file.ctime_nsec()) })
    }
}

/// Whether OpenGL can have hardware behind it. Only Linux says so cheaply; elsewhere it is taken for granted.
pub fn has_graphics_card() -> bool {
    let is_renderer = |entry: std::fs::DirEntry| entry.file_name().as_encoded_bytes().starts_with(b"renderD");
    !cfg!(target_os = "linux")
        || std::fs::read_dir("/dev/dri").into_iter().flatten().flatten().any(is_renderer)
        || ["/dev/nvidiactl", "/dev/dxg"].iter().any(|device| Path::new(device).exists())
}
