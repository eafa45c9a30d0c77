//! The map's colours. They are attributes, so that the picture needs no style sheet.

pub const SEA: &str = "#bcd7e2";
pub const SEA_BORDER: &str = "#8fb4c5";
pub const SEA_INK: &str = "#2f5568";
pub const LAND: &str = "#f3ead2";
pub const IMPASSABLE: &str = "#cfc8b8";
pub const BORDER: &str = "#7b705c";
pub const INK: &str = "#2e2920";
pub const FAILURE: &str = "#c4170c";
pub const GOLD: &str = "#ffd23e";
pub const FONT: &str = "system-ui, 'DejaVu Sans', 'Noto Sans', sans-serif";

/// The land's own colour, with some hundredths of a power's mixed in.
pub fn tint(colour: &str, share: u32) -> String {
    let channel = |hex: &str, at: usize| {
        hex.get(at..at + 2).and_then(|pair| u32::from_str_radix(pair, 16).ok()).unwrap_or(0)
    };
    let [red, green, blue] =
        [1, 3, 5].map(|at| (channel(colour, at) * share + channel("#fffaf0", at) * (100 - share)) / 100);
    format!("#{red:02x}{green:02x}{blue:02x}")
}
