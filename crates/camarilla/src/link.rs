//! `camarilla link`.

use std::io::Write;

use camarilla_host::{Holder, LinkError, OPERATOR_LINK_LASTS, RealWorld, issue_link};

use crate::failure::Failure;
use crate::{args, database};

pub fn run(args: &args::Link, out: &mut impl Write) -> Result<(), Failure> {
    let (database, holder) =
        (database::existing(&args.storage)?, args.seat.map_or(Holder::Host, Holder::Seat));
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let token =
        runtime.block_on(issue_link(&database, &RealWorld, args.table, holder)).map_err(
            |error| match error {
                LinkError::Store(error) => format!("No link was issued from {database}: {error}."),
                LinkError::Unheld(seats) if seats.is_empty() => {
                    "No person has a seat at that table.".to_owned()
                }
                LinkError::Unheld(seats) => {
                    let seats = Vec::from_iter(seats.iter().map(ToString::to_string)).join(", ");
                    format!("No person has that place. People have these seats: {seats}.")
                }
            },
        )?;
    writeln!(out, "{}link/{}", args.public_url, token.reveal())?;
    eprintln!(
        "It works once, for {OPERATOR_LINK_LASTS}, and the table is told when it is used. \
         Opening it shows whose place it is, and changes nothing until its button is pressed."
    );
    Ok(())
}
