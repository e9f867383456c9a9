//! Keeping the code over a RUN, which short programs use as a jump to their start.
//!
//! RUN clears the variables, and compiling a statement is what creates them. So each unit is put to
//! sleep, and wakes if it is reached with the same variables as when it was compiled.

use super::{Cache, Status, Symbols};
use crate::basic::address::{ARRAYS, ARRAYS_END, STRINGS, VARIABLES};
use crate::basic::memory::variables::{self, ENTRY_SIZE, Name};
use crate::basic::op::{Op, Target};
use crate::basic::syntax::Destination;
use crate::machine::Ram;

/// Whether the code can outlast a RUN.
#[derive(Clone, Default)]
pub enum Rerun {
    /// There has been no RUN since the cache was empty.
    #[default]
    First,
    /// The variables are being created in this order, as in the first run.
    Repeating(Vec<Name>),
    /// This run has gone another way, or the code depends on more than the text and the names.
    Impossible,
}

impl Rerun {
    /// The name that comes after `count` others, while the first run is being repeated.
    fn expected(&self, count: usize) -> Option<Name> {
        match self {
            Self::Repeating(names) => names.get(count).copied(),
            _ => None,
        }
    }

    /// How many variables a sleeping unit creates as it wakes, unless it has to be compiled anew.
    pub fn variables_to_create(&self, sleep: &Sleep, ram: &Ram) -> Option<u16> {
        let [before, after] = sleep.variables;
        let used_end = ram.word(ARRAYS_END).max(before);
        let has_room = ram.word(STRINGS).saturating_sub(used_end) > after - before;
        let is_repeated = matches!(self, Self::Repeating(_)) && ram.word(ARRAYS) == before;
        (is_repeated && has_room).then(|| (after - before) / ENTRY_SIZE)
    }

    /// Notes that a variable is created after `count` others.
    pub fn note_variable(&mut self, count: usize, name: Name) {
        if matches!(self, Self::Repeating(_)) && self.expected(count) != Some(name) {
            *self = Self::Impossible;
        }
    }
}

/// What it takes to put a unit to sleep and to wake it.
#[derive(Clone)]
pub struct Sleep {
    /// Where the variables ended before and after the unit was compiled.
    pub variables: [u16; 2],
    /// What the head jumps to meanwhile.
    pub link: Option<Target>,
}

impl Cache {
    /// Prepares for a RUN that is about to clear the variables, and returns whether the code is kept.
    pub fn keep_for_rerun(&mut self, ram: &mut Ram) -> bool {
        match self.rerun {
            _ if self.is_stale(ram) || self.reached.is_some() => return false,
            Rerun::Impossible => return false,
            Rerun::Repeating(_) => {}
            Rerun::First => {
                let names = variables::entries(ram).map(|entry| Name(ram.get(entry)));
                self.rerun = Rerun::Repeating(names.collect());
            }
        }
        self.forget_arrays(ram);
        self.symbols = Symbols::default();
        ram.unwatch(ram.word(VARIABLES)..ram.word(ARRAYS));
        let mut units = std::mem::take(&mut self.units);
        for (&(_, start), unit) in units.iter_mut().filter(|it| it.1.status == Status::Current) {
            let (site, destination) = (Some(unit.head), Destination::Text(start, unit.pos));
            let target = *unit
                .sleep
                .link
                .get_or_insert_with(|| self.link_from(site, destination));
            let head = &mut self.ops[unit.head as usize];
            unit.status = Status::Asleep(std::mem::replace(head, Op::Jump { target, cycles: 0 }));
        }
        self.units = units;
        true
    }

    /// Creates the next variables of the first run, as compiling a unit that wakes would.
    pub(super) fn create_variables_again(&mut self, count: u16, ram: &mut Ram, cycles: &mut u64) {
        for _ in 0..count {
            if let Some(name) = self.rerun.expected(variables::entries(ram).len()) {
                // There is room, so this cannot fail. The search has the new name watched.
                _ = self.create_variable(name, ram, cycles);
                self.symbols.find(ram, name, &mut 0);
            }
        }
    }
}
