//! The server under test, and what it costs.

use std::io::{BufRead, BufReader};
use std::net::{Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

use tempfile::TempDir;

use crate::Outcome;

/// Linux reports CPU time to programs in hundredths of a second.
const TICK: Duration = Duration::from_millis(10);

#[derive(Clone)]
pub struct Target {
    pub binary: PathBuf,
    /// Where the database's folder is made. Memory posing as a disk would flatter the figures.
    pub disk: PathBuf,
}

/// Dropping it is `kill -9`.
pub(crate) struct Server {
    child: Child,
    _said: BufReader<ChildStdout>,
    pub address: SocketAddr,
    pub metrics: SocketAddr,
}

impl Target {
    pub(crate) fn folder(&self) -> Outcome<TempDir> {
        Ok(TempDir::new_in(&self.disk)?)
    }

    pub(crate) fn start(&self, folder: &TempDir) -> Outcome<Server> {
        let mut child = Command::new(&self.binary)
            .args([
                "serve",
                "--listen",
                "127.0.0.1:0",
                "--metrics-listen",
                "127.0.0.1:0",
                "--no-rate-limit",
                "--database",
            ])
            .arg(folder.path().join("load.db"))
            .env_clear()
            .stdout(Stdio::piped())
            .spawn()?;
        let mut said = BufReader::new(child.stdout.take().ok_or("the server has no output")?);
        let port = |line: String| {
            line.split_once("http://127.0.0.1:")?.1.trim_end_matches("/metrics").parse::<u16>().ok()
        };
        let mut addresses = (&mut said)
            .lines()
            .map_while(Result::ok)
            .filter_map(port)
            .map(|port| (Ipv4Addr::LOCALHOST, port).into());
        let (address, metrics) = addresses.next().zip(addresses.next()).ok_or("the server did not start")?;
        Ok(Server { child, _said: said, address, metrics })
    }
}

impl Server {
    fn read(&self, file: &str) -> Outcome<String> {
        Ok(std::fs::read_to_string(format!("/proc/{}/{file}", self.child.id()))?)
    }

    /// Of all its threads, in its own code and in the kernel.
    pub fn cpu(&self) -> Outcome<Duration> {
        let stat = self.read("stat")?;
        let fields = stat.rsplit(')').next().unwrap_or_default().split_whitespace();
        Ok(TICK * fields.skip(11).take(2).map(str::parse::<u32>).sum::<Result<u32, _>>()?)
    }

    /// The most that has been resident, in MiB.
    pub fn peak_memory(&self) -> Outcome<f64> {
        let status = self.read("status")?;
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next());
        Ok(peak.ok_or("no figure for memory")?.parse::<f64>()? / 1024.0)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
