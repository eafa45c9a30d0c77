//! What pages are made of, for the site and for each game's own page.
//!
//! A game appears on the web by implementing [`GamePage`]. It draws its parts from a [`Seen`], and
//! turns prompts into forms with [`Ask`] and [`Form`].
//!
//! All users' text goes through `maud`, which escapes it. Pages hold no inline script or style.

mod ask;
pub mod assets;
mod canvas;
mod fields;
mod form;
mod game_page;
mod icons;
pub mod markdown;
mod pieces;
pub mod qr;
mod sections;
mod seen;
mod senses;
mod split;
pub mod typed;
mod urls;

pub use ask::Ask;
pub use assets::Assets;
pub use camarilla_host::{Complaint, LetterKind, Rumour, Sight, stamp};
pub use canvas::{Canvas, Painting, Piece, Version};
pub use fields::Fields;
pub use form::Form;
pub use game_page::{Chapter, Cover, Edition, GamePage, Listing, Query};
pub use icons::Icon;
pub use pieces::{
    Nobody, clock_time, countdown, fold, in_character, initial, likeness, name, portrait, timestamp, words,
};
pub use sections::sections;
pub use seen::{Seen, identities, identity};
pub use senses::{screen_link, senses, switch};
pub use split::split;
pub use urls::{API_ROOT, api_url, table_url};
