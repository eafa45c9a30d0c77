//! `camarilla simulate`.

use std::io::Write;

use camarilla_lab::Plan;

use crate::failure::Failure;
use crate::{args, games};

pub fn run(args: args::Simulate, out: &mut impl Write) -> Result<(), Failure> {
    let listing = games::find(&args.game).expect("the arguments name a known game");
    let plan = Plan {
        games: args.games,
        players: args.players.unwrap_or(listing.usual_players),
        seed: args.seed,
        options: args.option.into_iter().map(|(key, value)| (key, value.into())).collect(),
    };
    let counts = (listing.simulate)(&plan).map_err(|refusal| refusal.to_string())?;
    if args.json {
        writeln!(out, "{}", serde_json::json!(counts))?;
    } else {
        write!(out, "{counts}")?;
    }
    Ok(())
}
