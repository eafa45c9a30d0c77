use camarilla_host::Subscription;
use schemars::JsonSchema;
use serde::Serialize;

/// One way in which the caller is reminded.
#[derive(Serialize, JsonSchema)]
pub(super) struct Reminder {
    id: String,
    /// `push`, `email` or `webhook`.
    r#type: &'static str,
    /// The e-mail address, or the name of the server that is called.
    to: String,
    confirmed: bool,
}

impl Reminder {
    pub fn new(Subscription { id, address, confirmed, .. }: &Subscription) -> Self {
        Self { id: id.to_string(), r#type: address.medium(), to: address.describe(), confirmed: *confirmed }
    }
}
