//! Parses one statement at a time into the steps that run it. The steps still name variables and
//! lines; `compile` turns those into addresses.
//!
//! The real interpreter acts as it reads, so an error in the text is not an error of the parser. It is
//! a last step that raises it, after the steps for everything before it.

mod effects;
mod expression;
mod flow;
mod hooked;
mod input_output;
mod parsed_statement;
mod statement;
mod variable;

pub use effects::{Constants, Effect, effects};
pub use expression::Precedence;
pub use hooked::{HookedTerm, TextHooks, parse_hooked};
pub use input_output::NO_SECONDARY_ADDRESS;
pub use parsed_statement::{ParsedStatement, StatementError};

use super::address::DIRECT_MODE;
use super::error::{Error, Result, ensure};
use super::memory::variables::Name;
use super::op::{Op, SystemOp, TextPos};
use super::text::Cursor;
use super::{cost, memory::variables::Kind};

/// The bytes of the 6502 stack that BASIC's loops, subroutines and expressions share.
pub const STACK_SIZE: u8 = 186;

/// What is expected at a position in the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Start {
    /// The colon or zero before a statement.
    Statement,
    /// Any one byte, and then a statement: after THEN, and at the prompt.
    BareStatement,
    FunctionBody,
    /// What follows a keyword, for machine code that calls the keyword's routine.
    Arguments(u8),
    /// The same for a keyword that leads on to the program, and does not return.
    Keyword(u8),
    /// The arguments that machine code can ask for.
    Expression,
    /// One term, which has already been offered to the hook.
    Term,
    Variable,
    /// The subscripts of this array.
    Element(Name),
    FileArguments,
    FileName,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Destination {
    Text(Start, TextPos),
    /// A line's number, and where the search starts if not at the top: for a later line, that is
    /// where the jump's own line ends.
    Line(u16, Option<u16>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    Do(Op),
    /// A jump of some kind, whose target is still to be found.
    Go(Op, Destination),
    /// Creates a variable if there is none.
    Declare(Name),
    Load {
        name: Name,
        at: u16,
    },
    Store(Name),
    DropLoop(Name),
    For {
        name: Name,
        body: TextPos,
    },
    Next(Name),
    Define {
        name: Name,
        parameter: Name,
        body: u16,
    },
    Call {
        name: Name,
        stack: u8,
    },
}

/// The steps of one statement or expression.
pub struct Parsed {
    /// The first is a `Statement` or a `Charge`.
    pub steps: Vec<Step>,
    /// The last byte that the steps depend on.
    pub end: u16,
}

struct Parser<'a> {
    text: Cursor<'a>,
    line: u16,
    steps: Vec<Step>,
    /// The index of the `Statement` or `Charge` step that gets the cost of what is being parsed.
    cost_step: usize,
    furthest: u16,
    hooks: TextHooks,
    /// What machine code has made of the terms that are still to come.
    answers: &'a [HookedTerm],
}

/// Parses what starts at `pos` in `memory`.
pub fn parse(memory: &[u8], start: Start, pos: TextPos) -> Parsed {
    Parser::new(memory, start, pos).finish(start)
}

impl<'a> Parser<'a> {
    fn new(memory: &'a [u8], start: Start, pos: TextPos) -> Self {
        let head = match start {
            Start::Statement => Op::Statement {
                pos,
                cycles: 0,
                stack: 0,
                then_load: None,
            },
            _ => Op::Charge {
                cycles: 0,
                stack: 0,
            },
        };
        let mut parser = Parser {
            text: Cursor::on(memory, pos.at),
            line: pos.line,
            steps: Vec::with_capacity(16),
            cost_step: 0,
            furthest: pos.at,
            hooks: TextHooks::default(),
            answers: &[],
        };
        parser.emit(head);
        parser
    }

    fn finish(mut self, start: Start) -> Parsed {
        if let Err(error) = self.parse(start) {
            self.emit(Op::Fail(error));
        }
        self.flush_cycles();
        Parsed {
            end: self.furthest.max(self.text.at()),
            steps: self.steps,
        }
    }

    fn parse(&mut self, start: Start) -> Result<()> {
        match start {
            Start::Statement => return self.separated_statement(),
            Start::BareStatement => return self.statement(),
            _ => self.text.skip_spaces(),
        }
        let kind = match start {
            Start::FunctionBody => return self.function_body(),
            Start::Arguments(keyword) if !self.arguments(keyword)? => return Ok(()),
            Start::Arguments(_) => Kind::Float,
            Start::Keyword(keyword) => return self.statement_after(keyword),
            Start::Term => self.plain_term(expression::CALL)?,
            Start::Variable => return self.lvalue(0).map(|lvalue| self.found(lvalue)),
            Start::Element(name) => {
                return self
                    .element_lvalue(name, 0)
                    .map(|lvalue| self.found(lvalue));
            }
            Start::FileArguments => self
                .file_arguments(SystemOp::DescribeFile)
                .map(|()| Kind::Float)?,
            Start::FileName => self.file_name().map(|()| Kind::Float)?,
            _ => self.expression(0)?,
        };
        self.system(SystemOp::Evaluated {
            kind,
            after: self.text.at(),
        });
        Ok(())
    }

    fn separated_statement(&mut self) -> Result<()> {
        self.charge(cost::STATEMENT);
        match self.text.peek() {
            b':' => {}
            0 => {
                let Some(number) = self.text.enter_next_line() else {
                    self.furthest = self.text.at().saturating_add(2);
                    self.system(SystemOp::End(self.text.at()));
                    return Ok(());
                };
                self.line = number;
                if let Step::Do(Op::Statement { pos, .. }) = &mut self.steps[0] {
                    pos.line = number;
                }
            }
            _ => return Err(Error::Syntax),
        }
        self.statement()
    }

    fn pos(&self) -> TextPos {
        TextPos {
            at: self.text.at(),
            line: self.line,
        }
    }

    fn forbid_direct(&self) -> Result<()> {
        ensure(self.line < DIRECT_MODE, Error::IllegalDirect)
    }

    fn emit(&mut self, op: Op) {
        self.steps.push(Step::Do(op));
    }

    fn system(&mut self, op: SystemOp) {
        self.emit(Op::System(op));
    }

    fn jump(&mut self, destination: Destination, cycles: u64) {
        let op = Op::Jump {
            target: 0,
            cycles: cycles as u32,
        };
        self.steps.push(Step::Go(op, destination));
    }

    fn charge(&mut self, cycles: u64) {
        self.text.cycles += cycles;
    }

    fn cost_step(&mut self) -> Option<(&mut u32, &mut u8)> {
        match &mut self.steps[self.cost_step] {
            Step::Do(Op::Statement { cycles, stack, .. } | Op::Charge { cycles, stack }) => {
                Some((cycles, stack))
            }
            _ => None,
        }
    }

    /// Adds the cycles charged so far to the cost step.
    fn flush_cycles(&mut self) {
        let charged = std::mem::take(&mut self.text.cycles);
        if let Some((cycles, _)) = self.cost_step() {
            *cycles = cycles.saturating_add(charged as u32);
        }
    }

    /// Starts a new cost step, so that what follows takes time and stack only if it is reached.
    fn start_part(&mut self) {
        self.flush_cycles();
        self.cost_step = self.steps.len();
        self.emit(Op::Charge {
            cycles: 0,
            stack: 0,
        });
    }

    /// Requires `depth` bytes of stack, at a point where the real interpreter checks for them.
    fn need_stack(&mut self, depth: u16) -> Result<()> {
        ensure(depth <= STACK_SIZE.into(), Error::OutOfMemory)?;
        if let Some((_, stack)) = self.cost_step() {
            *stack = (depth as u8).max(*stack);
        }
        Ok(())
    }

    /// Returns the position that `skip` would lead to and its cost, without moving the cursor.
    fn look_ahead(&mut self, skip: fn(&mut Cursor)) -> (TextPos, u64) {
        let mut ahead = self.text.clone();
        skip(&mut ahead);
        self.furthest = self.furthest.max(ahead.at());
        let (at, line) = (ahead.at(), self.line);
        (TextPos { at, line }, ahead.cycles - self.text.cycles)
    }
}
