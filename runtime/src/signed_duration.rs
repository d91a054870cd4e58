//! A duration that may be negative, as C++'s may.

use std::ops::Neg;
use std::time::Duration;

const NANOS_PER_SECOND: i128 = 1_000_000_000;

/// A [`Duration`] with a sign. Make one with [`from_secs`](Self::from_secs), or with `From` and `-`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SignedDuration {
    /// Its size always fits a `Duration`.
    nanos: i128,
}

impl SignedDuration {
    /// This many seconds.
    pub fn from_secs(seconds: i64) -> Self {
        Self { nanos: i128::from(seconds) * NANOS_PER_SECOND }
    }

    /// The number of nanoseconds.
    pub fn as_nanos(self) -> i128 {
        self.nanos
    }

    /// The number of seconds, with their fraction.
    pub fn as_secs_f64(self) -> f64 {
        self.nanos as f64 / NANOS_PER_SECOND as f64
    }

    /// Whether it is less than zero.
    pub fn is_negative(self) -> bool {
        self.nanos < 0
    }

    /// Its size.
    pub fn unsigned_abs(self) -> Duration {
        let size = self.nanos.abs();
        Duration::new((size / NANOS_PER_SECOND) as u64, (size % NANOS_PER_SECOND) as u32)
    }
}

impl From<Duration> for SignedDuration {
    #[inline]
    fn from(duration: Duration) -> Self {
        Self { nanos: duration.as_nanos().cast_signed() }
    }
}

impl Neg for SignedDuration {
    type Output = Self;

    fn neg(self) -> Self {
        Self { nanos: -self.nanos }
    }
}
