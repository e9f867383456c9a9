//! Numeric variables, array elements, operators and functions.

use std::cmp::Ordering;

use rand::Rng;

use super::{BUDGET_END, Core, Exit, Stacks};
use crate::basic::address::RANDOM_SEED;
use crate::basic::cost;
use crate::basic::error::{Error, Result};
use crate::basic::memory::arrays::Array;
use crate::basic::memory::variables::{self, Kind};
use crate::basic::number::{self, Float, functions};
use crate::basic::op::{Access, Relation};
use crate::machine::{Ram, UntimedChips, is_plain_ram};

#[derive(Clone, Copy)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
}

impl Core<'_> {
    #[inline(always)]
    pub(super) fn load_float(&mut self, address: u16) -> Float {
        self.state.registers.variable = address;
        variables::load_float(self.ram, address)
    }

    #[inline(always)]
    pub(super) fn load_integer(&mut self, address: u16) {
        self.state.registers.variable = address;
        self.number = variables::load_integer(self.ram, address, &mut self.cycles);
    }

    #[inline(always)]
    pub(super) fn store_float(&mut self, address: u16, value: Float) -> Result<()> {
        self.number = value.rounded()?;
        variables::store_float(self.ram, address, self.number);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn set_integer(&mut self, value: i16) {
        self.number = Float::from_i16(value, &mut self.cycles);
    }

    #[inline(always)]
    pub(super) fn set_truth(&mut self, is_true: bool) {
        self.cycles += u64::from(is_true) * cost::TRUE;
        self.number = if is_true {
            Float::MINUS_ONE
        } else {
            Float::ZERO
        };
    }

    #[inline(always)]
    pub(super) fn byte(&mut self) -> Result<u8> {
        self.number.to_byte(&mut self.cycles)
    }

    #[inline(always)]
    pub(super) fn subscript_below(&mut self, length: u16) -> Result<u16> {
        let subscript = self.number.to_subscript(&mut self.cycles)?;
        if subscript < length {
            Ok(subscript)
        } else {
            Err(Error::BadSubscript)
        }
    }

    #[inline(always)]
    pub(super) fn matrix_index(&mut self, array: Array, subscripts: u8) -> Result<u16> {
        let mut index = self.subscript_below(array.length(self.ram, 0))?;
        for dimension in 1..subscripts {
            let (subscript, length) = (self.pop_word(), array.length(self.ram, dimension));
            if subscript >= length {
                return Err(Error::BadSubscript);
            }
            self.cycles += u64::from(index != 0) * cost::EXTRA_DIMENSION;
            index = index.wrapping_mul(length).wrapping_add(subscript);
        }
        Ok(index)
    }

    #[inline(always)]
    pub(super) fn access(&mut self, first: u16, index: u16, size: u8, access: Access, search: u16) {
        let address = first.wrapping_add(index.wrapping_mul(size.into()));
        self.cycles += u64::from(search);
        // Tests of two fields stay branches, which cost less than a second jump table.
        if access == Access::Address {
            self.state.registers.variable = address;
            self.state.stacks.element = address;
        } else if size == Kind::Float.size() {
            self.number = self.load_float(address);
        } else if access == Access::LoadInteger {
            self.load_integer(address);
        } else {
            self.load_string(address);
        }
    }

    #[inline(always)]
    fn operate(&mut self, operator: Operator, left: Float, right: Float) -> Result<()> {
        self.number = match operator {
            Operator::Add => number::add(left, right, &mut self.cycles),
            Operator::Subtract => number::subtract(left, right, &mut self.cycles),
            Operator::Multiply => number::multiply(left, right, &mut self.cycles),
            Operator::Divide => number::divide(left, right, &mut self.cycles),
        }?;
        Ok(())
    }

    #[inline(always)]
    pub(super) fn with_stack(&mut self, operator: Operator) -> Result<()> {
        let left = self.pop_number();
        self.operate(operator, left, self.number)
    }

    #[inline(always)]
    pub(super) fn with_variable(&mut self, operator: Operator, address: u16) -> Result<()> {
        let right = self.load_float(address);
        self.with_constant(operator, right)
    }

    #[inline(always)]
    pub(super) fn with_constant(&mut self, operator: Operator, right: Float) -> Result<()> {
        self.operate(operator, self.number.rounded()?, right)
    }

    #[inline(always)]
    pub(super) fn compare(&mut self, left: Float, relation: Relation, right: Float) {
        self.set_truth(relation.holds(right.compare(left)));
    }

    /// Compares the accumulator, as the left operand, with a stored number.
    #[inline(always)]
    pub(super) fn is_related(&self, relation: Relation, right: Float) -> Result<bool> {
        Ok(relation.holds(right.compare_stored(self.number.rounded()?)))
    }

    #[inline(always)]
    pub(super) fn random(&mut self) -> Result<()> {
        let mut cycles = 0;
        let random = self.state.stacks.random(self.number, self.ram, &mut cycles);
        self.cycles += cycles;
        self.number = random?;
        Ok(())
    }

    #[inline(always)]
    pub(super) fn logic(&mut self, combine: impl FnOnce(i16, i16) -> i16) -> Result<()> {
        let right = self.number.to_i16(&mut self.cycles)?;
        let left = self.pop_number().to_i16(&mut self.cycles)?;
        self.set_integer(combine(left, right));
        Ok(())
    }

    /// Whether the engine may use the chip at `address`. Past its budget, time has to pass first.
    #[inline(always)]
    fn reaches_chip(&self, address: u16) -> bool {
        self.cycles < BUDGET_END && UntimedChips::contain(self.ram, address)
    }

    #[inline(always)]
    pub(super) fn peek(&mut self, chips: &mut UntimedChips) -> Result<(), Exit> {
        let mut cycles = 0;
        let address = self.number.to_address(&mut cycles)?;
        let byte = match address {
            _ if is_plain_ram(address) => self.ram[address],
            _ if self.reaches_chip(address) => chips.peek(address),
            _ => return Err(Exit::Trapped),
        };
        self.cycles += cycles;
        self.number = Float::from_byte(byte, &mut self.cycles);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn poke(&mut self, chips: &mut UntimedChips) -> Result<(), Exit> {
        let [address] = self.state.stacks.top_words();
        if is_plain_ram(address) && !self.ram.is_watched(address) {
            self.pop_word();
            self.ram[address] = self.byte()?;
        } else if self.reaches_chip(address) {
            self.pop_word();
            chips.poke(address, self.byte()?);
        } else {
            return Err(Exit::Trapped);
        }
        Ok(())
    }
}

impl Stacks {
    /// RND. A negative argument seeds the sequence, and zero takes a number from outside it.
    pub fn random(&mut self, argument: Float, ram: &mut Ram, cycles: &mut u64) -> Result<Float> {
        let value = match argument.signum() {
            Ordering::Greater => {
                functions::next_random(variables::load_float(ram, RANDOM_SEED), cycles)
            }
            Ordering::Equal => {
                functions::fraction_of(u64::from(self.entropy.next_u32()) << 8, cycles)
            }
            Ordering::Less => functions::scrambled(argument, cycles),
        }?;
        variables::store_float(ram, RANDOM_SEED, value);
        Ok(value)
    }
}
