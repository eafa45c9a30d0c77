//! The server under test, and what it costs.

use std::fs::read_to_string;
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
    /// In place of SQLite: an empty database's URL, and how many nodes share it.
    pub postgres: Option<(String, usize)>,
}

/// All the nodes together.
pub(crate) struct Server(Vec<Node>);

/// Dropping it is `kill -9`.
struct Node {
    child: Child,
    _said: BufReader<ChildStdout>,
    address: SocketAddr,
    metrics: SocketAddr,
}

impl Target {
    pub(crate) fn folder(&self) -> Outcome<TempDir> {
        Ok(TempDir::new_in(&self.disk)?)
    }

    pub(crate) fn start(&self, folder: &TempDir) -> Outcome<Server> {
        let file = || (folder.path().join("load.db").display().to_string(), 1);
        let (database, nodes) = self.postgres.clone().unwrap_or_else(file);
        (0..nodes).map(|_| self.start_node(&database)).collect::<Outcome<_>>().map(Server)
    }

    fn start_node(&self, database: &str) -> Outcome<Node> {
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
            .arg(database)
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
        Ok(Node { child, _said: said, address, metrics })
    }
}

impl Server {
    pub fn address(&self) -> SocketAddr {
        self.0[0].address
    }

    pub fn addresses(&self) -> Vec<SocketAddr> {
        self.0.iter().map(|node| node.address).collect()
    }

    pub fn metrics(&self) -> SocketAddr {
        self.0[0].metrics
    }

    fn folders(&self) -> impl Iterator<Item = PathBuf> {
        self.0.iter().map(|node| PathBuf::from(format!("/proc/{}", node.child.id())))
    }

    /// Of all its threads, in its own code and in the kernel.
    pub fn cpu(&self) -> Outcome<Duration> {
        let of = |folder: PathBuf| {
            let stat = read_to_string(folder.join("stat"))?;
            let fields = stat.rsplit(')').next().unwrap_or_default().split_whitespace();
            Ok(TICK * fields.skip(11).take(2).map(str::parse::<u32>).sum::<Result<u32, _>>()?)
        };
        self.folders().map(of).sum()
    }

    /// To the nanosecond, but without the threads that have ended.
    pub fn exact_cpu(&self) -> Outcome<Duration> {
        let threads =
            self.folders().filter_map(|folder| folder.join("task").read_dir().ok()).flatten().flatten();
        let stats = threads.filter_map(|thread| read_to_string(thread.path().join("schedstat")).ok());
        stats.map(|stat| Ok(Duration::from_nanos(stat.split(' ').next().unwrap_or_default().parse()?))).sum()
    }

    /// The most that has been resident, in MiB.
    pub fn peak_memory(&self) -> Outcome<f64> {
        let of = |folder: PathBuf| {
            let status = read_to_string(folder.join("status"))?;
            let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next());
            Ok(peak.ok_or("no figure for memory")?.parse::<f64>()? / 1024.0)
        };
        self.folders().map(of).sum()
    }
}

impl Drop for Node {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
