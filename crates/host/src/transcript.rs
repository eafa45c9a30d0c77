//! A finished game's transcript, read from the store a little at a time.

use camarilla_engine::{Entry, Player, Refusal, Status, Transcript, TranscriptWriter, Viewer};
use camarilla_store::Window;

use crate::chronicle::ENTRIES_AT_ONCE;
use crate::state::{Roll, read_log};
use crate::{HostError, Visit};

pub struct TranscriptPages {
    visit: Visit,
    writer: TranscriptWriter,
    opening: String,
    unread: Window,
}

impl Visit {
    pub async fn transcript(&self) -> Result<TranscriptPages, HostError> {
        let (state, _) = self.now()?;
        if state.table.status() != Status::Finished {
            let detail = "The transcript holds every secret, so it is published only when the game is over.";
            return Err(Refusal::illegal("not_finished", detail).into());
        }
        let (last, ending) = self.end_of_play(state.position).await?;
        let (roll, facts) = (state.roll(), &state.facts);
        let players = Player::all(&state.table.view(Viewer::Spectator), &roll);
        let head = Transcript::new(facts.game.info().id, &facts.title, players, facts.seed, &[]);
        let reading = self.read_to_the_end(&state).await?;
        let head = head.with_seating(&reading.chronicle.seating, &Roll { texts: &reading.texts, ..roll });
        let (writer, opening) = TranscriptWriter::after(&Transcript { format: ending.format, ..head });
        Ok(TranscriptPages { visit: self.clone(), writer, opening, unread: Window { first: 1, last } })
    }

    /// Moderation can go on after the end, and must not change the transcript.
    async fn end_of_play(&self, mut last: i64) -> Result<(i64, Entry), HostError> {
        while last > 0 {
            let window = Window { first: last - ENTRIES_AT_ONCE + 1, last };
            for entry in read_log(&self.host, self.id(), window).await?.into_iter().rev() {
                if entry.is_of_play() {
                    return Ok((last, entry));
                }
                last -= 1;
            }
            last = window.first - 1;
        }
        Err(HostError::Broken)
    }
}

impl TranscriptPages {
    /// The next stretch of the file, until it is whole.
    pub async fn next(&mut self) -> Result<Option<String>, HostError> {
        let Window { first, last } = self.unread;
        if first > last {
            return Ok(None);
        }
        let window = Window { first, last: last.min(first + ENTRIES_AT_ONCE - 1) };
        let entries = read_log(&self.visit.host, self.visit.id(), window).await?;
        if entries.is_empty() {
            return Err(HostError::no_such_table());
        }
        let mut text = std::mem::take(&mut self.opening);
        text.extend(entries.iter().map(|entry| self.writer.line(entry)));
        self.unread.first = window.last + 1;
        Ok(Some(if window.last == last { text + TranscriptWriter::CLOSING } else { text }))
    }
}
