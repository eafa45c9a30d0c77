use serde_json::Value;

/// What a game's rules say about a case that is put to them without a table.
#[derive(Clone, Debug, PartialEq)]
pub struct Ruling {
    /// It explains itself.
    pub words: String,
    pub json: Value,
    /// What was left out of it, and why.
    pub warnings: Vec<String>,
    /// It as a picture, in SVG.
    pub map: Option<String>,
}
