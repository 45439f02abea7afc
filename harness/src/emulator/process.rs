//! The `x64sc` process, which ends when its owner does, however that ends.

use std::collections::VecDeque;
use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Read};
use std::net::{Ipv4Addr, TcpListener, TcpStream, UdpSocket};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::thread::sleep;
use std::time::{Duration, Instant};

use tempfile::TempDir;

use crate::error::{Error, Result};

/// How many of VICE's last lines explain its death.
const LOG_LINES: usize = 6;
const LOG_PAUSE: Duration = Duration::from_millis(10);
const POLL: Duration = Duration::from_millis(2);

/// A free loopback port.
pub struct Port {
    pub number: u16,
    /// VICE binds the TCP port later. Holding the UDP port of the same number keeps every other
    /// run, in any process, from choosing it meanwhile.
    _claim: UdpSocket,
}

impl Port {
    pub fn reserve() -> Result<Self> {
        let attempt = || -> io::Result<Self> {
            let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
            let number = listener.local_addr()?.port();
            let _claim = UdpSocket::bind((Ipv4Addr::LOCALHOST, number))?;
            Ok(Self { number, _claim })
        };
        (0..100)
            .find_map(|_| attempt().ok())
            .map_or_else(attempt, Ok)
            .map_err(|cause| Error::emulator(format!("no free port on 127.0.0.1: {cause}")))
    }

    pub fn connect(&self, patience: Duration) -> io::Result<TcpStream> {
        let stream = TcpStream::connect((Ipv4Addr::LOCALHOST, self.number))?;
        // TCP lets a socket connect to itself when the system picks the same port for both ends.
        if stream.local_addr()? == stream.peer_addr()? {
            return Err(io::ErrorKind::ConnectionRefused.into());
        }
        stream.set_nodelay(true)?;
        stream.set_read_timeout(Some(patience))?;
        stream.set_write_timeout(Some(patience))?;
        Ok(stream)
    }
}

pub struct Process {
    child: Child,
    guard: Option<Guard>,
    last_lines: Receiver<VecDeque<String>>,
    /// Set once it is gone, so that every later call gives the same cause.
    obituary: Option<Error>,
    folder: TempDir,
}

impl Process {
    pub fn spawn(emulator: &Path, arguments: &[OsString]) -> Result<Self> {
        Self::try_spawn(emulator, arguments).map_err(|cause| {
            Error::emulator(format!("cannot start {}: {cause}", emulator.display()))
        })
    }

    fn try_spawn(emulator: &Path, arguments: &[OsString]) -> io::Result<Self> {
        let folder = tempfile::Builder::new().prefix("c64-harness-").tempdir()?;
        let (output, writer) = io::pipe()?;
        let (sender, last_lines) = channel();
        std::thread::Builder::new().spawn(move || sender.send(tail(output)))?;
        let child = Command::new(std::path::absolute(emulator)?)
            .args(arguments)
            .current_dir(&folder)
            .envs(["CONFIG", "CACHE", "STATE"].map(|it| (format!("XDG_{it}_HOME"), folder.path())))
            .stdin(Stdio::null())
            .stdout(writer.try_clone()?)
            .stderr(writer)
            .spawn()?;
        let mut process = Self {
            child,
            guard: None,
            last_lines,
            obituary: None,
            folder,
        };
        process.guard = Some(Guard::over(&process.child, process.folder.path())?);
        Ok(process)
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn connect(&mut self, port: &Port, patience: Duration) -> Result<TcpStream> {
        let start = Instant::now();
        loop {
            match port.connect(patience) {
                Ok(stream) => return Ok(stream),
                Err(cause) if self.status().is_some() || start.elapsed() > patience => {
                    return Err(self
                        .explain(&cause)
                        .at("cannot reach VICE's binary monitor"));
                }
                Err(_) => sleep(POLL),
            }
        }
    }

    fn status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().ok().flatten()
    }

    /// Ends the emulator after a connection to it failed, and says what became of it.
    pub fn explain(&mut self, cause: &io::Error) -> Error {
        if let Some(obituary) = &self.obituary {
            return obituary.clone();
        }
        // A process closes its sockets a moment before it can be waited for.
        let status = (0..250).find_map(|_| {
            sleep(POLL);
            self.status()
        });
        self.end();
        let mut error = Error::emulator(match (status, cause.kind()) {
            (Some(status), _) => format!("the emulator died ({status})"),
            (None, io::ErrorKind::WouldBlock | io::ErrorKind::TimedOut) => {
                "the emulator stopped answering, and was ended".into()
            }
            (None, _) => format!("the emulator was ended: {cause}"),
        });
        // VICE buffers its output, so the last lines are its last only if it left by itself.
        if status.is_some_and(|status| status.code().is_some()) {
            let lines = self.last_lines.recv_timeout(Duration::from_secs(1));
            for line in lines.unwrap_or_default() {
                error = error.and(format!("  x64sc: {line}"));
            }
        }
        self.obituary.insert(error).clone()
    }

    fn end(&mut self) {
        // The guard goes while the process's id is still taken, so that it can hit no other.
        let _ = self.child.kill();
        self.guard = None;
        let _ = self.child.wait();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end();
    }
}

/// VICE logs a line at every stop. Letting them gather saves waking a thread for each.
struct Unhurried(io::PipeReader);

impl Read for Unhurried {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        sleep(LOG_PAUSE);
        self.0.read(buffer)
    }
}

/// Reads to the end, since VICE would block on a full pipe.
fn tail(output: io::PipeReader) -> VecDeque<String> {
    let mut lines = VecDeque::new();
    for line in BufReader::with_capacity(1 << 16, Unhurried(output))
        .split(b'\n')
        .map_while(|it| it.ok())
    {
        let line = String::from_utf8_lossy(&line);
        // The monitor reports each checkpoint on two lines.
        if !line.trim().is_empty() && !line.starts_with(['#', '.']) {
            if lines.len() == LOG_LINES {
                lines.pop_front();
            }
            lines.push_back(line.trim_end().to_owned());
        }
    }
    lines
}

/// A shell that waits on a pipe from this process. The pipe closes even on SIGKILL; the shell then
/// kills the emulator and removes its folder.
#[cfg(unix)]
struct Guard(Child);

#[cfg(unix)]
impl Guard {
    fn over(child: &Child, folder: &Path) -> io::Result<Self> {
        use std::os::unix::process::CommandExt;
        let script = r#"trap '' HUP INT TERM; read _; kill -9 "$1"; sleep 1; rm -rf -- "$2""#;
        Command::new("/bin/sh")
            .args(["-c", script, "c64-harness", &child.id().to_string()])
            .arg(folder)
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .map(Self)
    }
}

#[cfg(unix)]
impl Drop for Guard {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// A job object, whose processes Windows ends when its last handle closes.
#[cfg(windows)]
struct Guard {
    _job: win32job::Job,
}

#[cfg(windows)]
impl Guard {
    fn over(child: &Child, _folder: &Path) -> io::Result<Self> {
        use std::os::windows::io::AsRawHandle;
        let mut limits = win32job::ExtendedLimitInfo::new();
        limits.limit_kill_on_job_close();
        let job = win32job::Job::create_with_limit_info(&limits).map_err(io::Error::other)?;
        job.assign_process(child.as_raw_handle() as isize)
            .map_err(io::Error::other)?;
        Ok(Self { _job: job })
    }
}
