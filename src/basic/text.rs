//! A cursor that reads tokenized text as the interpreter does, skipping spaces.

use super::cost;
use super::error::{Error, Result, ensure};

pub const MAX_LINE_NUMBER: u16 = 63_999;

/// A position in some text, and what it has cost to get there. Past the end the text reads as zeros.
#[derive(Clone)]
pub struct Cursor<'a> {
    text: &'a [u8],
    at: usize,
    pub cycles: u64,
}

pub fn ends_statement(byte: u8) -> bool {
    byte == 0 || byte == b':'
}

impl<'a> Cursor<'a> {
    /// On the byte at `at`, even if that is a space.
    pub fn on(text: &'a [u8], at: u16) -> Self {
        Self {
            text,
            at: at.into(),
            cycles: 0,
        }
    }

    /// On the first byte from `at` that is not a space.
    pub fn new(text: &'a [u8], at: u16) -> Self {
        let mut cursor = Self::on(text, at);
        cursor.skip_spaces();
        cursor
    }

    pub fn at(&self) -> u16 {
        self.at.min(u16::MAX.into()) as u16
    }

    #[inline]
    pub fn peek(&self) -> u8 {
        self.ahead(0)
    }

    #[inline]
    pub fn ahead(&self, offset: usize) -> u8 {
        self.text.get(self.at + offset).copied().unwrap_or(0)
    }

    pub fn at_end(&self) -> bool {
        ends_statement(self.peek())
    }

    #[inline]
    pub fn skip_spaces(&mut self) {
        if self.peek() == b' ' {
            std::hint::cold_path();
            let start = self.at;
            while self.peek() == b' ' {
                self.at += 1;
            }
            self.cycles += cost::SKIP_SPACE * (self.at - start) as u64;
        }
        self.cycles += match self.peek() {
            b':'.. => cost::READ_LETTER_OR_TOKEN,
            _ => cost::READ_DIGIT_OR_SIGN,
        };
    }

    /// Moves on over bytes that are not scanned.
    pub fn jump(&mut self, bytes: usize) {
        self.at += bytes;
    }

    /// Moves to the first byte from `at` that is not a space.
    pub fn move_to(&mut self, at: u16) {
        self.at = at.into();
        self.skip_spaces();
    }

    #[inline]
    pub fn advance(&mut self) {
        self.at += 1;
        self.skip_spaces();
    }

    /// Moves on if the cursor is on `byte`.
    #[inline]
    pub fn take(&mut self, byte: u8) -> bool {
        let found = self.peek() == byte;
        if found {
            self.advance();
        }
        found
    }

    pub fn expect(&mut self, byte: u8) -> Result<()> {
        self.cycles += cost::EXPECT;
        ensure(self.take(byte), Error::Syntax)
    }

    #[inline]
    pub fn take_digit(&mut self) -> Option<u8> {
        let digit = self.peek().wrapping_sub(b'0');
        (digit < 10).then(|| {
            self.advance();
            digit
        })
    }

    /// Parses a line number. No digits mean line 0.
    pub fn line_number(&mut self) -> Result<u16> {
        let mut number = 0;
        while let Some(digit) = self.take_digit() {
            ensure(number <= MAX_LINE_NUMBER / 10, Error::Syntax)?;
            number = number * 10 + u16::from(digit);
            self.cycles += cost::LINE_NUMBER_DIGIT;
        }
        Ok(number)
    }

    /// Takes the characters up to the end of the line or one of `delimiters`, and returns their
    /// address and number. A closing quote is skipped.
    #[inline(always)]
    pub fn string(&mut self, delimiters: &[u8]) -> (u16, usize) {
        let start = self.at;
        self.skip_to(delimiters);
        let length = self.at - start;
        self.cycles += cost::LITERAL + cost::LITERAL_CHARACTER * length as u64;
        self.at += usize::from(self.peek() == b'"');
        self.skip_spaces();
        (start as u16, length)
    }

    #[inline(always)]
    pub fn skip_statement(&mut self) {
        let start = self.at;
        self.skip_to(b"\":");
        while self.peek() == b'"' {
            self.at += 1;
            self.skip_to(b"\"");
            self.at += usize::from(self.peek() != 0);
            self.skip_to(b"\":");
        }
        self.charge_for_skipping(start);
    }

    pub fn skip_line(&mut self) {
        let start = self.at;
        self.skip_to(b"");
        self.charge_for_skipping(start);
    }

    fn charge_for_skipping(&mut self, start: usize) {
        self.cycles += cost::SKIP + cost::SKIP_BYTE * (self.at - start) as u64;
    }

    /// Moves to the end of the line or one of `delimiters`, at no cost.
    #[inline(always)]
    fn skip_to(&mut self, delimiters: &[u8]) {
        while self.peek() != 0 && !delimiters.contains(&self.peek()) {
            self.at += 1;
        }
    }

    /// From the zero that ends a line to the last byte of the next line's header. Returns that line's
    /// number, or `None` at the end of the program.
    pub fn enter_next_line(&mut self) -> Option<u16> {
        let has_link = self.ahead(2) != 0;
        has_link.then(|| {
            let number = u16::from_le_bytes([self.ahead(3), self.ahead(4)]);
            self.at += 4;
            self.cycles += cost::NEW_LINE;
            number
        })
    }
}
