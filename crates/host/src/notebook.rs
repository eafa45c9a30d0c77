//! Private notes. They never enter the log, and not even a game master reads them.

use std::sync::Arc;

use camarilla_engine::{Fault, Refusal};
use camarilla_store::{Note, Write};

use crate::draft::Draft;
use crate::{Holder, HostError, Retry, Visit};

/// The longest note, in characters.
pub const NOTE_LIMIT: usize = 4000;
const KEY_LIMIT: usize = 40;
const MOST_NOTES: usize = 250;

impl Visit {
    /// Writes one note. Empty text deletes it. With `replaces`, it is refused if the note holds anything else.
    pub async fn note(
        &self,
        key: String,
        text: String,
        replaces: Option<String>,
        retry: Option<Retry>,
    ) -> Result<(), HostError> {
        self.change(retry, move |draft, caller| {
            let holder = Holder::required(caller)?;
            if !(1..=KEY_LIMIT).contains(&key.len())
                || !key.bytes().all(|b| b.is_ascii_alphanumeric() || b"._-".contains(&b))
            {
                let detail =
                    format!("A note's key is 1 to {KEY_LIMIT} letters, digits, dots, dashes or underscores.");
                return Err(Refusal::malformed("bad_key", detail).into());
            }
            crate::chat::check_text("note", NOTE_LIMIT, &text)?;
            let held =
                draft.state.notes.get(&holder).and_then(|notes| notes.get(&key)).map_or("", String::as_str);
            if replaces.is_some_and(|replaces| replaces != held && text != held) {
                let detail = "This was changed on another of your devices, so it was not saved here.";
                return Err(Refusal::illegal("note_changed", detail).into());
            }
            draft.write_note(holder, key, text);
            if draft.state.notes.get(&holder).is_some_and(|notes| notes.len() > MOST_NOTES) {
                let detail = format!("A notebook holds at most {MOST_NOTES} notes. Delete one first.");
                return Err(Refusal::new(Fault::TooLarge, "notebook_full", detail).into());
            }
            Ok(())
        })
        .await
    }
}

impl Draft {
    pub fn write_note(&mut self, holder: Holder, key: String, text: String) {
        let notes = Arc::make_mut(Arc::make_mut(&mut self.state.notes).entry(holder).or_default());
        if text.is_empty() {
            notes.remove(&key);
        } else {
            notes.insert(key.clone(), text.clone());
        }
        self.writes.push(Write::Note(Note { holder: holder.stored(), key, text }));
    }

    /// A notebook belongs to the person, and does not pass to a substitute.
    pub fn burn_notebook(&mut self, holder: Holder) {
        for key in self.state.notes.get(&holder).cloned().unwrap_or_default().keys() {
            self.write_note(holder, key.clone(), String::new());
        }
    }
}
