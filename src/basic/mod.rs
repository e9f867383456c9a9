//! Commodore BASIC V2.
//!
//! A typed line is tokenized into RAM. When a statement is first reached, `syntax` parses it and
//! `compile` keeps its instructions (`op`). `engine` runs those that need only RAM, and `interpreter`
//! does the rest: the prompt, errors, input and output, and machine code. `memory` knows the formats
//! in RAM, `number` the floats, and `cost` what everything takes on a real C64.

mod address;
mod compile;
mod cost;
mod engine;
mod error;
pub mod exact;
mod interpreter;
pub mod manual;
mod memory;
mod number;
mod op;
mod program_hooks;
mod syntax;
mod text;
pub mod token;
mod tokenizer;
mod wedge;

pub use interpreter::inspect::{Inspector, ProfileRow, RuntimeError, Statement};
pub use interpreter::{Basic, MemoryError, State};
pub use interpreter::{debug, observe};
pub use program_hooks::ProgramHooks;
pub use syntax::{Constants, Effect, ParsedStatement, Precedence, StatementError, effects};
pub use tokenizer::{Piece, pieces, tokenize};
