//! A float as PRINT and STR$ show it.

use super::arithmetic::{add, multiply, tenth, times_ten};
use super::{BIAS, Float};
use crate::basic::cost;
use crate::basic::error::Result;

const DIGITS: usize = 9;
/// 999,999,999.25 and 99,999,999.9: between these a number has nine digits before its point.
const MAX_NINE_DIGITS: Float = Float::stored(0x9E_6E6B_27FD);
const MIN_NINE_DIGITS: Float = Float::stored(0x9B_3EBC_1FFD);

/// The digits of each number below 100, and the steps in which the machine finds them: it adds and
/// subtracts powers of ten in turn.
const DIGIT_PAIRS: &[[u8; 3]; 100] = &{
    let mut pairs = [[0; 3]; 100];
    let mut number = 0;
    while number < 100 {
        let (tens, ones) = (number / 10, number % 10);
        pairs[number as usize] = [b'0' + tens, b'0' + ones, (10 - tens) + (ones + 1)];
        number += 1;
    }
    pairs
};

/// Up to 16 characters in one word, the first in its lowest byte. Text that is put together in memory
/// makes the host wait when it is read back.
#[derive(Clone, Copy, Default)]
struct Characters {
    word: u128,
    count: u32,
}

impl Characters {
    #[inline(always)]
    fn of(bytes: &[u8]) -> Self {
        Self {
            word: (bytes.iter().rev()).fold(0, |word, &byte| word << 8 | u128::from(byte)),
            count: bytes.len() as u32,
        }
    }

    #[inline(always)]
    fn push(&mut self, more: Self) {
        self.word |= more.word << (8 * self.count);
        self.count += more.count;
    }

    #[inline(always)]
    fn part(self, start: u32, end: u32) -> Self {
        Self {
            word: (self.word & ((1 << (8 * end)) - 1)) >> (8 * start),
            count: end - start,
        }
    }
}

/// At most a sign, nine digits, a point and an exponent.
#[derive(Default)]
pub struct NumberText {
    bytes: [u8; 16],
    length: usize,
}

impl NumberText {
    pub fn bytes(&self) -> &[u8] {
        &self.bytes[..self.length]
    }
}

/// The nine digits of a positive number, and how many of them stand before the point.
#[inline(always)]
fn significant_digits(mut value: Float, cycles: &mut u64) -> Result<(Characters, i32)> {
    let mut whole_digits = DIGITS as i32;
    if value.exponent() <= BIAS {
        value = multiply(Float::BILLION, value, cycles)?;
        whole_digits = 0;
    }
    while value.exponent() >= MAX_NINE_DIGITS.exponent() && value.compare(MAX_NINE_DIGITS).is_gt() {
        *cycles += cost::COMPARE;
        value = tenth(value, cycles)?;
        whole_digits += 1;
    }
    if value.compare(MAX_NINE_DIGITS).is_ne() {
        while value.exponent() < MIN_NINE_DIGITS.exponent()
            || value.compare(MIN_NINE_DIGITS).is_le()
        {
            *cycles += cost::COMPARE;
            value = times_ten(value, cycles)?;
            whole_digits -= 1;
        }
        value = add(Float::ONE_HALF, value, cycles)?;
    }
    let whole = value.floor(cycles) as u32;
    let first = (whole / 100_000_000 % 10) as u8;
    let (mut digits, mut steps) = (Characters::of(&[b'0' + first]), first + 1);
    for weight in [1_000_000, 10_000, 100, 1] {
        let [tens, ones, pair_steps] = DIGIT_PAIRS[(whole / weight % 100) as usize];
        digits.push(Characters::of(&[tens, ones]));
        steps += pair_steps;
    }
    *cycles += u64::from(steps) * cost::FORMAT_DIGIT_STEP;
    *cycles += cost::FORMAT_NUMBER;
    Ok((digits, whole_digits))
}

/// Formats a number, starting with a space or a minus sign.
#[inline(always)]
pub fn format(value: Float, cycles: &mut u64) -> Result<NumberText> {
    let Characters { word, count } = characters(value, cycles)?;
    Ok(NumberText {
        bytes: word.to_le_bytes(),
        length: count as usize,
    })
}

fn characters(value: Float, cycles: &mut u64) -> Result<Characters> {
    let mut text = Characters::of(if value.is_negative() { b"-" } else { b" " });
    if value.is_zero() {
        text.push(Characters::of(b"0"));
        return Ok(text);
    }
    // A local count can stay in a register.
    let mut spent = 0;
    let digits = significant_digits(value.abs(), &mut spent);
    *cycles += spent;
    let (digits, whole_digits) = digits?;
    let is_plain = (-1..=DIGITS as i32).contains(&whole_digits);
    let before_point = if is_plain {
        whole_digits.max(0) as u32
    } else {
        1
    };
    let values = digits.word ^ Characters::of(&[b'0'; DIGITS]).word;
    let significant = (u128::BITS - values.leading_zeros()).div_ceil(8);
    text.push(digits.part(0, before_point));
    if significant > before_point {
        text.push(Characters::of(if whole_digits == -1 {
            b".0"
        } else {
            b"."
        }));
        text.push(digits.part(before_point, significant));
    }
    if !is_plain {
        let exponent = (whole_digits - 1).unsigned_abs() as u8;
        let sign = if whole_digits < 1 { b'-' } else { b'+' };
        let [tens, ones, _] = DIGIT_PAIRS[usize::from(exponent)];
        text.push(Characters::of(&[b'E', sign, tens, ones]));
    }
    Ok(text)
}
