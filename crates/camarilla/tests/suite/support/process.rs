//! The real binary.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use super::Client;

/// With none of the caller's own settings.
pub fn camarilla() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_camarilla"));
    for (name, _) in std::env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("CAMARILLA_"))
    {
        command.env_remove(name);
    }
    command
}

pub fn serve(database: &str) -> Command {
    let mut command = camarilla();
    command.args(["serve", "--listen", "127.0.0.1:0", "--no-rate-limit", "--database", database]);
    command
}

#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

pub fn run(args: &[&str], input: impl AsRef<[u8]>) -> Ran {
    let mut child = camarilla()
        .args(args)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // A command that refuses its arguments reads nothing.
    let _ = child.stdin.take().unwrap().write_all(input.as_ref());
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

/// Dropping it is `kill -9`.
pub struct Server {
    pub child: Child,
    pub client: Client,
    pub said: BufReader<ChildStdout>,
}

impl Server {
    pub fn on(database: &Path) -> Self {
        Self::at(&format!("sqlite://{}", database.display()))
    }

    pub fn at(database: &str) -> Self {
        Self::of(&mut serve(database))
    }

    pub fn signal(&self, name: &str) {
        Command::new("sh").args(["-c", &format!("kill -{name} {}", self.child.id())]).status().unwrap();
    }

    pub fn stop(&mut self) {
        self.signal("TERM");
        assert_eq!(self.child.wait().unwrap().code(), Some(0));
    }

    pub fn of(command: &mut Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let (mut said, mut line) = (BufReader::new(child.stdout.take().unwrap()), String::new());
        said.read_line(&mut line).unwrap();
        let address = line.trim().rsplit_once("http://").expect("the server prints its address").1;
        Self { child, client: Client::new(address.parse().unwrap()), said }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
