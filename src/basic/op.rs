//! The instructions that statements are compiled to.
//!
//! They work on two accumulators, a number and a string, and on two stacks: one of numbers, and one
//! of words for strings, subscripts, addresses and bytes. An operator's left operand comes from a
//! stack and its right one from the accumulator. A bare `u16` is the address of a variable's value.

use std::cmp::Ordering;
use std::num::NonZeroU16;

use super::error::Error;
use super::memory::arrays::Array;
use super::memory::strings::Span;
use super::memory::variables::{Kind, Name};
use super::number::Float;
use super::number::functions::Function;

/// A position in the text, and the number of its line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(4))]
pub struct TextPos {
    pub at: u16,
    pub line: u16,
}

impl TextPos {
    /// A null position. Address 0 is the processor's port, so no statement starts there.
    pub const NOWHERE: Self = Self { at: 0, line: 0 };
}

/// An index into the code, or beyond it for a destination that is not linked yet.
pub type Target = u32;

/// The outcomes that a comparison accepts: `>`, `=` and `<` from the lowest bit up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Relation(pub u8);

impl Relation {
    /// Takes the order of the right operand against the left, as the machine compares them.
    #[inline(always)]
    pub fn holds(self, right_to_left: Ordering) -> bool {
        self.0 >> (right_to_left as i8 + 1) & 1 != 0
    }
}

/// What is done with an array's element.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    LoadFloat,
    LoadInteger,
    LoadString,
    /// Keep its address for the store that follows.
    Address,
}

/// Where READ, INPUT and GET take their items from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Data,
    Line,
    Key,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transfer {
    Load,
    Verify,
    Save,
    LoadAndRun,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Op {
    /// Starts a statement: charges its fixed cost and checks that the stack has the bytes it needs.
    Statement {
        pos: TextPos,
        cycles: u32,
        stack: u8,
        /// The variable that the statement reads first, if that is how it starts.
        then_load: Option<NonZeroU16>,
    },
    /// The same for a part of a statement.
    Charge {
        cycles: u32,
        stack: u8,
    },
    Fail(Error),

    Jump {
        target: Target,
        cycles: u32,
    },
    JumpUnless {
        target: Target,
        cycles: u16,
    },
    JumpUnlessVariable {
        relation: Relation,
        right: u16,
        target: Target,
        cycles: u16,
    },
    JumpUnlessConstant {
        relation: Relation,
        right: Float,
        target: Target,
        cycles: u16,
    },
    /// Goes to the Nth of the next `count` instructions, or past them.
    Select {
        count: u8,
    },
    /// RETURN will continue at `back`, whose code starts after `skip` more instructions.
    Gosub {
        target: Target,
        cycles: u32,
        back: TextPos,
        skip: u16,
    },
    Return,
    DropLoop(u16),
    PushLimit,
    For {
        variable: u16,
        body: TextPos,
    },
    Next(Option<NonZeroU16>),
    Define {
        function: u16,
        parameter: u16,
        body: u16,
    },
    /// `stack` is what the caller's expression keeps there meanwhile.
    Call {
        parameter: u16,
        target: Target,
        stack: u8,
    },
    EndCall,

    Constant(Float),
    LoadFloat(u16),
    LoadInteger(u16),
    LoadString(u16),
    /// A variable that did not exist when the variables ended at `end`. Reading does not create it.
    LoadUnset {
        name: Name,
        end: u16,
        at: u16,
    },
    StoreFloat(u16),
    StoreConstant(u16, Float),
    StoreInteger(u16),
    StoreString(u16),
    /// Makes a variable the last one used, which programs can PEEK.
    SetLastVariable(u16),

    /// The last subscript is in the accumulator. This becomes `Vector` or `Matrix` when it is run.
    FindElement {
        name: Name,
        subscripts: u8,
        access: Access,
    },
    Vector {
        first: u16,
        length: u16,
        size: u8,
        access: Access,
        cycles: u16,
    },
    Matrix {
        first: u16,
        array: Array,
        subscripts: u8,
        size: u8,
        access: Access,
        cycles: u16,
    },
    StoreFloatElement,
    StoreIntegerElement,
    StoreStringElement,
    Dim {
        name: Name,
        subscripts: u8,
    },

    Push,
    PushThenLoad(u16),
    PushString,
    PushSubscript,
    PushAddress,
    PushByte,
    PushWord(u16),
    /// A constant, and the address, byte or subscript that it makes at this cost.
    PushConstantWord {
        number: Float,
        word: u16,
        cycles: u16,
    },

    Add,
    AddVariable(u16),
    AddConstant(Float),
    Subtract,
    SubtractVariable(u16),
    SubtractConstant(Float),
    Multiply,
    MultiplyVariable(u16),
    MultiplyConstant(Float),
    Divide,
    DivideVariable(u16),
    DivideConstant(Float),
    Compare(Relation),
    CompareVariable(Relation, u16),
    CompareConstant(Relation, Float),
    Power,
    And,
    AndConstant {
        bits: i16,
        cycles: u16,
    },
    Or,
    Not,
    Negate,
    Sgn,
    Int,
    Abs,
    Rnd,
    Apply(Function),
    Peek {
        after: u16,
    },
    Poke {
        after: TextPos,
    },

    Literal(Span),
    Concatenate,
    CompareStrings(Relation),
    Left,
    Right,
    Mid,
    MidToEnd,
    Len,
    Asc,
    Val,
    Chr,
    Str,
    Release,
    Fre,

    Restore,
    BeginRead,
    BeginGet,
    TakeNumber(Source),
    TakeString(Source),
    TakeCharacter,
    EndItem(Source),
    EndRead,

    /// Needs the KERNAL, the devices or the present time.
    System(SystemOp),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SystemOp {
    End(u16),
    Stop(u16),
    Cont,
    Run(Option<u16>),
    Clr,
    New,
    List {
        first: u16,
        last: u16,
    },

    PrintNumber,
    PrintString,
    PrintNewline,
    PrintComma,
    Tab,
    Spc,
    Pos,

    /// Prompts and reads a line. The next instruction leaves the statement; it is skipped unless the
    /// answer is empty.
    BeginInput,
    ReadLineIfNeeded,
    ReadKeyIfNeeded,
    EndInput,

    InputFrom,
    OutputTo,
    EndChannel,
    /// Takes a name, a device and a secondary address from the stack.
    NameFile,
    /// Takes the arguments of OPEN from the stack, and opens nothing.
    DescribeFile,
    Open,
    Close,
    Transfer(Transfer),

    Time,
    TimeText,
    SetTime,
    Status,
    Wait,
    Sys {
        after: u16,
    },
    Usr {
        argument: Kind,
        after: u16,
    },
    /// Hands a value back to the machine code that asked for it.
    Evaluated {
        kind: Kind,
        after: u16,
    },
    /// The same for the address of the last variable used.
    Found {
        kind: Kind,
        after: u16,
    },
    /// The same for TI$, which has no place among the variables.
    FoundTime {
        after: u16,
    },
    /// Gives the term at `at` to machine code. What follows it is compiled afterwards.
    HookTerm {
        at: u16,
    },
    /// Lets a wedge read what follows the THEN at `at`.
    WedgeThen {
        at: u16,
    },
    /// Shows an observer the PEEK, POKE or FRE that follows, which the engine may run by itself.
    Observe,
}

impl Op {
    /// Points a jump at its destination, and adds what finding that costs each time.
    pub fn link(&mut self, destination: Target, search: u32) {
        match self {
            Self::Jump { target, cycles } | Self::Gosub { target, cycles, .. } => {
                *target = destination;
                *cycles = cycles.saturating_add(search);
            }
            Self::JumpUnless { target, .. }
            | Self::JumpUnlessVariable { target, .. }
            | Self::JumpUnlessConstant { target, .. }
            | Self::Call { target, .. } => *target = destination,
            _ => {}
        }
    }
}

const _: () = assert!(size_of::<Op>() == 16);
