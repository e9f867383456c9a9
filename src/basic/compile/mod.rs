//! The cache of compiled code. A statement is compiled from the tokens in RAM when it is first reached,
//! and follows the one before it in the code, so most jumps between statements vanish.
//!
//! Whatever the code was built from is watched. A change to a statement's text drops that statement;
//! a change to links, line numbers, pointers, names or an array's header drops everything. `versions`
//! and `rerun` spare the compiling where the same code would come out again.

mod bind;
mod fuse;
mod hooked;
mod rerun;
mod symbols;
mod versions;

use std::collections::BTreeMap;

use hooked::HookedCode;
pub use hooked::Progress;
use rerun::{Rerun, Sleep};
use symbols::Symbols;
use versions::{Code, Versions};

use super::address::{ARRAYS, ARRAYS_END, PROGRAM};
use super::cost;
use super::error::{Error, Result, ensure};
use super::memory::program::{self, HEADER_SIZE};
use super::op::{Op, Target, TextPos};
use super::syntax::{self, Destination, Start};
use crate::machine::{Ram, Watch};

/// Targets from here on are not linked yet.
const FIRST_LINK: Target = 1 << 31;
/// The size at which the cache is cleared, since the space of dropped code is not reused.
const MAX_OPS: usize = 1 << 18;
/// The size at which a statement is out of memory, since the cache cannot be cleared within one.
const MAX_OPS_IN_USE: usize = 2 * MAX_OPS;
/// A change to a longer statement drops everything, which keeps the search for stale ones short.
const MAX_LOCAL_UNIT_BYTES: u16 = 255;

#[derive(Clone)]
struct Link {
    destination: Destination,
    /// The jump to patch once the destination has code.
    site: Option<Target>,
}

/// The code for one statement or expression.
#[derive(Clone)]
struct Unit {
    /// Where everything jumps to. Once the unit has been dropped, this is a jump to its new code.
    head: Target,
    pos: TextPos,
    end: u16,
    status: Status,
    versions: Versions,
    sleep: Sleep,
}

#[derive(Clone, Copy, PartialEq)]
enum Status {
    Current,
    /// Its text has changed.
    Dropped,
    /// It has not been reached since a RUN. This is its head's own instruction.
    Asleep(Op),
}

/// All compiled code, and what is needed to link and invalidate it.
#[derive(Clone, Default)]
pub struct Cache {
    pub ops: Vec<Op>,
    links: Vec<Link>,
    units: BTreeMap<(u16, Start), Unit>,
    max_unit_len: u16,
    version_count: usize,
    rerun: Rerun,
    symbols: Symbols,
    /// The instructions that know where an array is, and what they were before.
    array_sites: Vec<(Target, Op)>,
    /// Where the code of each statement after a THEN starts, in rising order, and that THEN.
    then_sites: Vec<(Target, TextPos)>,
    hooked: HookedCode,
    watches_lines: bool,
    is_invalid: bool,
    /// In an observed run, the byte before each statement that has been compiled.
    pub reached: Option<Vec<u16>>,
}

impl Cache {
    /// Marks all code to be dropped before the next statement. Running code stays until then.
    pub fn invalidate(&mut self) {
        self.is_invalid = true;
    }

    pub fn is_stale(&self, ram: &Ram) -> bool {
        self.is_invalid || ram.has_changes()
    }

    /// About how much memory a clone takes.
    pub fn heap_bytes(&self) -> usize {
        /// An entry of a map, with its share of the empty room.
        const UNIT_BYTES: usize = 3 * size_of::<Unit>() + 32;
        (self.size() + 2 * self.array_sites.len()) * size_of::<Op>() + self.units.len() * UNIT_BYTES
    }

    fn size(&self) -> usize {
        let versions = self.version_count * Versions::VERSION_BYTES / size_of::<Op>();
        self.ops.len() + self.links.len() + self.hooked.size + versions
    }

    /// Drops the statements whose text has changed. Every target stays valid.
    pub fn drop_changed(&mut self, ram: &mut Ram) {
        while let Some((address, watch)) = ram.take_change() {
            self.drop_watched(address, watch);
        }
    }

    /// Drops what has gone stale, and returns whether that was everything, targets included.
    pub fn refresh(&mut self, ram: &mut Ram) -> bool {
        self.drop_changed(ram);
        if !self.is_invalid && self.size() < MAX_OPS {
            return false;
        }
        *self = Self {
            reached: self.reached.take(),
            ..Self::default()
        };
        ram.unwatch_all();
        ram.watch(PROGRAM..ARRAYS_END + 2, Watch::Global);
        hooked::watch_text_hooks(ram);
        true
    }

    fn drop_watched(&mut self, address: u16, watch: Watch) {
        self.hooked.continuations.clear();
        self.rerun = Rerun::Impossible;
        match watch {
            Watch::Global => self.invalidate(),
            _ => self.drop_text(address),
        }
    }

    fn drop_text(&mut self, address: u16) {
        let near = (address.saturating_sub(self.max_unit_len), Start::Statement)
            ..=(address, Start::FileName);
        for (&(_, start), unit) in self.units.range_mut(near) {
            if unit.status == Status::Current && unit.end >= address {
                unit.status = Status::Dropped;
                let target = FIRST_LINK + self.links.len() as Target;
                self.links.push(Link {
                    destination: Destination::Text(start, unit.pos),
                    site: None,
                });
                self.ops[unit.head as usize] = Op::Jump { target, cycles: 0 };
            }
        }
    }

    /// A target that leads to `destination`.
    pub fn link(&mut self, destination: Destination) -> Target {
        self.link_from(None, destination)
    }

    fn link_from(&mut self, site: Option<Target>, destination: Destination) -> Target {
        self.links.push(Link { destination, site });
        FIRST_LINK + self.links.len() as Target - 1
    }

    fn pending(&self, target: Target) -> Option<&Link> {
        self.links.get(target.checked_sub(FIRST_LINK)? as usize)
    }

    pub fn destination(&self, target: Target) -> Option<Destination> {
        self.pending(target).map(|link| link.destination)
    }

    /// The THEN that is followed by the statement whose code starts at `site`.
    pub fn statement_after_then(&self, site: Target) -> Option<TextPos> {
        let index = self.then_sites.binary_search_by_key(&site, |it| it.0);
        Some(self.then_sites[index.ok()?].1)
    }

    /// The code for `destination`, which is compiled if needed. The jump that holds `link` goes
    /// straight there from now on.
    pub fn follow(
        &mut self,
        destination: Destination,
        link: Option<Target>,
        ram: &mut Ram,
        cycles: &mut u64,
    ) -> Result<Target> {
        ensure(self.size() < MAX_OPS_IN_USE, Error::OutOfMemory)?;
        let mut site = link.and_then(|link| self.pending(link)?.site);
        let mut search = 0;
        let (start, pos) = match destination {
            Destination::Text(start, pos) => (start, pos),
            Destination::Line(number, search_from) => {
                let found = self.find_line(ram, number, search_from, &mut search);
                *cycles += search;
                (Start::Statement, found?)
            }
        };
        let head = match self.reuse(start, pos, ram, cycles) {
            Some(head) => head,
            None => {
                // A jump to the very next instruction is left out.
                let is_last = site.is_some_and(|site| site as usize + 1 == self.ops.len());
                let is_free = matches!(self.ops.last(), Some(Op::Jump { cycles: 0, .. }));
                if is_last && is_free && search == 0 {
                    self.ops.pop();
                    site = None;
                }
                self.add_unit(start, pos, ram, cycles)
            }
        };
        if let Some(site) = site {
            self.ops[site as usize].link(head, search as u32);
        }
        Ok(head)
    }

    /// The head of the unit at this place, brought up to date, unless a new one is needed.
    fn reuse(
        &mut self,
        start: Start,
        pos: TextPos,
        ram: &mut Ram,
        cycles: &mut u64,
    ) -> Option<Target> {
        let unit = self.units.get_mut(&(pos.at, start))?;
        let head = unit.head;
        match unit.status {
            Status::Current => {}
            Status::Asleep(op) => {
                let Some(count) = self.rerun.variables_to_create(&unit.sleep, ram) else {
                    self.rerun = Rerun::Impossible;
                    return None;
                };
                (self.ops[head as usize], unit.status) = (op, Status::Current);
                self.create_variables_again(count, ram, cycles);
            }
            Status::Dropped => {
                let target = match unit.versions.find(ram, pos.at).filter(|_| unit.pos == pos) {
                    Some(code) => {
                        (unit.end, unit.status) = (code.end, Status::Current);
                        self.watch_text(start, pos, code.end, ram);
                        code.first
                    }
                    None => self.compile_again(start, pos, ram, cycles),
                };
                self.ops[head as usize] = Op::Jump { target, cycles: 0 };
            }
        }
        Some(head)
    }

    /// Compiles a unit in place of any that was there, and returns its head.
    fn add_unit(&mut self, start: Start, pos: TextPos, ram: &mut Ram, cycles: &mut u64) -> Target {
        let variables_end = ram.word(ARRAYS);
        let Code { first, end } = self.compile(start, pos, ram, cycles);
        let unit = Unit {
            head: first,
            pos,
            end,
            status: Status::Current,
            versions: Versions::default(),
            sleep: Sleep {
                variables: [variables_end, ram.word(ARRAYS)],
                link: None,
            },
        };
        self.units.insert((pos.at, start), unit);
        first
    }

    /// Finds a line, and returns the position of the zero before it.
    fn find_line(
        &mut self,
        ram: &mut Ram,
        number: u16,
        from: Option<u16>,
        cycles: &mut u64,
    ) -> Result<TextPos> {
        if !std::mem::replace(&mut self.watches_lines, true) {
            let starts: Vec<u16> = program::lines(ram)
                .flat_map(|line| [line.address, line.next])
                .collect();
            for start in starts {
                Self::watch_line_header(ram, start);
            }
        }
        let line = program::lines_from(ram, from.unwrap_or(ram.word(PROGRAM)))
            .inspect(|line| {
                let is_near = line.number >> 8 == number >> 8;
                *cycles += cost::SEARCH_LINE + u64::from(is_near) * cost::SEARCH_NEAR_LINE;
            })
            .find(|line| line.number >= number);
        let line = line
            .filter(|line| line.number == number)
            .ok_or(Error::UndefinedStatement)?;
        Ok(TextPos {
            at: line.address.wrapping_sub(1),
            line: number,
        })
    }

    /// Gives a dropped unit new code.
    fn compile_again(
        &mut self,
        start: Start,
        pos: TextPos,
        ram: &mut Ram,
        cycles: &mut u64,
    ) -> Target {
        let variables_end = ram.word(ARRAYS);
        let code = self.compile(start, pos, ram, cycles);
        if let Some(unit) = self.units.get_mut(&(pos.at, start)) {
            if unit.pos != pos {
                unit.versions = Versions::default();
            }
            (unit.pos, unit.end, unit.status) = (pos, code.end, Status::Current);
            self.version_count += usize::from(unit.versions.add(ram, pos.at, variables_end, code));
        }
        code.first
    }

    fn compile(&mut self, start: Start, pos: TextPos, ram: &mut Ram, cycles: &mut u64) -> Code {
        if let (Some(reached), Start::Statement | Start::BareStatement) = (&mut self.reached, start)
        {
            reached.push(pos.at);
        }
        let hooks = hooked::text_hooks(ram);
        if hooks.terms || !matches!(start, Start::Statement | Start::BareStatement) {
            self.rerun = Rerun::Impossible;
        }
        let parsed = syntax::parse_hooked(ram.all(), start, pos, hooks, &[]);
        let first = self.ops.len() as Target;
        if start == Start::BareStatement {
            self.then_sites.push((first, pos));
        }
        self.bind(&parsed.steps, ram, cycles);
        self.note_sites(
            first,
            Progress {
                start,
                pos,
                hooks,
                answers: Vec::new(),
            },
        );
        self.watch_text(start, pos, parsed.end, ram);
        Code {
            first,
            end: parsed.end,
        }
    }

    fn watch_text(&mut self, start: Start, pos: TextPos, end: u16, ram: &mut Ram) {
        let reason = match end - pos.at {
            length @ ..=MAX_LOCAL_UNIT_BYTES => {
                self.max_unit_len = self.max_unit_len.max(length);
                Watch::Local
            }
            _ => Watch::Global,
        };
        ram.watch(pos.at..end.saturating_add(1), reason);
        if start == Start::Statement && ram[pos.at] == 0 {
            Self::watch_line_header(ram, pos.at.wrapping_add(1));
        }
    }

    /// Watches a line's link and number. The closing link has no number: the first variable is there.
    fn watch_line_header(ram: &mut Ram, address: u16) {
        let size = if program::Line::at(ram, address).is_some() {
            HEADER_SIZE
        } else {
            2
        };
        ram.watch(address..address.saturating_add(size), Watch::Global);
    }
}
