//! The command line. Whatever it rejects is bad usage, with status 2.

use std::net::{Ipv4Addr, SocketAddr};
use std::path::PathBuf;

use camarilla_lab::Bots;
use clap::builder::{BoolishValueParser, PossibleValuesParser};
use clap::error::ErrorKind;
use clap::{Args, CommandFactory, Parser, Subcommand, value_parser};

use crate::games;

/// An impartial game master for games of intrigue.
#[derive(Parser)]
#[command(name = "camarilla", version)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

impl Cli {
    /// Exits with status 2 on bad usage.
    pub fn read() -> Self {
        let cli = Self::parse();
        if let Command::Resolve(Resolve { kind, map: Some(_), .. }) = &cli.command
            && !games::kinds()
                .any(|known| known.name == kind && matches!(known.reads, games::Reads::Board { .. }))
        {
            Self::command()
                .error(
                    ErrorKind::ArgumentConflict,
                    format!("--map draws orders, and there is no map of “{kind}”"),
                )
                .exit();
        }
        cli
    }
}

#[derive(Subcommand)]
pub enum Command {
    /// Run the server
    Serve(Serve),
    /// Give a ruling for a game that is run by hand
    Resolve(Resolve),
    /// Have bots play many games, and report who wins and how
    Simulate(Simulate),
    /// Check a finished game's transcript
    Verify(Verify),
    /// Tell a finished game from its transcript, with the secrets shown
    Replay(Replay),
}

#[derive(Args)]
pub struct Serve {
    /// The address and port to listen on
    #[arg(long, env = "CAMARILLA_LISTEN", value_name = "ADDRESS", default_value = "127.0.0.1:8080", value_parser = address)]
    pub listen: SocketAddr,
    /// Serve the local network too, and print a QR code for phones
    #[arg(long, env = "CAMARILLA_LAN", value_parser = BoolishValueParser::new())]
    pub lan: bool,
    /// Where the games are kept [default: camarilla/camarilla.db in your data directory]
    #[arg(long, env = "CAMARILLA_DATABASE", value_name = "sqlite://FILE", hide_env_values = true)]
    pub database: Option<String>,
    /// Switch the rate limits off, for load tests
    #[arg(long, env = "CAMARILLA_NO_RATE_LIMIT", value_parser = BoolishValueParser::new())]
    pub no_rate_limit: bool,
    /// Where people reach this server, for the links that the Discord bot gives [default: the address that is printed]
    #[arg(long, env = "CAMARILLA_PUBLIC_URL", value_name = "URL")]
    pub public_url: Option<String>,
}

#[derive(Args)]
pub struct Resolve {
    /// What to rule on
    #[arg(value_parser = PossibleValuesParser::new(games::kinds().map(|kind| kind.name)))]
    pub kind: String,
    /// One JSON object or one to a line, a CSV file of ballots, or typed orders [default: standard input]
    pub file: Option<PathBuf>,
    /// Print one line of JSON for each case
    #[arg(long)]
    pub json: bool,
    /// For orders: draw them and their results in this file
    #[arg(long, value_name = "FILE.svg")]
    pub map: Option<PathBuf>,
}

#[derive(Args)]
pub struct Simulate {
    /// The game to play
    #[arg(value_parser = PossibleValuesParser::new(games::all().iter().map(games::Listing::id)))]
    pub game: String,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = value_parser!(u64).range(1..))]
    pub games: u64,
    /// How many bots play each [default: the game's usual number]
    #[arg(long, value_name = "N")]
    pub players: Option<usize>,
    /// The same seed gives the same games
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// One of the game's options; give it as often as needed
    #[arg(long, value_name = "KEY=VALUE", value_parser = option)]
    pub option: Vec<(String, String)>,
    /// Who plays. A challenger is a purposeful bot in seat 1, among random ones
    #[arg(long, default_value = "random", value_parser = PossibleValuesParser::new(Bots::ALL.map(Bots::name)))]
    pub bots: String,
    /// Play again for each value of `players`, `bots` or an option: players=5..13, tie=nobody,all
    #[arg(long, value_name = "KEY=VALUES", value_parser = option)]
    pub sweep: Vec<(String, String)>,
    /// The confidence of the intervals, in per cent
    #[arg(long, default_value = "95", value_parser = ["95", "99"])]
    pub confidence: String,
    /// How many threads play [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// Print the results as one JSON object
    #[arg(long)]
    pub json: bool,
    /// Also write the results, with charts, as one HTML page
    #[arg(long, value_name = "FILE.html")]
    pub report: Option<PathBuf>,
    /// Also save one of the games, for `verify` and `replay`
    #[arg(long, value_name = "FILE.json", conflicts_with = "sweep")]
    pub transcript: Option<PathBuf>,
    /// Which game to save, counting from 1
    #[arg(long, value_name = "N", default_value_t = 1, requires = "transcript", value_parser = value_parser!(u64).range(1..))]
    pub number: u64,
}

#[derive(Args)]
pub struct Verify {
    /// The file that the finished table offers, or - for standard input
    pub transcript: PathBuf,
    /// The commitment that the table showed before the game
    #[arg(long, value_name = "HEX")]
    pub commitment: Option<String>,
}

#[derive(Args)]
pub struct Replay {
    /// The file that a finished table offers or `simulate` saves, or - for standard input
    pub transcript: PathBuf,
}

/// Takes `127.0.0.1:8080`, `localhost:8080` or just `8080`.
fn address(text: &str) -> Result<SocketAddr, &'static str> {
    let port = text.strip_prefix("localhost:").unwrap_or(text).parse::<u16>();
    port.map(|port| (Ipv4Addr::LOCALHOST, port).into())
        .or_else(|_| text.parse())
        .map_err(|_| "give an IP address and a port, such as 127.0.0.1:8080")
}

fn option(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) = text.split_once('=').ok_or("write it as KEY=VALUE, such as tie=random")?;
    Ok((key.trim().to_owned(), value.to_owned()))
}
