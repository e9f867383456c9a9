//! The inner loop. It runs every instruction that needs neither the KERNAL nor the time, and traps to
//! the interpreter at the first that needs more.

mod dispatch;
mod flow;
mod numbers;
mod state;
mod strings;

use state::Stacks;
pub use state::{Registers, State};

use super::address::{CONTINUE_AT, LINE, is_in_input_buffer};
use super::error::{Error, Result};
use super::number::Float;
use super::op::{Op, Target, TextPos};
use crate::machine::{Ram, UntimedChips};

/// The hot state: only what nearly every instruction uses, since the host CPU has few registers. Every
/// method is inlined, so that the core's address is never taken and it can stay in them.
struct Core<'a> {
    ram: &'a mut Ram,
    state: &'a mut State,
    code: &'a [Op],
    /// The program counter. As an iterator it costs a third less for each instruction than an index.
    next: std::slice::Iter<'a, Op>,
    number: Float,
    /// Counts up from `BUDGET_END` minus the budget.
    cycles: u64,
}

/// The cycle count at which no more statements start. Testing the top bit needs no register.
const BUDGET_END: u64 = 1 << 63;

/// Why the loop ends. Each reason is an `Err`, so the common path needs no extra test.
enum Exit {
    /// The instruction is left to the caller.
    Trapped,
    /// A jump leads to code that is still to be compiled.
    Unlinked(Target),
    Failed(Error),
}

impl From<Error> for Exit {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// Runs until an instruction traps, and leaves the program counter on it. No statement starts that
/// would take the cost past `budget`. The cost is added to `debt`.
pub fn run(
    code: &[Op],
    ram: &mut Ram,
    chips: &mut UntimedChips,
    state: &mut State,
    budget: u64,
    debt: &mut u64,
) -> Result<()> {
    let start = BUDGET_END - 1 - budget;
    state.last_statement = TextPos::NOWHERE;
    let Registers { pc, number, .. } = state.registers;
    let mut core = Core {
        ram,
        state,
        code,
        next: code.iter(),
        number,
        cycles: start,
    };
    let exit = core.go(pc).and_then(|()| core.run(chips));
    let (pc, number, cycles) = (core.pc(), core.number, core.cycles);
    if state.last_statement != TextPos::NOWHERE {
        record_statement(ram, state.last_statement);
    }
    *debt += cycles - start;
    let (pc, outcome) = match exit {
        Ok(()) => (pc, Ok(())),
        Err(Exit::Trapped) => (pc - 1, Ok(())),
        Err(Exit::Unlinked(target)) => (target, Ok(())),
        Err(Exit::Failed(error)) => (pc, Err(error)),
    };
    (state.registers.pc, state.registers.number) = (pc, number);
    outcome
}

pub fn record_statement(ram: &mut Ram, pos: TextPos) {
    ram.set_word(LINE, pos.line);
    if !is_in_input_buffer(pos.at) {
        ram.set_word(CONTINUE_AT, pos.at);
    }
}

impl Core<'_> {
    #[inline(always)]
    fn pc(&self) -> Target {
        (self.code.len() - self.next.len()) as Target
    }

    #[inline(always)]
    fn go(&mut self, target: Target) -> Result<(), Exit> {
        let Some(rest) = self.code.get(target as usize..) else {
            std::hint::cold_path();
            return Err(Exit::Unlinked(target));
        };
        self.next = rest.iter();
        Ok(())
    }

    /// Calls code that may not be inlined, and charges for it. That code gets a counter of its own.
    #[inline(always)]
    fn work<T>(&mut self, work: impl FnOnce(&mut Ram, &mut u64) -> T) -> T {
        // It is put aside here, or it would live on the host's stack for the sake of these calls.
        self.state.registers.number = self.number;
        let mut cycles = 0;
        let result = work(self.ram, &mut cycles);
        self.cycles += cycles;
        self.number = self.state.registers.number;
        result
    }

    #[inline(always)]
    fn push_number(&mut self, value: Float) {
        self.state.stacks.top_number = self.state.stacks.top_number.wrapping_add(1);
        self.state.stacks.numbers[usize::from(self.state.stacks.top_number)] = value;
    }

    #[inline(always)]
    fn pop_number(&mut self) -> Float {
        let value = self.state.stacks.numbers[usize::from(self.state.stacks.top_number)];
        self.state.stacks.top_number = self.state.stacks.top_number.wrapping_sub(1);
        value
    }

    #[inline(always)]
    fn push_word(&mut self, word: u16) {
        self.state.stacks.push_word(word);
    }

    #[inline(always)]
    fn pop_word(&mut self) -> u16 {
        self.state.stacks.pop_word()
    }
}
