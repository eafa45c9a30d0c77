//! Uploaded pictures. Each is decoded and encoded afresh, so nothing of the file survives but
//! its pixels.

use std::io::Cursor;
use std::sync::Arc;

use camarilla_engine::{Fault, Id, Refusal};
use camarilla_store::Write;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};
use tokio::sync::Semaphore;

use crate::draft::Draft;
use crate::{Holder, HostError, Purpose, Retry, Visit};

pub const PICTURE_BYTES: usize = 5 << 20;
const MOST_PIXELS: u64 = 25_000_000;
/// The longest side that is kept.
const KEPT_SIDE: u32 = 384;

/// A large picture takes a hundred megabytes to decode, so they take turns.
static DECODER: Semaphore = Semaphore::const_new(1);

/// A picture as it is stored.
pub struct Upload {
    pub bytes: Vec<u8>,
    pub media_type: &'static str,
}

fn redraw(file: &[u8]) -> Result<Vec<u8>, Refusal> {
    let unreadable = || {
        Refusal::malformed(
            "bad_picture",
            "That file cannot be read as a picture. Use a PNG, JPEG, WebP or GIF.",
        )
    };
    let reader = ImageReader::new(Cursor::new(file)).with_guessed_format().map_err(|_| unreadable())?;
    let mut decoder = reader.into_decoder().map_err(|_| unreadable())?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MOST_PIXELS {
        let detail = format!(
            "A picture can have at most 25 megapixels, and this one is {width} by {height}. Scale it down."
        );
        return Err(Refusal::new(Fault::TooLarge, "picture_too_large", detail));
    }
    let orientation = decoder.orientation().map_err(|_| unreadable())?;
    let mut picture = DynamicImage::from_decoder(decoder).map_err(|_| unreadable())?;
    if width.max(height) > KEPT_SIDE {
        picture = picture.thumbnail(KEPT_SIDE, KEPT_SIDE);
    }
    picture.apply_orientation(orientation);
    let mut kept = Cursor::new(Vec::new());
    let written = if picture.color().has_alpha() {
        picture.to_rgba8().write_to(&mut kept, ImageFormat::Png)
    } else {
        picture.to_rgb8().write_to(&mut kept, ImageFormat::Jpeg)
    };
    written.map(|()| kept.into_inner()).map_err(|_| unreadable())
}

impl Draft {
    pub fn keep_upload(&mut self, uploader: Holder, bytes: Vec<u8>) -> Id {
        let id = Id::from(self.world.random(Purpose::Id));
        if let Some(unused) = Arc::make_mut(&mut self.state.uploads).insert(uploader, id) {
            self.writes.push(Write::DeletePicture { id: unused.to_string() });
        }
        self.writes.push(Write::Picture { id: id.to_string(), uploader: Some(uploader.stored()), bytes });
        id
    }
}

impl Visit {
    /// Stores a picture for the caller's next action to name. It replaces one not yet used.
    pub async fn upload(&self, file: Vec<u8>, retry: Option<Retry>) -> Result<Id, HostError> {
        Holder::required(self.caller()?)?;
        let permit = DECODER.acquire().await.map_err(|_| HostError::Broken)?;
        let decoding = tokio::task::spawn_blocking(move || {
            let _permit = permit;
            redraw(&file)
        });
        let bytes = decoding.await.map_err(|_| HostError::Broken)??;
        self.change(retry, move |draft, caller| Ok(draft.keep_upload(Holder::required(caller)?, bytes))).await
    }

    /// A picture's id is random, and only those who may see the picture are ever given it.
    pub async fn picture(&self, id: &str) -> Result<Upload, HostError> {
        let missing =
            || Refusal::new(Fault::Missing, "no_such_picture", "There is no such picture at this table.");
        let bytes = self.host.store().picture(&self.id().to_string(), id).await?.ok_or_else(missing)?;
        Ok(Upload {
            media_type: image::guess_format(&bytes).map_or("image/png", |format| format.to_mime_type()),
            bytes,
        })
    }
}
