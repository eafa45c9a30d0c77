//! What a reminder says, in any medium.

use camarilla_engine::Moment;
use camarilla_host::Occasion;

pub(crate) struct Words {
    pub text: String,
    /// A deadline, which each medium shows in its own way.
    pub ends: Option<Moment>,
}

impl Words {
    pub fn of(occasion: &Occasion) -> Self {
        let (text, ends) = match occasion {
            Occasion::Confirm => ("Confirm your reminders.".to_owned(), None),
            Occasion::Welcome => ("This device will be told when the game needs you.".to_owned(), None),
            Occasion::Began { phase, ends } => (format!("{phase} has begun."), *ends),
            Occasion::Resumed { phase, ends } => (format!("The game has resumed, in {phase}."), *ends),
            Occasion::Waiting { phase, ends } => (format!("The table is waiting for you in {phase}."), *ends),
            Occasion::SomethingNew => ("There is something new for you.".to_owned(), None),
            Occasion::Challenged => {
                ("Somebody is asking for your place at this table. If they should not have it, deny the claim.".to_owned(), None)
            }
            Occasion::Consulted => ("Somebody is asking for a place at this table, and you have a say.".to_owned(), None),
            Occasion::Lull => ("Nobody has played for a while, so the game is paused.".to_owned(), None),
            Occasion::Over => ("The game is over.".to_owned(), None),
            Occasion::Announcements(lines) => (lines.clone(), None),
        };
        Self { text, ends }
    }
}
