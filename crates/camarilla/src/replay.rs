//! `camarilla replay`: tells a finished game from its transcript.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::{BufWriter, Write};

use camarilla_engine::{
    Audience, Chronicle, Entry, Id, Member, Names, Occupant, Seat, Seating, Sentence, Text, Tone, Transcript,
};

use crate::failure::{Failure, printable};
use crate::{args, verify};

/// The names at the table, as far as the replay has come.
struct Cast<'a> {
    transcript: &'a Transcript,
    people: BTreeMap<Id, String>,
    members: Vec<Member>,
}

impl<'a> Cast<'a> {
    fn new(transcript: &'a Transcript, seating: &Seating) -> Self {
        let (tenures, mut people) = (seating.tenures(), BTreeMap::new());
        for (place, tenure) in tenures.iter().enumerate() {
            let Occupant::Person(name) = tenure.occupant else { continue };
            // Without a list of occupants, a transcript names only each seat's last.
            let is_last = tenures[place + 1..].iter().all(|later| later.seat != tenure.seat);
            let last = transcript.players.iter().find(|player| is_last && player.seat == tenure.seat);
            let known = transcript.occupants.get(place).map(|one| &one.name).or(last.map(|one| &one.name));
            people.insert(name.text_id, known.cloned().unwrap_or(format!("Player {}", tenure.seat)));
        }
        Self { transcript, people, members: Vec::new() }
    }
}

impl Names for Cast<'_> {
    fn seat(&self, seat: Seat) -> Cow<'_, str> {
        let member = self.members.iter().find(|member| member.seat == seat);
        member.map_or_else(|| format!("Seat {seat}"), |member| member.name().spell(self).into_owned()).into()
    }

    /// What people typed is not in a transcript.
    fn text(&self, Text { text_id }: Text) -> &str {
        self.people.get(&text_id).or(self.transcript.words.get(&text_id)).map_or("[…]", String::as_str)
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
    let (mut chronicle, mut ahead) = (Chronicle::default(), table.clone());
    rest.iter()
        .try_for_each(|entry| chronicle.read(ahead.as_mut(), entry))
        .map_err(|error| damaged(&error))?;
    let (mut cast, mut out) = (Cast::new(&transcript, &chronicle.seating), BufWriter::new(out));
    writeln!(out, "“{}”, a game of {}", printable(&transcript.title), ahead.info().name)?;
    for player in &transcript.players {
        if let Some(alias) = &player.alias {
            writeln!(out, "  {} was {}.", printable(alias), printable(&player.name))?;
        }
    }
    for entry in rest {
        table.unmask();
        let notices = table.retell(entry).map_err(|error| damaged(&error))?;
        cast.members = table.members().to_vec();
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
