//! The `camarilla` command: arguments, wiring, and the one list of games.

mod args;
mod cases;
mod discord;
mod failure;
mod games;
mod input;
mod network;
mod replay;
mod resolve;
mod serve;
mod simulate;
mod verify;

use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use crate::args::{Cli, Command};
use crate::failure::Failure;

fn main() -> ExitCode {
    let out = &mut std::io::stdout();
    let result = match Cli::read().command {
        Command::Serve(args) => serve::run(&args, out),
        Command::Resolve(args) => resolve::run(&args, out),
        Command::Simulate(args) => simulate::run(args, out),
        Command::Verify(args) => verify::run(&args, out),
        Command::Replay(args) => replay::run(&args, out),
    };
    match result.and_then(|()| Ok(out.flush()?)) {
        Ok(()) => ExitCode::SUCCESS,
        // The reader, such as `head`, has all that it wanted.
        Err(Failure::Output(error)) if error.kind() == ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(failure) => {
            eprintln!("camarilla: {failure}");
            ExitCode::FAILURE
        }
    }
}
