//! Copies of a console's state, and which of them are kept.

use super::journal::Position;
use super::recording::Recording;
use crate::cartridge::Preferences;
use crate::console::screen::Screens;

/// The most memory for all snapshots together.
const MAX_BYTES: usize = 22 << 20;

/// A console at one moment, without what is attached to it.
pub struct Snapshot {
    pub screens: Screens,
    pub frame: u64,
    pub position: Position,
    pub sample_rate: Option<u32>,
    pub last_picked: Option<String>,
    pub exit_is_pending: bool,
    pub preferences: Preferences,
    pub recording: Option<Recording>,
    /// Whether it follows a change that is not in the journal, so that no earlier one leads to it.
    pub follows_change: bool,
}

/// Snapshots from the oldest on. When memory is short they lie further apart the older they are.
#[derive(Default)]
pub struct Snapshots(Vec<(Snapshot, usize)>);

impl Snapshots {
    pub fn oldest(&self) -> Option<&Snapshot> {
        self.0.first().map(|it| &it.0)
    }

    pub fn newest(&self) -> Option<&Snapshot> {
        self.0.last().map(|it| &it.0)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Snapshot> {
        self.0.iter_mut().map(|it| &mut it.0)
    }

    /// The latest at or before `frame`, or else the oldest, and the next change after it.
    pub fn find(&self, frame: u64) -> Option<(&Snapshot, Option<&Snapshot>)> {
        let passed = self.0.partition_point(|it| it.0.frame <= frame);
        let mut rest = self.0[passed.saturating_sub(1)..].iter().map(|it| &it.0);
        Some((rest.next()?, rest.find(|it| it.follows_change)))
    }

    /// Adds the newest, and drops those that are not needed to go back by `reach` frames.
    pub fn add(&mut self, mut snapshot: Snapshot, reach: u64) {
        let now = snapshot.frame;
        // The first of a frame stays, since it alone is from before that frame's input.
        if let [.., (before, _), (last, _)] = &self.0[..]
            && before.frame == now
        {
            snapshot.follows_change |= last.follows_change;
            self.0.pop();
        }
        let bytes = snapshot.screens.copy_bytes();
        self.0.push((snapshot, bytes));
        while (self.0.get(1)).is_some_and(|it| it.0.frame.saturating_add(reach) < now) {
            self.0.remove(0);
        }
        while self.0.len() > 1 && self.0.iter().map(|it| it.1).sum::<usize>() > MAX_BYTES {
            self.0.remove(self.least_needed(now));
        }
    }

    /// The one that leaves the smallest gap for its age, or else the oldest.
    fn least_needed(&self, now: u64) -> usize {
        let frame = |index: usize| self.0[index].0.frame;
        let loss = |&index: &usize| {
            let (gap, age) = (frame(index + 1) - frame(index - 1), now - frame(index));
            (gap as f32 / (age + 1) as f32).to_bits()
        };
        let inner = (1..self.0.len() - 1).filter(|&index| !self.0[index].0.follows_change);
        inner.min_by_key(loss).unwrap_or(0)
    }

    /// Drops the oldest, unless it is the only one, and says whether it has.
    pub fn drop_oldest(&mut self) -> bool {
        let has_others = self.0.len() > 1;
        self.0.drain(..usize::from(has_others));
        has_others
    }

    /// Drops those from `frame` on, but never the oldest.
    pub fn drop_from(&mut self, frame: u64) {
        let passed = self.0.partition_point(|it| it.0.frame < frame);
        self.0.truncate(passed.max(1));
    }
}
