use camarilla_engine::Moment;
use camarilla_page::timestamp;
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Serialize, JsonSchema)]
#[schemars(extend("format" = "date-time"))]
pub(super) struct Time(String);

impl From<Moment> for Time {
    fn from(moment: Moment) -> Self {
        Self(timestamp(moment))
    }
}
