//! `camarilla replay`: tells a finished game from its transcript.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::{BufWriter, Write};

use camarilla_engine::{Audience, Entry, Id, Names, Occupant, Seat, Sentence, Text, Tone, Transcript};

use crate::failure::{Failure, printable};
use crate::{args, verify};

struct Cast<'a> {
    transcript: &'a Transcript,
    /// The seat that each player's name belongs to.
    names: BTreeMap<Id, Seat>,
}

impl Cast<'_> {
    fn player(&self, seat: Seat) -> Option<&str> {
        self.transcript.players.iter().find(|player| player.seat == seat).map(|player| player.name.as_str())
    }
}

impl Names for Cast<'_> {
    fn seat(&self, seat: Seat) -> Cow<'_, str> {
        self.player(seat).map_or_else(|| format!("Seat {seat}").into(), Cow::from)
    }

    /// What people typed is not in a transcript.
    fn text(&self, Text { text_id }: Text) -> &str {
        let name = self.names.get(&text_id).and_then(|&seat| self.player(seat));
        name.or(self.transcript.words.get(&text_id).map(String::as_str)).unwrap_or("[…]")
    }
}

pub fn run(args: &args::Replay, out: &mut impl Write) -> Result<(), Failure> {
    let (name, transcript, game) = verify::read(&args.transcript)?;
    // A game that the lab cut short is still worth reading. Any other flaw could make nonsense of it.
    let unfinished = match game.verify(&transcript) {
        Ok(_) => false,
        Err(camarilla_engine::Flaw::Unfinished(_)) => true,
        Err(flaw) => return Err(format!("{name} fails: {}.", flaw.to_string().trim_end_matches('.')).into()),
    };
    let damaged = |error: &dyn std::fmt::Display| format!("{name} cannot be replayed: {error}.");
    let entries: Vec<Entry> =
        serde_json::from_value(transcript.entries.clone().into_iter().map(bare).collect())
            .map_err(|error| damaged(&error))?;
    let (first, rest) = entries.split_first().ok_or_else(|| damaged(&"it has no entries"))?;
    let mut table = game.reopen(transcript.seed, first).map_err(|error| damaged(&error))?;
    let (mut cast, mut out) = (Cast { transcript: &transcript, names: BTreeMap::new() }, BufWriter::new(out));
    writeln!(out, "“{}”, a game of {}", printable(&transcript.title), game.info().name)?;
    for entry in rest {
        let notices = table.retell(entry).map_err(|error| damaged(&error))?;
        for member in table.members() {
            if let Occupant::Person(name) = member.occupant {
                cast.names.insert(name.text_id, member.seat);
            }
        }
        for notice in notices {
            let words = printable(&notice.words.spell(&cast));
            match notice.audience {
                Audience::Everyone if notice.tone == Tone::Heading => writeln!(out, "\n{words}")?,
                Audience::Everyone => writeln!(out, "  {words}")?,
                Audience::Only(seats) if seats.is_empty() => writeln!(out, "  [secret] {words}")?,
                Audience::Only(seats) => {
                    writeln!(out, "  [to {}] {words}", printable(&Sentence::from(seats).spell(&cast)))?
                }
            }
        }
    }
    if unfinished {
        writeln!(out, "\nThe transcript stops before the game ends.")?;
    }
    Ok(out.flush()?)
}

/// An entry without its place in the chain of hashes.
fn bare(mut entry: serde_json::Value) -> serde_json::Value {
    entry.as_object_mut().into_iter().for_each(|fields| fields.retain(|key, _| key != "n" && key != "hash"));
    entry
}
