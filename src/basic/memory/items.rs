//! The items that READ takes from DATA statements and that INPUT and GET take from the input buffer.
//! `INPUT_AT` points at the comma, colon or zero before the next one.

use super::strings::{self, Descriptor, Span};
use crate::basic::address::{DATA_AT, DATA_LINE, INPUT_AT, INPUT_BUFFER, PROGRAM};
use crate::basic::error::{Error, Result};
use crate::basic::number::{self, Float};
use crate::basic::op::Source;
use crate::basic::text::{Cursor, ends_statement};
use crate::basic::{cost, token};
use crate::machine::Ram;

/// Reads on from `INPUT_AT`, and leaves it where the cursor ends.
#[inline(always)]
fn scan<T>(ram: &mut Ram, cycles: &mut u64, read: impl FnOnce(&mut Cursor) -> T) -> T {
    let mut cursor = Cursor::on(ram.all(), ram.word(INPUT_AT));
    let value = read(&mut cursor);
    *cycles += cursor.cycles;
    ram.set_word(INPUT_AT, cursor.at());
    value
}

#[inline(always)]
pub fn restore(ram: &mut Ram) {
    ram.set_word(DATA_AT, ram.word(PROGRAM).wrapping_sub(1));
}

/// Starts GET on an empty line, after the byte where each key will go.
#[inline(always)]
pub fn begin_get(ram: &mut Ram) {
    ram.store(INPUT_BUFFER + 1, 0);
    ram.set_word(INPUT_AT, INPUT_BUFFER + 1);
}

/// The byte after the last item.
#[inline(always)]
pub fn separator(ram: &Ram) -> u8 {
    ram[ram.word(INPUT_AT)]
}

#[inline(always)]
pub fn are_exhausted(ram: &Ram) -> bool {
    separator(ram) != b',' && ends_statement(Cursor::new(ram.all(), ram.word(INPUT_AT)).peek())
}

/// Whether the last item is followed by a comma or the end of the statement.
#[inline(always)]
pub fn is_at_separator(ram: &Ram) -> bool {
    separator(ram) == b',' || ends_statement(separator(ram))
}

/// Advances to the next DATA statement, if that is where the next item is.
#[inline(always)]
fn find_item(ram: &mut Ram, source: Source, cycles: &mut u64) -> Result<()> {
    match source == Source::Data && are_exhausted(ram) {
        true => find_data(ram, cycles),
        false => Ok(()),
    }
}

#[inline(never)]
fn find_data(ram: &mut Ram, cycles: &mut u64) -> Result<()> {
    let mut line = ram.word(DATA_LINE);
    let found = scan(ram, cycles, |text| {
        while text.peek() != token::DATA {
            text.cycles += cost::FIND_DATA;
            text.skip_statement();
            if text.peek() == 0 {
                line = text.enter_next_line().ok_or(Error::OutOfData)?;
            }
            text.advance();
        }
        Ok(())
    });
    ram.set_word(DATA_LINE, line);
    found
}

#[inline(always)]
pub fn take_number(ram: &mut Ram, source: Source, cycles: &mut u64) -> Result<Float> {
    find_item(ram, source, cycles)?;
    scan(ram, cycles, |text| {
        text.advance();
        number::parse(text)
    })
}

#[inline(always)]
pub fn take_string(ram: &mut Ram, source: Source, cycles: &mut u64) -> Result<Descriptor> {
    find_item(ram, source, cycles)?;
    let (address, length) = scan(ram, cycles, |text| {
        text.advance();
        if text.peek() != b'"' {
            return text.string(b",:");
        }
        text.jump(1);
        text.string(b"\"")
    });
    let length = length.try_into().map_err(|_| Error::StringTooLong)?;
    strings::literal(ram, Span { address, length }, cycles)
}

/// GET's string: the one character after `INPUT_AT`, whatever it is, or none for a zero.
pub fn take_character(ram: &mut Ram, cycles: &mut u64) -> Result<Descriptor> {
    let address = ram.word(INPUT_AT).wrapping_add(1);
    let length = u8::from(ram[address] != 0);
    ram.set_word(INPUT_AT, address.wrapping_add(length.into()));
    *cycles += cost::LITERAL;
    strings::literal(ram, Span { address, length }, cycles)
}
