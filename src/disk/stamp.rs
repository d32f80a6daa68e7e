//! How a change to a file is noticed without reading it.

use std::time::{SystemTime, UNIX_EPOCH};

use rustix::fs::Stat;

const SECOND: i64 = 1_000_000_000;
/// The kernel stamps files from a clock that ticks every 1 to 10 ms.
const FINE_RESOLUTION: i64 = SECOND / 50;
/// Some file systems keep whole seconds, and FAT only every second one.
const COARSE_RESOLUTION: i64 = 2 * SECOND + FINE_RESOLUTION;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stamp {
    pub device: u64,
    pub inode: u64,
    pub size: u64,
    modified: i64,
    changed: i64,
}

impl Stamp {
    #[allow(clippy::unnecessary_cast, reason = "the fields' types differ between platforms")]
    pub fn of(stat: &Stat) -> Self {
        let nanoseconds = |seconds: i64, fraction: i64| seconds.wrapping_mul(SECOND).wrapping_add(fraction);
        Self {
            device: stat.st_dev as u64,
            inode: stat.st_ino as u64,
            size: stat.st_size as u64,
            modified: nanoseconds(stat.st_mtime as i64, stat.st_mtime_nsec as i64),
            changed: nanoseconds(stat.st_ctime as i64, stat.st_ctime_nsec as i64),
        }
    }
}

/// The time just before some stamps were taken.
#[derive(Clone, Copy)]
pub struct Clock(i64);

impl Clock {
    pub fn now() -> Self {
        Self(SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |elapsed| elapsed.as_nanos() as i64))
    }

    /// False when a second edit could still get the same stamp. Anyone can set an mtime in the future, but no ctime.
    pub fn trusts(self, stamp: &Stamp) -> bool {
        let resolution = if stamp.changed % SECOND == 0 { COARSE_RESOLUTION } else { FINE_RESOLUTION };
        self.0.saturating_sub(stamp.changed) > resolution && self.0.abs_diff(stamp.modified) > resolution.unsigned_abs()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stamp_is_trusted_once_its_clock_has_ticked() {
        let (fine, whole) = (1000 * SECOND + 1, 1000 * SECOND);
        for (name, modified, changed, now, trusted) in [
            ("just written", fine, fine, fine + SECOND / 1000, false),
            ("settled", fine, fine, fine + SECOND / 10, true),
            ("whole seconds, just written", whole, whole, whole + SECOND, false),
            ("whole seconds, settled", whole, whole, whole + 3 * SECOND, true),
            ("mtime set back", 0, fine, fine + 1, false),
            ("mtime set ahead", 9 * fine, fine, fine + SECOND, true),
            ("ctime ahead of this machine", fine, fine, fine - 60 * SECOND, false),
        ] {
            let stamp = Stamp { device: 0, inode: 0, size: 0, modified, changed };
            assert_eq!(Clock(now).trusts(&stamp), trusted, "{name}");
        }
    }
}
