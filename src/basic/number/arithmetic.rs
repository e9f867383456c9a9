//! The four operations. Each takes a rounded left operand and a right one with its rounding byte,
//! and gets in a few wide steps what the real machine gets bit by bit.

use super::{BIAS, Float, MANTISSA, MANTISSA_BITS, MANTISSA_SHIFT, MAX_EXPONENT, SIGN};
use crate::basic::cost;
use crate::basic::error::{Error, Result, ensure};

/// The cost of a shift by each number of bits, given the cost per whole byte and per bit.
const fn shift_costs(byte: u64, bit: u64) -> [u16; 256] {
    let mut costs = [0; 256];
    let mut shift = 0;
    while shift < 256 {
        costs[shift as usize] = (shift / 8 * byte + shift % 8 * bit) as u16;
        shift += 1;
    }
    costs
}

#[inline(always)]
pub const fn shift_cost(bits: u32) -> u64 {
    const COSTS: &[u16; 256] = &shift_costs(cost::ALIGN_BYTE, cost::ALIGN_BIT);
    COSTS[bits as u8 as usize] as u64
}

/// Brings the leading one to the top. A value that is all in the rounding byte counts as zero.
#[inline(always)]
pub fn normalized(sign: u64, exponent: u32, mantissa: u64, cycles: &mut u64) -> Float {
    const COSTS: &[u16; 256] = &shift_costs(cost::NORMALIZE_BYTE, cost::NORMALIZE_BIT);
    if mantissa <= 0xFF {
        *cycles += 4 * cost::NORMALIZE_BYTE;
        return Float::ZERO;
    }
    let shift = MANTISSA_BITS - 1 - mantissa.ilog2();
    *cycles += u64::from(COSTS[usize::from(shift as u8)]);
    shifted(sign, exponent, mantissa << MANTISSA_SHIFT, shift)
}

/// The same for a mantissa at the top of a word, with its leading one in the top two bits.
#[inline(always)]
fn nearly_normalized(sign: u64, exponent: u32, top: u64, cycles: &mut u64) -> Float {
    let shift = !top >> 63;
    *cycles += shift * cost::NORMALIZE_BIT;
    shifted(sign, exponent, top, shift as u32)
}

/// Packs a mantissa whose leading one is `shift` bits below the top of a word.
#[inline(always)]
fn shifted(sign: u64, exponent: u32, top: u64, shift: u32) -> Float {
    if shift >= exponent {
        std::hint::cold_path();
        return Float::ZERO;
    }
    Float(((top << shift) ^ SIGN ^ sign) + u64::from(exponent - shift))
}

#[inline(always)]
pub fn add(left: Float, right: Float, cycles: &mut u64) -> Result<Float> {
    // Which operand is the larger seldom changes at one place in a program, so this is a branch.
    if right.is_zero() {
        *cycles += cost::ADD_ZERO;
        Ok(left)
    } else if left.exponent() > right.exponent() {
        add_smaller(left, right, cycles)
    } else if left.is_zero() {
        *cycles += cost::ADD_TO_ZERO;
        Ok(right)
    } else if left.exponent() < right.exponent() {
        add_smaller(right, left, cycles)
    } else {
        add_alike(left, right, cycles)
    }
}

/// Adds a number with a smaller exponent.
#[inline(always)]
fn add_smaller(major: Float, minor: Float, cycles: &mut u64) -> Result<Float> {
    let distance = major.exponent() - minor.exponent();
    *cycles += shift_cost(distance);
    let aligned = if distance < MANTISSA_BITS {
        ((minor.0 | SIGN) >> distance) & MANTISSA
    } else {
        std::hint::cold_path();
        0
    };
    // Most sums keep the exponent, and need no unpacking. The others spill into the sign.
    let keeps_exponent = |sum: u64| (sum ^ major.0) & SIGN == 0;
    if (major.0 ^ minor.0) & SIGN == 0 {
        *cycles += cost::ADD;
        return match major.0.wrapping_add(aligned) {
            sum if keeps_exponent(sum) => Ok(Float(sum)),
            _ => carried(major, major.mantissa() + (aligned >> MANTISSA_SHIFT)),
        };
    }
    *cycles += cost::SUBTRACT;
    Ok(match major.0.wrapping_sub(aligned) {
        sum if keeps_exponent(sum) => Float(sum),
        _ => normalized(
            major.sign(),
            major.exponent(),
            major.mantissa() - (aligned >> MANTISSA_SHIFT),
            cycles,
        ),
    })
}

/// Adds two numbers with the same exponent.
#[inline(always)]
fn add_alike(left: Float, right: Float, cycles: &mut u64) -> Result<Float> {
    if left.sign() == right.sign() {
        *cycles += cost::ADD;
        // The carry left over from comparing the exponents is added in.
        return carried(right, left.mantissa() + right.mantissa() + 1);
    }
    let is_left_larger = left.mantissa() > right.mantissa();
    *cycles += cost::SUBTRACT + u64::from(is_left_larger) * cost::NEGATE_MANTISSA;
    let sign = if is_left_larger { left } else { right }.sign();
    let difference = left.mantissa().abs_diff(right.mantissa());
    Ok(normalized(sign, right.exponent(), difference, cycles))
}

/// A sum that has grown a bit beyond `major`'s mantissa.
#[inline(always)]
fn carried(major: Float, sum: u64) -> Result<Float> {
    match major.exponent() {
        MAX_EXPONENT => {
            std::hint::cold_path();
            Err(Error::Overflow)
        }
        exponent => Ok(Float::new(major.sign(), exponent + 1, sum >> 1)),
    }
}

#[inline(always)]
pub fn subtract(left: Float, right: Float, cycles: &mut u64) -> Result<Float> {
    add(left, Float(right.0 ^ SIGN), cycles)
}

/// The cost of a byte of the multiplier: the machine skips a zero, and adds once for each set bit.
#[inline(always)]
fn multiplier_cost(byte: u8) -> u64 {
    const COSTS: &[u64; 256] = &{
        let mut costs = [0; 256];
        let mut byte = 1u64;
        while byte < 256 {
            costs[byte as usize] =
                cost::MULTIPLY_BYTE + byte.count_ones() as u64 * cost::MULTIPLY_BIT;
            byte += 1;
        }
        costs
    };
    COSTS[usize::from(byte)]
}

#[inline(always)]
pub fn multiply(left: Float, right: Float, cycles: &mut u64) -> Result<Float> {
    let exponent = (left.exponent() + right.exponent()).wrapping_sub(BIAS);
    if left.is_zero() || right.is_zero() {
        *cycles += cost::MULTIPLY_ZERO;
        return Ok(Float::ZERO);
    }
    if !(1..=MAX_EXPONENT).contains(&exponent) {
        std::hint::cold_path();
        return out_of_range(exponent, cost::MULTIPLY_ZERO, cycles);
    }
    let (multiplicand, multiplier) = (left.top_mantissa() >> 32 << 32, right.top_mantissa());
    let [.., rounding, d, c, b, a] = multiplier.to_le_bytes();
    *cycles += cost::MULTIPLY + multiplier_cost(a) + multiplier_cost(b);
    let mut product = ((u128::from(multiplicand) * u128::from(multiplier)) >> 64) as u64 & MANTISSA;
    if multiplier << 16 != 0 {
        *cycles += multiplier_cost(c) + multiplier_cost(d) + multiplier_cost(rounding);
        if c == 0 {
            std::hint::cold_path();
            product =
                product_with_shift_bug(multiplicand >> 32, right.mantissa()) << MANTISSA_SHIFT;
        }
    }
    let sign = left.sign() ^ right.sign();
    Ok(nearly_normalized(sign, exponent, product, cycles))
}

/// An overflow, or zero at this cost if the exponent has fallen to zero or wrapped below it.
#[inline(always)]
fn out_of_range(exponent: u32, cost: u64, cycles: &mut u64) -> Result<Float> {
    ensure(exponent.cast_signed() <= 0, Error::Overflow)?;
    *cycles += cost;
    Ok(Float::ZERO)
}

/// Multiplies with the ROM's bug: at the second of two zero bytes in a row, it shifts the partial
/// product by nine bits, not eight.
#[cold]
fn product_with_shift_bug(multiplicand: u64, multiplier: u64) -> u64 {
    let (mut product, mut after_zero) = (0, false);
    for &byte in &multiplier.to_le_bytes()[..5] {
        product = (product >> 8) + multiplicand * u64::from(byte);
        if byte == 0 && after_zero {
            product = product >> 9 << 8 | product & 0xFF;
        }
        after_zero = byte == 0;
    }
    product
}

#[inline(always)]
pub fn divide(left: Float, right: Float, cycles: &mut u64) -> Result<Float> {
    if right.is_zero() {
        return Err(Error::DivisionByZero);
    }
    let right = right.rounded()?;
    let exponent = (left.exponent() + BIAS + 1).wrapping_sub(right.exponent());
    if left.is_zero() {
        *cycles += cost::DIVIDE_ZERO;
        return Ok(Float::ZERO);
    }
    if !(1..=MAX_EXPONENT).contains(&exponent) {
        std::hint::cold_path();
        return out_of_range(exponent, cost::DIVIDE_ZERO, cycles);
    }
    // The quotient has 34 bits, and the last would not fit into one 64-bit division.
    let (dividend, divisor) = (left.top_mantissa(), right.top_mantissa() >> 32);
    let quotient = (dividend / divisor) << 1 | u64::from(dividend % divisor * 2 >= divisor);
    *cycles += cost::DIVIDE + u64::from(quotient.count_ones()) * cost::DIVIDE_BIT;
    // On the way to the smallest exponent the machine sees a zero, and drops the sign.
    let sign = if exponent == 1 {
        0
    } else {
        left.sign() ^ right.sign()
    };
    Ok(nearly_normalized(sign, exponent, quotient << 30, cycles))
}

/// Multiplies by ten as the ROM does: four times the number plus the number, doubled.
#[inline(always)]
pub fn times_ten(value: Float, cycles: &mut u64) -> Result<Float> {
    let value = value.rounded()?;
    *cycles += cost::COPY_FLOAT + cost::TIMES_TEN;
    if value.is_zero() {
        return Ok(value);
    }
    if value.exponent() + 2 > MAX_EXPONENT {
        return Err(Error::Overflow);
    }
    *cycles += shift_cost(2) + cost::ADD;
    let sum = value.mantissa() + (value.mantissa() >> 2);
    let carry = (sum >> MANTISSA_BITS) as u32;
    match value.exponent() + 3 + carry {
        exponent @ ..=MAX_EXPONENT => Ok(Float::new(value.sign(), exponent, sum >> carry)),
        _ => Err(Error::Overflow),
    }
}

/// What `times_ten` and `add_integer` cost for a whole number and a digit, while their result is exact.
#[inline(always)]
pub fn digit_cost(whole: u32, digit: u8) -> u64 {
    let mut cycles = 2 * cost::COPY_FLOAT + cost::TIMES_TEN;
    // A digit is converted from one byte, which spares a shift by the other.
    let exponent = Float::from_byte(digit, &mut cycles).exponent();
    if whole != 0 {
        cycles += shift_cost(2) + cost::ADD;
    }
    match (digit, whole) {
        (0, _) => cycles + cost::ADD_ZERO,
        (_, 0) => cycles - cost::NORMALIZE_BYTE + cost::ADD_TO_ZERO,
        _ => {
            cycles - cost::NORMALIZE_BYTE
                + cost::ADD
                + shift_cost(BIAS + 1 + (10 * whole).ilog2() - exponent)
        }
    }
}

#[inline(always)]
pub fn tenth(value: Float, cycles: &mut u64) -> Result<Float> {
    *cycles += cost::COPY_FLOAT + cost::LOAD_FLOAT + cost::TIMES_TEN;
    divide(value.rounded()?, Float::TEN, cycles)
}

/// Adds a small integer, as parsing does for a digit and LOG for the exponent.
#[inline]
pub fn add_integer(value: Float, integer: i8, cycles: &mut u64) -> Result<Float> {
    *cycles += cost::COPY_FLOAT;
    add(value.rounded()?, Float::from_i8(integer, cycles), cycles)
}
