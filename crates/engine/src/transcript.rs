//! A finished game's public record, and the check that anyone can run on it.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::panic::{AssertUnwindSafe, catch_unwind};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::log::to_json;
use crate::{
    Action, Decision, Entry, Game, Id, Moment, Names, Outcome, Seat, Seating, Seed, Table, TableView, Tenure,
    digest,
};

/// The latest format. A transcript is in that of its latest entry.
const FORMAT: u32 = 2;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Transcript {
    pub format: u32,
    pub game: String,
    pub title: String,
    pub players: Vec<Player>,
    /// Who sat where and from when, if any seat changed hands or name during play.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub occupants: Vec<Occupancy>,
    /// They have a hash of their own, so that a fingerprint is the same with or without them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub occupants_hash: Option<String>,
    pub commitment: String,
    pub seed: Seed,
    /// Each an [`Entry`], with its number `n` and the `hash` of everything up to it. They stay
    /// JSON so that a damaged one can be named.
    pub entries: Vec<Value>,
    /// What bots wrote, in a game that the lab played. It is outside the hashes, and a table's own
    /// transcript never has it.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub words: BTreeMap<Id, String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Player {
    pub seat: Seat,
    pub name: String,
    /// What the seat was called, if play was anonymous.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub alias: Option<String>,
}

impl Player {
    /// Everyone at a table, under their last names.
    pub fn all(table: &TableView, names: &dyn Names) -> Vec<Self> {
        let player = |seat| Self {
            seat,
            name: names.seat(seat).into_owned(),
            alias: table.masks.of(seat).map(|one| one.alias.clone()),
        };
        table.members.iter().map(|member| player(member.seat)).collect()
    }
}

/// A [`Tenure`](crate::Tenure), with its name spelled out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Occupancy {
    pub seat: Seat,
    pub name: String,
    pub bot: bool,
    pub from_entry: usize,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Verified {
    /// What its options make the game.
    pub name: &'static str,
    pub draws: usize,
    /// Entries that were decided again, with the same result.
    pub decided: usize,
    /// Entries of earlier rules revisions, whose draws alone were checked.
    pub earlier: usize,
    /// Entries whose [`Narration`](crate::Narration) is not what today's code would write.
    pub reworded: Vec<usize>,
    /// The last entry's hash. Equal fingerprints mean equal transcripts.
    pub fingerprint: String,
    pub outcome: Outcome,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    #[error("the transcript is in format {0}, and this version of Camarilla reads formats 1 to {FORMAT}")]
    Format(u32),
    #[error("the seed does not match the commitment: it hashes to {actual}, not {stated}")]
    Commitment { stated: String, actual: String },
    #[error("entry {n} is wrong: {reason}")]
    Entry { n: usize, reason: String },
    #[error("its list of occupants is wrong: {0}")]
    Occupants(&'static str),
    #[error("entry {0} is missing: the transcript stops before the game ends")]
    Unfinished(usize),
}

impl Transcript {
    /// `log` runs from the table's opening to the entry that ended the game.
    pub fn new(game: &str, title: &str, players: Vec<Player>, seed: Seed, log: &[Entry]) -> Self {
        let (game, title, commitment) = (game.to_owned(), title.to_owned(), seed.commitment());
        let mut transcript = Self {
            format: log.iter().map(|entry| entry.format).max().unwrap_or(1),
            game,
            title,
            players,
            occupants: Vec::new(),
            occupants_hash: None,
            commitment,
            seed,
            entries: Vec::new(),
            words: BTreeMap::new(),
        };
        let mut writer = TranscriptWriter::after(&transcript).0;
        transcript.entries = log.iter().map(|entry| writer.seal(entry)).collect();
        transcript
    }

    /// Adds who sat where, unless its players say it all.
    #[must_use]
    pub fn with_seating(mut self, seating: &Seating, names: &dyn Names) -> Self {
        if !seating.is_unchanged() {
            let spelled = |&Tenure { seat, occupant, from }| Occupancy {
                seat,
                name: occupant.name(seat).spell(names).into_owned(),
                bot: !occupant.is_person(),
                from_entry: from,
            };
            self.occupants = seating.tenures().iter().map(spelled).collect();
            self.occupants_hash = Some(self.hash_occupants());
        }
        self
    }

    fn hash_occupants(&self) -> String {
        chain(&self.header_hash(), &json!(self.occupants))
    }

    /// The release wrote no list, so there may be none.
    fn check_occupants(&self, seating: &Seating) -> Result<(), Flaw> {
        let stated = self.occupants.iter().map(|one| (one.seat, one.bot, one.from_entry));
        let logged = seating.tenures().iter().map(|one| (one.seat, !one.occupant.is_person(), one.from));
        if self.occupants.is_empty() && self.occupants_hash.is_none() {
            Ok(())
        } else if !stated.eq(logged) {
            Err(Flaw::Occupants("the entries seat people otherwise"))
        } else if self.occupants_hash != Some(self.hash_occupants()) {
            Err(Flaw::Occupants("a name has been changed, for the hash does not match"))
        } else {
            Ok(())
        }
    }

    /// JSON with one entry to a line, so that people can read it and tools can compare it.
    pub fn to_file(&self) -> String {
        let entries: Vec<String> = self.entries.iter().map(Value::to_string).collect();
        self.opening() + &entries.join(",\n") + TranscriptWriter::CLOSING
    }

    fn opening(&self) -> String {
        let Self {
            format,
            game,
            title,
            players,
            occupants,
            occupants_hash,
            commitment,
            seed,
            entries: _,
            words,
        } = self;
        let header = [
            ("format", json!(format)),
            ("game", json!(game)),
            ("title", json!(title)),
            ("players", json!(players)),
            ("commitment", json!(commitment)),
            ("seed", json!(seed)),
        ];
        let seating = [("occupants", json!(occupants)), ("occupants_hash", json!(occupants_hash))];
        let header = header.into_iter().chain(seating.into_iter().filter(|_| !occupants.is_empty()));
        let header = header.chain((!words.is_empty()).then(|| ("words", json!(words))));
        let header: String = header.map(|(key, value)| format!("\"{key}\": {value},\n")).collect();
        format!("{{\n{header}\"entries\": [\n")
    }

    fn header_hash(&self) -> String {
        chain(
            &self.seed.commitment(),
            &json!({"game": self.game, "title": self.title, "players": self.players}),
        )
    }

    pub fn verify<G: Game>(&self) -> Result<Verified, Flaw> {
        if !(1..=FORMAT).contains(&self.format) {
            return Err(Flaw::Format(self.format));
        }
        if !self.commitment.eq_ignore_ascii_case(&self.seed.commitment()) {
            return Err(Flaw::Commitment { stated: self.commitment.clone(), actual: self.seed.commitment() });
        }
        let mut audit = Audit::<G> {
            seed: self.seed,
            table: None,
            hash: self.header_hash(),
            last: (Moment(i64::MIN), 1),
            draws: 0,
            decided: 0,
            reworded: Vec::new(),
            formats: 1..=self.format,
            seating: Seating::default(),
        };
        for (index, json) in self.entries.iter().enumerate() {
            // Events of an earlier revision are applied unchecked, and may make no sense.
            catch_unwind(AssertUnwindSafe(|| audit.check(index + 1, json)))
                .unwrap_or_else(|_| Err("its events cannot follow those before it".to_owned()))
                .map_err(|reason| Flaw::Entry { n: index + 1, reason })?;
        }
        let Audit { table, hash: fingerprint, draws, decided, reworded, seating, .. } = audit;
        let name = table.as_ref().map_or(G::INFO.name, |table| table.info().name);
        let outcome =
            table.and_then(|table| table.outcome()).ok_or(Flaw::Unfinished(self.entries.len() + 1))?;
        self.check_occupants(&seating)?;
        Ok(Verified {
            name,
            draws,
            decided,
            earlier: self.entries.len() - decided,
            reworded,
            fingerprint,
            outcome,
        })
    }
}

/// Writes the same file as [`Transcript::to_file`], an entry at a time.
pub struct TranscriptWriter {
    written: usize,
    hash: String,
}

impl TranscriptWriter {
    pub const CLOSING: &str = "\n]}\n";

    /// With the start of the file. `head` is a transcript with no entries.
    pub fn after(head: &Transcript) -> (Self, String) {
        (Self { written: 0, hash: head.header_hash() }, head.opening())
    }

    pub fn line(&mut self, entry: &Entry) -> String {
        format!("{}{}", if self.written == 0 { "" } else { ",\n" }, self.seal(entry))
    }

    fn seal(&mut self, entry: &Entry) -> Value {
        let mut json = to_json(entry);
        self.written += 1;
        json["n"] = self.written.into();
        self.hash = chain(&self.hash, &json);
        json["hash"] = self.hash.as_str().into();
        json
    }
}

/// Hashes JSON with sorted keys and no spaces, so that reformatting a transcript does no harm.
fn chain(previous: &str, json: &Value) -> String {
    let mut json = json.clone();
    json.sort_all_objects();
    hex::encode(digest(&[previous.as_bytes(), json.to_string().as_bytes()]))
}

struct Audit<G: Game> {
    seed: Seed,
    table: Option<Table<G>>,
    hash: String,
    /// The time and revision of the entry before.
    last: (Moment, u32),
    draws: usize,
    decided: usize,
    reworded: Vec<usize>,
    /// From that of the entry before to the transcript's own.
    formats: RangeInclusive<u32>,
    seating: Seating,
}

impl<G: Game> Audit<G> {
    fn check(&mut self, n: usize, json: &Value) -> Result<(), String> {
        let entry = Entry::deserialize(json).map_err(|error| format!("it cannot be read ({error})"))?;
        ensure(json["n"] == n, || format!("the entry in its place is numbered {}", json["n"]))?;
        ensure(entry.at >= self.last.0, || "it is dated before the entry that it follows".to_owned())?;
        ensure((self.last.1..=G::INFO.revision).contains(&entry.revision), || {
            format!(
                "it claims rules revision {}, and only {} to {} can stand here",
                entry.revision,
                self.last.1,
                G::INFO.revision
            )
        })?;
        self.last = (entry.at, entry.revision);
        ensure(self.formats.contains(&entry.format), || {
            format!("it claims format {}, which cannot stand here", entry.format)
        })?;
        self.formats = entry.format..=*self.formats.end();

        if let Some(table) = &self.table {
            ensure(table.outcome().is_none(), || "it comes after the end of the game".to_owned())?;
            table.check_draws(&entry.draws)?;
        }
        self.draws += entry.draws.len();
        let read =
            self.table.as_ref().map_or_else(|| Decision::from_entry(&entry), |table| table.read(&entry));
        if entry.revision >= G::DECIDES_FROM {
            let is_same = self.decide_again(&entry, read.as_ref().ok())?;
            // Format 1 stored no narration, so there is none to doubt.
            self.reworded.extend((!is_same && entry.format > 1).then_some(n));
            self.decided += 1;
        }
        let unreadable = |error| format!("its events cannot be read ({error})");
        match &mut self.table {
            Some(table) => table.apply(&read.map_err(unreadable)?),
            None => self.table = Some(Table::reopen(self.seed, &entry).map_err(unreadable)?),
        }
        if let Some(table) = self.table.as_ref().filter(|table| table.game().is_some()) {
            self.seating.observe(n, &table.players());
        }

        let mut unhashed = json.clone();
        let stated = unhashed.as_object_mut().and_then(|object| object.remove("hash"));
        self.hash = chain(&self.hash, &unhashed);
        ensure(stated.is_some_and(|stated| stated == self.hash), || {
            let what = if n == 1 { "it, the title or a player's name" } else { "it" };
            format!("{what} has been changed since the transcript was written, for the hash does not match")
        })
    }

    /// Whether even its narration comes out the same.
    fn decide_again(&self, entry: &Entry, read: Option<&Decision<G>>) -> Result<bool, String> {
        let unreadable = |error| format!("its action cannot be read ({error})");
        let again = match &self.table {
            None => {
                let setup = Deserialize::deserialize(&entry.action).map_err(unreadable)?;
                Table::<G>::open(self.seed, setup, entry.at).map(|(_, first)| first)
            }
            Some(table) => {
                let action = Action::from_log(entry.actor, &entry.action).map_err(unreadable)?;
                table
                    .decide_by(entry.revision, entry.actor, &action, entry.at)
                    .map(|decision| decision.to_entry(&action))
            }
        };
        let again =
            again.map_err(|refusal| format!("the rules refuse its action {}: {refusal}", entry.action))?;
        ensure(again.draws == entry.draws, || {
            "its draws are not the ones that its action calls for".to_owned()
        })?;
        // Read back first, so that an earlier format, or a field added since with a default, compares as equal.
        let recorded = read.map_or(Value::Null, |decision| to_json(&decision.events));
        ensure(agree(&again.events, &recorded), || {
            format!("the rules give the events {}, but it records {}", again.events, entry.events)
        })?;
        Ok(again.events == recorded)
    }
}

/// Equality, apart from any [`Narration`](crate::Narration) on record.
fn agree(decided: &Value, recorded: &Value) -> bool {
    match (decided, recorded) {
        (Value::Object(_), Value::Object(recorded)) if recorded.contains_key("narration") => {
            decided.get("narration").is_some()
        }
        (Value::Object(decided), Value::Object(recorded)) => {
            decided.len() == recorded.len()
                && decided.iter().all(|(key, one)| recorded.get(key).is_some_and(|other| agree(one, other)))
        }
        (Value::Array(decided), Value::Array(recorded)) => {
            decided.len() == recorded.len()
                && decided.iter().zip(recorded).all(|(one, other)| agree(one, other))
        }
        _ => decided == recorded,
    }
}

fn ensure(holds: bool, reason: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(reason()) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_narration_may_differ_from_the_record() {
        let counted = |votes, story| json!([{"counted": {"votes": votes, "stories": {"narration": story}}}]);
        assert!(agree(&counted(3, "new"), &counted(3, "old")));
        assert!(!agree(&counted(4, "old"), &counted(3, "old")));
        assert!(!agree(&json!([]), &counted(3, "old")));
        assert!(!agree(&json!({"votes": 3}), &json!({"votes": 3, "more": 1})));
    }
}
