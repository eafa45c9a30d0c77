//! Discord's permission bits, and those that the bot needs.

use serde_json::Value;

pub const ADMINISTRATOR: u64 = 1 << 3;
pub const MANAGE_CHANNELS: u64 = 1 << 4;
pub const REACT: u64 = 1 << 6;
pub const VIEW: u64 = 1 << 10;
pub const SEND: u64 = 1 << 11;
const MANAGE_MESSAGES: u64 = 1 << 13;
pub const ATTACH: u64 = 1 << 15;
pub const HISTORY: u64 = 1 << 16;
const MANAGE_ROLES: u64 = 1 << 28;

/// Each one's name in Discord's settings, and what it is for.
const NEEDED: [(u64, &str, &str); 7] = [
    (VIEW, "View Channels", "to follow its own channels"),
    (MANAGE_CHANNELS, "Manage Channels", "to make and remove them"),
    (MANAGE_ROLES, "Manage Roles", "to set who may read and write in them"),
    (SEND, "Send Messages", "to announce what happens"),
    (ATTACH, "Attach Files", "to post maps and charts"),
    (REACT, "Add Reactions", "to offer a thumbs-up"),
    (HISTORY, "Read Message History", "to find its own messages again"),
];

/// What the invitation asks for. Without Manage Messages the bot only cannot delete what others typed.
pub fn invited() -> u64 {
    NEEDED.iter().fold(MANAGE_MESSAGES, |all, (bit, ..)| all | bit)
}

/// Discord sends them as a string, but takes them as a number.
pub fn bits(json: &Value) -> u64 {
    json.as_str().and_then(|digits| digits.parse().ok()).or(json.as_u64()).unwrap_or(0)
}

pub fn allow(held: u64, wanted: u64) -> bool {
    held & (wanted | ADMINISTRATOR) != 0
}

/// What the bot lacks, and how to grant it.
pub fn shortfall(held: u64) -> Option<String> {
    let missing = NEEDED.iter().filter(|(bit, ..)| !allow(held, *bit));
    let missing: Vec<_> = missing.map(|(_, name, purpose)| format!("{name} ({purpose})")).collect();
    (!missing.is_empty()).then(|| {
        format!("The bot lacks {}. Grant that to its role under Server Settings, Roles.", missing.join(", "))
    })
}
