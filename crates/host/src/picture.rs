//! Uploaded pictures. Each is decoded and encoded afresh, so nothing of the file survives but
//! its pixels.

use std::io::Cursor;
use std::sync::Arc;

use camarilla_engine::{Fault, Id, Picture, Refusal};
use camarilla_store::Write;
use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, Rgb, RgbImage, Rgba};
use tokio::sync::Semaphore;

use crate::draft::Draft;
use crate::{Holder, HostError, Purpose, Retry, Visit};

pub const PICTURE_BYTES: usize = 5 << 20;
const MOST_PIXELS: u64 = 25_000_000;
/// Lettering on a map needs more than the usual quality.
const LARGE_QUALITY: u8 = 85;

/// How much of a picture is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PictureSize {
    /// For a portrait or a logo.
    Small,
    /// For a message. It is always a JPEG, which bounds its bytes.
    Medium,
    /// For a map, and a JPEG too.
    Large,
}

impl PictureSize {
    fn longest_side(self) -> u32 {
        match self {
            Self::Small => 384,
            Self::Medium => 1024,
            Self::Large => 1600,
        }
    }
}

/// A large picture takes a hundred megabytes to decode, so they take turns.
static DECODER: Semaphore = Semaphore::const_new(1);

/// A picture as it is stored.
pub struct Upload {
    pub bytes: Vec<u8>,
    pub media_type: &'static str,
}

fn on_white(picture: &DynamicImage) -> RgbImage {
    let picture = picture.to_rgba8();
    RgbImage::from_fn(picture.width(), picture.height(), |x, y| {
        let Rgba([red, green, blue, alpha]) = picture[(x, y)];
        Rgb([red, green, blue].map(|level| 255 - (u16::from(255 - level) * u16::from(alpha) / 255) as u8))
    })
}

fn redraw(file: &[u8], size: PictureSize) -> Result<Vec<u8>, Refusal> {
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
    let side = size.longest_side();
    if width.max(height) > side {
        picture = picture.thumbnail(side, side);
    }
    picture.apply_orientation(orientation);
    let mut kept = Cursor::new(Vec::new());
    let written = if size != PictureSize::Small {
        on_white(&picture).write_with_encoder(JpegEncoder::new_with_quality(&mut kept, LARGE_QUALITY))
    } else if picture.color().has_alpha() {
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

    pub fn take_upload(&mut self, uploader: Holder, id: &str) -> Result<Picture, Refusal> {
        let unknown = || {
            Refusal::malformed(
                "bad_picture",
                "That is not the id of your last upload. Upload the picture again.",
            )
        };
        let uploaded = Arc::make_mut(&mut self.state.uploads).remove(&uploader);
        let picture_id = uploaded.filter(|uploaded| uploaded.to_string() == id).ok_or_else(unknown)?;
        self.writes.push(Write::ClaimPicture { id: id.to_owned() });
        Ok(Picture { picture_id })
    }
}

fn missing() -> Refusal {
    Refusal::new(Fault::Missing, "no_such_picture", "There is no such picture at this table.")
}

impl Visit {
    /// Stores a picture for the caller's next action to name. It replaces one not yet used.
    pub async fn upload(&self, file: Vec<u8>, retry: Option<Retry>) -> Result<Id, HostError> {
        self.upload_at(PictureSize::Small, file, retry).await
    }

    /// The same at a given size. A large one is for the host alone, so that players cannot fill the disk.
    pub async fn upload_at(
        &self,
        size: PictureSize,
        file: Vec<u8>,
        retry: Option<Retry>,
    ) -> Result<Id, HostError> {
        let caller = self.caller()?;
        Holder::required(caller)?;
        if size == PictureSize::Large && caller.controller().is_none() {
            return Err(Refusal::forbidden(
                "not_allowed",
                "Only the table's host can upload a large picture.",
            )
            .into());
        }
        let permit = DECODER.acquire().await.map_err(|_| HostError::Broken)?;
        let decoding = tokio::task::spawn_blocking(move || {
            let _permit = permit;
            redraw(&file, size)
        });
        let bytes = decoding.await.map_err(|_| HostError::Broken)??;
        self.change(retry, move |draft, caller| Ok(draft.keep_upload(Holder::required(caller)?, bytes))).await
    }

    /// A picture's id is random, and only those who may see the picture are ever given it.
    pub async fn picture(&self, id: &str) -> Result<Upload, HostError> {
        let (state, _) = self.now()?;
        // A player's portrait is deleted when they leave, which would show whose seat that was.
        if state.table.is_masked() && !state.is_a_characters(id) {
            return Err(missing().into());
        }
        self.stored_picture(id).await
    }

    pub(crate) async fn stored_picture(&self, id: &str) -> Result<Upload, HostError> {
        let bytes = self.host.store().picture(&self.id().to_string(), id).await?.ok_or_else(missing)?;
        Ok(Upload {
            media_type: image::guess_format(&bytes).map_or("image/png", |format| format.to_mime_type()),
            bytes,
        })
    }
}
