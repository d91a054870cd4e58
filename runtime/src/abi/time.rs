//! Durations and moments on their way across.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use crate::SignedDuration;

#[repr(C)]
pub struct Time {
    seconds: u64,
    nanoseconds: u32,
    negative: bool,
}

impl Time {
    #[inline]
    pub fn of(duration: Duration) -> Self {
        Self { seconds: duration.as_secs(), nanoseconds: duration.subsec_nanos(), negative: false }
    }

    pub fn of_signed(duration: SignedDuration) -> Self {
        Self { negative: duration.is_negative(), ..Self::of(duration.unsigned_abs()) }
    }

    pub fn of_moment(moment: SystemTime) -> Self {
        let since = moment.duration_since(UNIX_EPOCH);
        since.map_or_else(|early| Self { negative: true, ..Self::of(early.duration()) }, Self::of)
    }

    /// The shim has refused a negative one.
    #[inline]
    pub fn take(self) -> Duration {
        Duration::new(self.seconds, self.nanoseconds)
    }

    pub fn signed(self) -> SignedDuration {
        if self.negative { -SignedDuration::from(self.take()) } else { self.take().into() }
    }

    pub fn moment(self) -> SystemTime {
        if self.negative { UNIX_EPOCH - self.take() } else { UNIX_EPOCH + self.take() }
    }
}
