//! When a table's updates are drawn, and when they leave.
//!
//! They are drawn on a fixed beat, so a burst of changes is drawn once. They leave on the half-beat
//! after it, since a secret change makes the drawing take longer, and that must not show.

use std::sync::LazyLock;
use std::time::Duration;

use camarilla_host::TableId;
use tokio::time::Instant;

pub(crate) struct Beat {
    /// If it is zero, nothing waits.
    pub length: Duration,
    /// Sets its place in the bar, so that tables do not all fall due together.
    pub table: TableId,
}

impl Beat {
    pub fn next_drawing(&self) -> Option<Instant> {
        self.next(self.length)
    }

    pub fn next_sending(&self) -> Option<Instant> {
        self.next(self.length / 2)
    }

    fn next(&self, step: Duration) -> Option<Instant> {
        static FIRST: LazyLock<Instant> = LazyLock::new(Instant::now);
        let (first, now) = (*FIRST, Instant::now());
        let since = (now - first).as_nanos() + u128::from(u64::from_be_bytes(self.table.0));
        Some(now + step - Duration::from_nanos(since.checked_rem(step.as_nanos())? as u64))
    }
}

#[cfg(test)]
mod tests {
    use tokio::time::advance;

    use super::*;

    #[tokio::test(start_paused = true)]
    async fn updates_leave_at_one_moment_however_long_they_took_to_draw() {
        let (beat, ms) =
            (Beat { length: Duration::from_millis(50), table: [7; 32].into() }, Duration::from_millis);
        for (drawing, leaves) in [(0, 25), (3, 25), (24, 25), (26, 50)] {
            let due = beat.next_drawing().unwrap();
            advance(due - Instant::now() + ms(drawing)).await;
            assert_eq!(beat.next_sending(), Some(due + ms(leaves)));
        }
    }
}
