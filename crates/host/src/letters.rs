//! Rumours and complaints. They never enter the log, which would one day name their authors.
//!
//! They are asked for by prompts and sent as actions, so a front end needs no other way in.

use std::sync::Arc;

use camarilla_engine::form::{self, Answers};
use camarilla_engine::{
    ActionKind, Caller, Choice, Choices, Field, Input, Moment, Notice, Prompt, Refusal, Seat, Text, Tone, say,
};
use camarilla_store::Write;
use serde::{Deserialize, Serialize};

use crate::draft::Draft;
use crate::state::State;

const RUMOUR_LIMIT: usize = 500;
const COMPLAINT_LIMIT: usize = 2000;
/// How many rumours, and how many complaints, one seat can have waiting.
const MOST_WAITING: usize = 3;
const STRUCK: &str = "[struck]";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Letter {
    Rumour {
        rumour: Rumour,
        /// Forgotten when it is published, and never shown to anyone else.
        author: Option<Seat>,
    },
    Complaint {
        complaint: Complaint,
        /// `None` once the seat has passed to someone else.
        author: Option<Seat>,
        /// It was written to an earlier host, and is not for their successor.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        sealed: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Rumour {
    pub text: Text,
    /// Counts from 1.
    pub batch: u32,
    pub published: bool,
    pub struck: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Complaint {
    pub text: Text,
    pub at: Moment,
    /// Its author's name at the time.
    pub from: Text,
    pub reply: Option<Text>,
}

/// What a caller sends.
#[derive(Deserialize, schemars::JsonSchema, strum::EnumDiscriminants)]
#[serde(tag = "type", rename_all = "snake_case")]
#[strum_discriminants(
    name(LetterKind),
    derive(strum::EnumString, strum::IntoStaticStr),
    strum(serialize_all = "snake_case")
)]
pub enum LetterAction {
    /// Sends in a rumour, which is published with the next news and without its author.
    SendRumour {
        text: String,
    },
    /// Strikes a rumour. A host can strike a published one, and a game master any.
    StrikeRumour {
        rumour: String,
    },
    /// Complains to the host or game master, in private.
    Complain {
        text: String,
    },
    AnswerComplaint {
        complaint: String,
        reply: String,
    },
}

impl ActionKind for LetterKind {}

impl Letter {
    pub fn text(self) -> Text {
        match self {
            Self::Rumour { rumour, .. } => rumour.text,
            Self::Complaint { complaint, .. } => complaint.text,
        }
    }

    /// All that it names.
    pub fn texts(self) -> impl Iterator<Item = Text> {
        let more = match self {
            Self::Rumour { .. } => [None, None],
            Self::Complaint { complaint, .. } => [Some(complaint.from), complaint.reply],
        };
        more.into_iter().flatten().chain([self.text()])
    }
}

fn is_by(author: Option<Seat>, caller: Caller) -> bool {
    author.is_some() && author == caller.seat()
}

impl State {
    /// In the order of their random ids, which shuffles them.
    pub fn rumours(&self, caller: Caller) -> Vec<Rumour> {
        let known = |letter: &Letter| match *letter {
            Letter::Rumour { rumour, author } if !rumour.struck => {
                (rumour.published || caller.is_game_master() || is_by(author, caller)).then_some(rumour)
            }
            _ => None,
        };
        self.letters.values().filter_map(known).collect()
    }

    /// Oldest first.
    pub fn complaints(&self, caller: Caller) -> Vec<Complaint> {
        let known = |letter: &Letter| match *letter {
            Letter::Complaint { complaint, author, sealed } => {
                ((caller.controller().is_some() && !sealed) || is_by(author, caller)).then_some(complaint)
            }
            Letter::Rumour { .. } => None,
        };
        let mut complaints: Vec<_> = self.letters.values().filter_map(known).collect();
        complaints.sort_by_key(|complaint| complaint.at);
        complaints
    }

    /// How many of a seat's rumours, and how many of its complaints, are waiting.
    fn waiting(&self, seat: Seat) -> (usize, usize) {
        self.letters.values().fold((0, 0), |(rumours, complaints), letter| match *letter {
            Letter::Rumour { author, .. } => (rumours + usize::from(author == Some(seat)), complaints),
            Letter::Complaint { complaint, author, sealed } => (
                rumours,
                complaints + usize::from(author == Some(seat) && !sealed && complaint.reply.is_none()),
            ),
        })
    }

    pub fn letter_prompts(&self, caller: Caller) -> Vec<Prompt> {
        let Some(postbox) = self.table.postbox() else { return Vec::new() };
        let prompt = |action, label| Prompt::new(action, label).in_scene("post".to_owned());
        let mut prompts = Vec::new();
        if let Some(seat) = caller.seat() {
            let (rumours, complaints) = self.waiting(seat);
            if postbox.gossips.contains(seat) && rumours < MOST_WAITING {
                prompts.push(prompt(LetterKind::SendRumour, "Whisper it").with(Field::text(
                    "text",
                    "The rumour",
                    RUMOUR_LIMIT,
                )));
            }
            if complaints < MOST_WAITING {
                prompts.push(prompt(LetterKind::Complain, "Send it").with(Field::text(
                    "text",
                    "What is wrong",
                    COMPLAINT_LIMIT,
                )));
            }
        }
        if caller.controller().is_some() {
            let one_of = |name, label, texts: Vec<Text>| {
                let choices: Vec<_> =
                    texts.into_iter().map(|text| Choice::new(text.text_id.to_string(), text)).collect();
                (!choices.is_empty())
                    .then(|| Field::new(name, label, Input::PickOne(Choices::Listed(choices))))
            };
            let rumours =
                self.rumours(caller).into_iter().filter(|rumour| rumour.published || caller.is_game_master());
            let rumour = one_of("rumour", "Rumour", rumours.map(|rumour| rumour.text).collect());
            prompts.extend(rumour.map(|field| prompt(LetterKind::StrikeRumour, "Strike").with(field)));
            let open = self.complaints(caller).into_iter().filter(|complaint| complaint.reply.is_none());
            let complaint = one_of("complaint", "Complaint", open.map(|complaint| complaint.text).collect());
            let reply = Field::text("reply", "Your answer", COMPLAINT_LIMIT);
            prompts.extend(
                complaint.map(|field| prompt(LetterKind::AnswerComplaint, "Answer").with(field).with(reply)),
            );
        }
        prompts
    }

    /// The type of a request that is the post's business and not the game's.
    pub fn letter_type(&self, request: &Answers) -> Option<&'static str> {
        let kind: LetterKind = request.get("type")?.as_str()?.parse().ok()?;
        self.table.postbox().map(|_| kind.into())
    }
}

fn not_offered(kind: &str, caller: Caller) -> Refusal {
    let detail = match kind.parse() {
        _ if caller == Caller::Spectator => return Refusal::no_seat(),
        Ok(LetterKind::SendRumour) => format!(
            "You cannot send a rumour now. It takes a character in play, a table that allows rumours, and fewer than {MOST_WAITING} of yours waiting."
        ),
        Ok(LetterKind::Complain) => {
            format!("A complaint takes a seat, and fewer than {MOST_WAITING} of yours waiting for an answer.")
        }
        _ => "There is nothing of that kind for you to deal with.".to_owned(),
    };
    Refusal::illegal("not_offered", detail)
}

impl Draft {
    pub fn post_letter(&mut self, caller: Caller, kind: &str, mut request: Answers) -> Result<(), Refusal> {
        let (phase, prompts) = (self.state.table.phase(), self.state.letter_prompts(caller));
        let named = form::take_shown(&mut request, phase)?.prompt;
        let prompt =
            prompts.iter().find(|prompt| prompt.action == kind).ok_or_else(|| not_offered(kind, caller))?;
        if named.is_some_and(|id| id != prompt.id(phase)) {
            return Err(Refusal::prompt_closed());
        }
        form::check(&prompt.fields, &request)?;
        let action = serde_json::from_value(request.into())
            .map_err(|_| Refusal::malformed("bad_field", "Send each of that action's fields as a string."))?;
        let (author, host) = (caller.seat(), self.state.table.host_title());
        let find = |state: &State, id: &str| state.letters.get(&Text { text_id: id.parse().ok()? }).copied();
        match action {
            LetterAction::SendRumour { text } => {
                let batch = self.published() + 1;
                let rumour =
                    Rumour { text: self.store_text(text.trim()), batch, published: false, struck: false };
                self.file(Letter::Rumour { rumour, author });
            }
            LetterAction::Complain { text } => {
                let name = author.map(|seat| self.state.roll().name(seat).into_owned()).unwrap_or_default();
                let (text, from) = (self.store_text(text.trim()), self.store_text(&name));
                self.file(Letter::Complaint {
                    complaint: Complaint { text, at: self.now, from, reply: None },
                    author,
                    sealed: false,
                });
            }
            LetterAction::StrikeRumour { rumour } => {
                if let Some(Letter::Rumour { rumour, author }) = find(&self.state, &rumour) {
                    self.set_text(rumour.text, STRUCK);
                    self.file(Letter::Rumour { rumour: Rumour { struck: true, ..rumour }, author });
                    // A game master reads every private notice, so one to its author would name them.
                    if rumour.published {
                        self.tell(Notice::public(Tone::Table, say![host, " struck a rumour."]));
                    }
                }
            }
            LetterAction::AnswerComplaint { complaint, reply } => {
                if let Some(Letter::Complaint { complaint, author, sealed }) = find(&self.state, &complaint) {
                    let reply = self.store_text(reply.trim());
                    self.file(Letter::Complaint {
                        complaint: Complaint { reply: Some(reply), ..complaint },
                        author,
                        sealed,
                    });
                    if let Some(seat) = author {
                        self.tell(Notice::to(seat, Tone::Table, say![host.clone(), " has answered you."]));
                        self.tell_personally(seat, say![host, " has answered your complaint: ", reply]);
                    }
                }
            }
        }
        Ok(())
    }

    fn published(&self) -> u32 {
        self.state.table.postbox().map_or(0, |postbox| postbox.published)
    }

    fn file(&mut self, letter: Letter) {
        Arc::make_mut(&mut self.state.letters).insert(letter.text(), letter);
        let body = serde_json::to_string(&letter).expect("a letter is JSON");
        self.writes.push(Write::Letter { id: letter.text().text_id.to_string(), body });
    }

    /// Publishes the rumours whose time has come.
    pub fn spread_rumours(&mut self) {
        let published = self.published();
        for letter in self.state.letters.clone().values() {
            if let Letter::Rumour { rumour, .. } = *letter
                && !rumour.published
                && rumour.batch <= published
            {
                self.file(Letter::Rumour { rumour: Rumour { published: true, ..rumour }, author: None });
                if !rumour.struck {
                    self.tell(Notice::public(Tone::Detail, say!["Rumour has it: ", rumour.text]));
                }
            }
        }
    }

    pub fn seal_complaints(&mut self) {
        for letter in self.state.letters.clone().values() {
            if let Letter::Complaint { complaint, author, sealed: false } = *letter {
                self.file(Letter::Complaint { complaint, author, sealed: true });
            }
        }
    }

    /// Letters belong to the person, and do not pass to a substitute.
    pub fn disown_letters(&mut self, seat: Seat) {
        for mut letter in self.state.letters.clone().values().copied() {
            let (Letter::Rumour { author, .. } | Letter::Complaint { author, .. }) = &mut letter;
            if author.take_if(|author| *author == seat).is_some() {
                self.file(letter);
            }
        }
    }
}
