//! The machine's 40-bit floats, exact to the bit, in integer arithmetic.
//!
//! A stored number is an exponent byte (128 more than the power of two; zero means the number zero)
//! and a 32-bit mantissa in [0.5, 1) whose leading one gives its place to the sign. The accumulator has
//! eight more bits, the rounding byte. It is rounded away when a value is stored or becomes a left
//! operand, and it stays in a right operand, so `A*B` and `B*A` can differ.
//!
//! Every operation adds what it costs to `cycles`.

mod arithmetic;
mod format;
pub mod functions;
mod parse;
mod stride;
#[cfg(test)]
mod tests;

use std::cmp::Ordering;

pub use arithmetic::{add, add_integer, divide, multiply, subtract, tenth, times_ten};
pub use format::format;
pub use parse::parse;
pub use stride::Stride;

use super::cost;
use super::error::{Error, Result};

const MANTISSA_BITS: u32 = 40;
/// Where a `Float` has the lowest bit of its mantissa.
const MANTISSA_SHIFT: u32 = u64::BITS - MANTISSA_BITS;
const MANTISSA: u64 = !0 << MANTISSA_SHIFT;
const SIGN: u64 = 1 << 63;
const ROUNDING_BYTE: u64 = 0xFF << MANTISSA_SHIFT;
const HALF: u64 = 0x80 << MANTISSA_SHIFT;
const BIAS: u32 = 128;
const MAX_EXPONENT: u32 = 255;

/// From the top: the four stored bytes of the mantissa, the rounding byte, two zeros and the exponent.
/// In this order the host gets at each part with the fewest instructions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Float(u64);

impl Float {
    pub const ZERO: Self = Self(0);
    pub const ONE: Self = Self::stored(0x81_0000_0000);
    pub const MINUS_ONE: Self = Self::stored(0x81_8000_0000);
    /// One unit in the last place below the best value, as BASIC has it.
    pub const PI: Self = Self::stored(0x82_490F_DAA1);
    pub const ONE_HALF: Self = Self::stored(0x80_0000_0000);
    pub const TEN: Self = Self::stored(0x84_2000_0000);
    pub const BILLION: Self = Self::stored(0x9E_6E6B_2800);
    pub const I16_MIN: Self = Self::stored(0x90_8000_0000);

    /// From the five stored bytes, the exponent highest.
    pub const fn stored(bytes: u64) -> Self {
        Self::from_bytes(bytes << 8)
    }

    /// From the five stored bytes and the rounding byte.
    #[inline(always)]
    const fn from_bytes(bytes: u64) -> Self {
        Self((bytes << 16).rotate_left(8))
    }

    /// Those six bytes, by which positive numbers are in order.
    #[inline(always)]
    fn bytes(self) -> u64 {
        self.0.rotate_right(8) >> 16
    }

    #[inline(always)]
    fn new(sign: u64, exponent: u32, mantissa: u64) -> Self {
        Self(sign | mantissa << MANTISSA_SHIFT & !SIGN | u64::from(exponent))
    }

    #[inline(always)]
    pub fn from_parts(exponent: u8, mantissa: u32) -> Self {
        Self(u64::from(mantissa) << 32 | u64::from(exponent))
    }

    /// The accumulator after a string is made: its length is in the exponent. That is why `GET A$:IF A$
    /// THEN` works.
    #[inline(always)]
    pub fn string_length(length: u8) -> Self {
        Self::from_parts(length, 0)
    }

    /// The stored exponent and mantissa, without rounding.
    #[inline(always)]
    pub fn parts(self) -> (u8, u32) {
        (self.0 as u8, (self.0 >> 32) as u32)
    }

    /// From the accumulator's six bytes and the rounding byte.
    pub fn from_accumulator([exponent, a, b, c, d, sign]: [u8; 6], rounding: u8) -> Self {
        let mantissa = u64::from_be_bytes([0, 0, 0, a, b, c, d, rounding]);
        match exponent {
            0 => Self::ZERO,
            _ => Self::new(u64::from(sign >> 7) * SIGN, exponent.into(), mantissa),
        }
    }

    /// From an exponent and 40 bits of mantissa whose leading one may be anywhere.
    pub fn normalized(negative: bool, exponent: u8, mantissa: u64, cycles: &mut u64) -> Self {
        arithmetic::normalized(
            u64::from(negative) * SIGN,
            exponent.into(),
            mantissa,
            cycles,
        )
    }

    /// The same value, exactly.
    pub fn to_f64(self) -> f64 {
        let scale = self.exponent() as i32 - (BIAS + MANTISSA_BITS) as i32;
        let magnitude = self.mantissa() as f64 * 2f64.powi(scale);
        match self {
            _ if self.is_zero() => 0.0,
            _ if self.is_negative() => -magnitude,
            _ => magnitude,
        }
    }

    pub fn to_accumulator(self) -> ([u8; 6], u8) {
        let mantissa = if self.is_zero() { 0 } else { self.mantissa() };
        let [.., a, b, c, d, rounding] = mantissa.to_be_bytes();
        let sign = u8::from(self.is_negative()) * 0xFF;
        ([self.exponent() as u8, a, b, c, d, sign], rounding)
    }

    #[inline(always)]
    fn exponent(self) -> u32 {
        (self.0 as u8).into()
    }

    #[inline(always)]
    fn mantissa(self) -> u64 {
        (self.0 | SIGN) >> MANTISSA_SHIFT
    }

    /// The mantissa at the top of a word.
    #[inline(always)]
    fn top_mantissa(self) -> u64 {
        (self.0 | SIGN) & MANTISSA
    }

    #[inline(always)]
    fn sign(self) -> u64 {
        self.0 & SIGN
    }

    #[inline(always)]
    pub fn is_zero(self) -> bool {
        self.exponent() == 0
    }

    #[inline(always)]
    pub fn is_negative(self) -> bool {
        self.sign() != 0
    }

    #[inline(always)]
    pub fn abs(self) -> Self {
        Self(self.0 & !SIGN)
    }

    #[inline(always)]
    pub fn negated(self) -> Self {
        if self.is_zero() {
            self
        } else {
            Self(self.0 ^ SIGN)
        }
    }

    #[inline(always)]
    pub fn signum(self) -> Ordering {
        match (self.is_zero(), self.is_negative()) {
            (true, _) => Ordering::Equal,
            (false, true) => Ordering::Less,
            (false, false) => Ordering::Greater,
        }
    }

    #[inline(always)]
    pub fn rounded(self) -> Result<Self> {
        let rounded = self.0.wrapping_add(HALF) & !ROUNDING_BYTE;
        if (rounded ^ self.0) & SIGN == 0 {
            return Ok(Self(rounded));
        }
        std::hint::cold_path();
        match self.exponent() {
            MAX_EXPONENT => Err(Error::Overflow),
            exponent => Ok(Self::new(self.sign(), exponent + 1, 0)),
        }
    }

    /// Rounds FOR's limit. It is packed first, so a carry out of the mantissa lands in the sign.
    pub fn rounded_as_limit(self) -> Result<Self> {
        if self.is_negative() {
            return self.rounded();
        }
        Ok(Self((self.0 + HALF) & !ROUNDING_BYTE))
    }

    /// Compares the accumulator with a stored number. Rounding affects only the last byte of the
    /// mantissa, and does not carry out of it.
    #[inline(always)]
    pub fn compare(self, stored: Self) -> Ordering {
        if stored.is_zero() {
            return self.signum();
        }
        let (ours, theirs) = (self.bytes(), stored.bytes());
        let magnitude = if self.sign() != stored.sign() {
            Ordering::Greater
        } else if ours & 0xFF80 != 0xFF80 {
            ((ours + 0x80) >> 8).cmp(&(theirs >> 8))
        } else {
            std::hint::cold_path();
            let by_last_byte = if theirs & 0xFF00 == 0 {
                Ordering::Equal
            } else {
                Ordering::Greater
            };
            (ours >> 16).cmp(&(theirs >> 16)).then(by_last_byte)
        };
        if self.is_negative() {
            magnitude.reverse()
        } else {
            magnitude
        }
    }

    /// The same as `compare`. Two positive numbers, the usual case, are in the order of their bits.
    #[inline(always)]
    pub fn compare_stored(self, stored: Self) -> Ordering {
        let either = Self(self.0 | stored.0);
        if either.0 & (SIGN | ROUNDING_BYTE) != 0 {
            return self.compare(stored);
        }
        if either.is_zero() {
            return Ordering::Equal;
        }
        self.0.rotate_right(8).cmp(&stored.0.rotate_right(8))
    }

    /// `width` is the size in bits of the integer that the machine starts from.
    #[inline(always)]
    fn from_magnitude(negative: bool, magnitude: u32, width: u32, cycles: &mut u64) -> Self {
        let mantissa = u64::from(magnitude) << (MANTISSA_BITS - width);
        *cycles += cost::FROM_INTEGER + u64::from(negative) * cost::NEGATE_MANTISSA;
        arithmetic::normalized(u64::from(negative) * SIGN, BIAS + width, mantissa, cycles)
    }

    #[inline(always)]
    pub fn from_i8(value: i8, cycles: &mut u64) -> Self {
        Self::from_magnitude(value < 0, value.unsigned_abs().into(), i8::BITS, cycles)
    }

    #[inline(always)]
    pub fn from_i16(value: i16, cycles: &mut u64) -> Self {
        if let Ok(byte) = u8::try_from(value) {
            return Self::from_byte(byte, cycles);
        }
        Self::from_magnitude(value < 0, value.unsigned_abs().into(), i16::BITS, cycles)
    }

    /// The same as `from_i16`, from a table, since most integers in a program are bytes.
    #[inline(always)]
    pub fn from_byte(byte: u8, cycles: &mut u64) -> Self {
        /// Each byte's exponent, the top of its mantissa, and the cost.
        const BYTES: &[(u8, u8, u16); 256] = &{
            let mut table = [(0, 0, (cost::FROM_INTEGER + 4 * cost::NORMALIZE_BYTE) as u16); 256];
            let mut byte = u8::MAX;
            while byte > 0 {
                let shift = byte.leading_zeros();
                let cycles =
                    cost::FROM_INTEGER + cost::NORMALIZE_BYTE + shift as u64 * cost::NORMALIZE_BIT;
                table[byte as usize] = (
                    (BIAS + 8 - shift) as u8,
                    byte << shift & 0x7F,
                    cycles as u16,
                );
                byte -= 1;
            }
            table
        };
        let (exponent, top, cost) = BYTES[usize::from(byte)];
        *cycles += u64::from(cost);
        Self::from_parts(exponent, u32::from(top) << 24)
    }

    #[inline]
    pub fn from_u32(value: u32, cycles: &mut u64) -> Self {
        Self::from_magnitude(false, value, u32::BITS, cycles)
    }

    /// The floor of a number below 2^32, rounding byte and all.
    #[inline(always)]
    pub fn floor(self, cycles: &mut u64) -> i64 {
        *cycles += cost::TO_INTEGER;
        if self.is_zero() {
            return 0;
        }
        let shift = BIAS + u32::BITS - self.exponent();
        *cycles += arithmetic::shift_cost(shift);
        let mut mantissa = self.mantissa() as i64;
        if self.is_negative() {
            *cycles += cost::NEGATE_MANTISSA;
            mantissa = -mantissa;
        }
        mantissa >> (shift + 8).min(63)
    }

    /// The same for the usual case, a number from 0 up to 2^`bits`, with no branch on its value.
    #[inline(always)]
    fn positive_floor(self, bits: u32, cycles: &mut u64) -> Option<u16> {
        /// For each exponent, the shift that leaves the whole part, and the cost.
        const SHIFTS: &[(u16, u16); 256] = &{
            let mut table = [(u32::BITS as u16, cost::TO_INTEGER as u16); 256];
            let mut shift = 0;
            while shift < BIAS + u32::BITS {
                let entry = &mut table[(BIAS + u32::BITS - shift) as usize];
                if shift < u32::BITS {
                    entry.0 = shift as u16;
                }
                entry.1 += arithmetic::shift_cost(shift) as u16;
                shift += 1;
            }
            table
        };
        // One test does for the exponent and the sign.
        let exponent = self.0 & (SIGN | 0xFF);
        (exponent <= u64::from(BIAS + bits)).then(|| {
            let (shift, cost) = SHIFTS[exponent as usize];
            *cycles += u64::from(cost);
            ((self.0 | SIGN) >> 32 >> shift) as u16
        })
    }

    /// INT.
    #[inline(always)]
    pub fn int(self, cycles: &mut u64) -> Self {
        if self.exponent() >= BIAS + u32::BITS {
            return self;
        }
        let floor = self.floor(cycles);
        Self::from_magnitude(floor < 0, floor.unsigned_abs() as u32, u32::BITS, cycles)
    }

    /// Converts an operand of AND, OR or NOT.
    #[inline(always)]
    pub fn to_i16(self, cycles: &mut u64) -> Result<i16> {
        if let Some(whole) = self.positive_floor(15, cycles) {
            return Ok(whole as i16);
        }
        if self.exponent() >= BIAS + i16::BITS && self.compare(Self::I16_MIN).is_ne() {
            return Err(Error::IllegalQuantity);
        }
        Ok(self.floor(cycles) as i16)
    }

    /// The value for an integer variable. Rounding shifts the rounding byte instead of clearing it,
    /// and what is left of it still pulls a negative number down.
    #[inline(always)]
    pub fn to_stored_i16(self, cycles: &mut u64) -> Result<i16> {
        Self(self.rounded()?.0 | self.0 << 1 & ROUNDING_BYTE).to_i16(cycles)
    }

    #[inline(always)]
    fn to_unsigned(self, bits: u32, cycles: &mut u64) -> Result<u16> {
        self.positive_floor(bits, cycles)
            .ok_or(Error::IllegalQuantity)
    }

    #[inline(always)]
    pub fn to_address(self, cycles: &mut u64) -> Result<u16> {
        self.to_unsigned(16, cycles)
    }

    #[inline(always)]
    pub fn to_subscript(self, cycles: &mut u64) -> Result<u16> {
        self.to_unsigned(15, cycles)
    }

    #[inline(always)]
    pub fn to_byte(self, cycles: &mut u64) -> Result<u8> {
        *cycles += cost::TO_BYTE;
        self.to_unsigned(8, cycles).map(|byte| byte as u8)
    }
}
