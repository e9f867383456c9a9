//! The loop over the instructions.

use super::numbers::Operator;
use super::{BUDGET_END, Core, Exit};
use crate::basic::address::{self, DATA_AT, INPUT_AT};
use crate::basic::cost;
use crate::basic::error::Result;
use crate::basic::memory::strings::{self, Descriptor};
use crate::basic::memory::variables::{self, Kind};
use crate::basic::memory::{free_bytes, items};
use crate::basic::number::{self, Float, functions};
use crate::basic::op::{Op, SystemOp};
use crate::machine::UntimedChips;

/// The cycle count past which a statement yields to the host before it makes another string, since one
/// statement can collect garbage thousands of times.
const YIELD_CYCLES: u64 = BUDGET_END + (1 << 24);

impl Core<'_> {
    /// Runs until an instruction cannot. A `?` leaves straight from the instruction, so no result is tested twice.
    #[inline(always)]
    pub(super) fn run(&mut self, chips: &mut UntimedChips) -> Result<(), Exit> {
        while let Some(op) = self.next.next() {
            let value = self.number;
            match *op {
                Op::Statement {
                    pos,
                    cycles,
                    stack,
                    then_load,
                } => {
                    self.begin(cycles, stack)?;
                    self.state.last_statement = pos;
                    if let Some(address) = then_load {
                        self.number = self.load_float(address.get());
                    }
                }
                Op::Charge { cycles, stack } => self.begin(cycles, stack)?,
                Op::Fail(error) => return Err(error.into()),

                Op::Jump { target, cycles } => self.jump(target, cycles)?,
                Op::JumpUnless { target, cycles } => {
                    self.jump_unless(!value.is_zero(), target, cycles)?
                }
                Op::JumpUnlessVariable {
                    relation,
                    right,
                    target,
                    cycles,
                } => {
                    let right = self.load_float(right);
                    self.jump_unless_related(relation, right, target, cycles)?;
                }
                Op::JumpUnlessConstant {
                    relation,
                    right,
                    target,
                    cycles,
                } => {
                    self.jump_unless_related(relation, right, target, cycles)?;
                }
                Op::Select { count } => self.select(count)?,
                Op::Gosub {
                    target,
                    cycles,
                    back,
                    skip,
                } => self.gosub(target, cycles, back, skip)?,
                Op::Return => self.return_from_gosub()?,
                Op::DropLoop(variable) => self.drop_loop(variable),
                Op::PushLimit => self.push_number(value.rounded_as_limit()?),
                Op::For { variable, body } => self.begin_loop(variable, body)?,
                Op::Next(variable) => self.next(variable)?,
                Op::Call {
                    parameter,
                    target,
                    stack,
                } => self.call(parameter, target, stack)?,
                Op::EndCall => self.end_call()?,

                Op::Constant(constant) => self.number = constant,
                Op::LoadFloat(address) => self.number = self.load_float(address),
                Op::LoadInteger(address) => self.load_integer(address),
                Op::LoadString(address) => self.load_string(address),
                Op::LoadUnset { end, .. } if self.ram.word(address::ARRAYS) != end => {
                    return Err(Exit::Trapped);
                }
                Op::LoadUnset { name, .. } if name.kind() == Kind::String => {
                    self.state.registers.string = Descriptor::UNSET
                }
                Op::LoadUnset { .. } => self.number = Float::ZERO,
                Op::StoreFloat(address) => self.store_float(address, value)?,
                Op::StoreConstant(address, constant) => {
                    self.state.registers.variable = address;
                    self.store_float(address, constant)?;
                }
                Op::StoreInteger(address) => {
                    variables::store_integer(self.ram, address, value, &mut self.cycles)?
                }
                Op::SetLastVariable(address) => self.state.registers.variable = address,

                Op::Vector {
                    first,
                    length,
                    size,
                    access,
                    cycles,
                } => {
                    let index = self.subscript_below(length)?;
                    self.access(first, index, size, access, cycles);
                }
                Op::Matrix {
                    first,
                    array,
                    subscripts,
                    size,
                    access,
                    cycles,
                } => {
                    let index = self.matrix_index(array, subscripts)?;
                    self.access(first, index, size, access, cycles);
                }
                Op::StoreFloatElement => self.store_float(self.state.stacks.element, value)?,
                Op::StoreIntegerElement => variables::store_integer(
                    self.ram,
                    self.state.stacks.element,
                    value,
                    &mut self.cycles,
                )?,

                Op::Push => self.push_number(value.rounded()?),
                Op::PushThenLoad(address) => {
                    self.push_number(value.rounded()?);
                    self.number = self.load_float(address);
                }
                Op::PushString => self.push_word(self.state.registers.string.0),
                Op::PushSubscript => {
                    let subscript = value.to_subscript(&mut self.cycles)?;
                    self.push_word(subscript);
                }
                Op::PushAddress => {
                    let address = value.to_address(&mut self.cycles)?;
                    self.push_word(address);
                }
                Op::PushByte => {
                    let byte = self.byte()?;
                    self.push_word(byte.into());
                }
                Op::PushWord(word) => self.push_word(word),
                Op::PushConstantWord {
                    number,
                    word,
                    cycles,
                } => {
                    self.number = number;
                    self.cycles += u64::from(cycles);
                    self.push_word(word);
                }

                Op::Add => self.with_stack(Operator::Add)?,
                Op::AddVariable(right) => self.with_variable(Operator::Add, right)?,
                Op::AddConstant(right) => self.with_constant(Operator::Add, right)?,
                Op::Subtract => self.with_stack(Operator::Subtract)?,
                Op::SubtractVariable(right) => self.with_variable(Operator::Subtract, right)?,
                Op::SubtractConstant(right) => self.with_constant(Operator::Subtract, right)?,
                Op::Multiply => self.with_stack(Operator::Multiply)?,
                Op::MultiplyVariable(right) => self.with_variable(Operator::Multiply, right)?,
                Op::MultiplyConstant(right) => self.with_constant(Operator::Multiply, right)?,
                Op::Divide => self.with_stack(Operator::Divide)?,
                Op::DivideVariable(right) => self.with_variable(Operator::Divide, right)?,
                Op::DivideConstant(right) => self.with_constant(Operator::Divide, right)?,
                Op::Compare(relation) => {
                    let left = self.pop_number();
                    self.compare(left, relation, value);
                }
                Op::CompareVariable(relation, right) => {
                    let right = self.load_float(right);
                    self.set_truth(self.is_related(relation, right)?);
                }
                Op::CompareConstant(relation, right) => {
                    self.set_truth(self.is_related(relation, right)?);
                }
                Op::And => self.logic(|left, right| left & right)?,
                Op::AndConstant { bits, cycles } => {
                    let left = value.rounded()?.to_i16(&mut self.cycles)?;
                    self.cycles += u64::from(cycles);
                    self.set_integer(left & bits);
                }
                Op::Or => self.logic(|left, right| left | right)?,
                Op::Not => {
                    let bits = value.to_i16(&mut self.cycles)?;
                    self.set_integer(!bits);
                }
                Op::Negate => self.number = value.negated(),
                Op::Sgn => self.number = Float::from_i8(value.signum() as i8, &mut self.cycles),
                Op::Int => self.number = value.int(&mut self.cycles),
                Op::Abs => self.number = value.abs(),
                Op::Peek { .. } => self.peek(chips)?,
                Op::Poke { .. } => self.poke(chips)?,

                Op::Fre
                | Op::Concatenate
                | Op::Left
                | Op::Right
                | Op::Mid
                | Op::MidToEnd
                | Op::Chr
                | Op::Str
                    if self.cycles >= YIELD_CYCLES =>
                {
                    return Err(Exit::Trapped);
                }
                Op::Power => {
                    let base = self.pop_number();
                    self.number = self.work(|_, cycles| functions::power(base, value, cycles))?;
                }
                Op::Rnd => self.random()?,
                Op::Apply(function) => {
                    self.number = self.work(|_, cycles| function.apply(value, cycles))?
                }
                Op::StoreString(address) => self.store_string(address)?,
                Op::StoreStringElement => self.store_string(self.state.stacks.element)?,
                Op::Literal(span) => {
                    self.make_string(|ram, cycles| strings::literal(ram, span, cycles))?
                }
                Op::Concatenate => self.concatenate()?,
                Op::CompareStrings(relation) => self.compare_strings(relation),
                Op::Left => self.left()?,
                Op::Right => self.right()?,
                Op::Mid => {
                    let (length, start) = (self.byte()?, self.pop_word() as u8);
                    self.mid(start, length)?;
                }
                Op::MidToEnd => {
                    let start = self.byte()?;
                    self.mid(start, u8::MAX)?;
                }
                Op::Len => {
                    let length = self.release().length;
                    self.set_integer(length.into());
                }
                Op::Asc => self.asc()?,
                Op::Val => self.val()?,
                Op::Chr => {
                    let code = self.byte()?;
                    self.make_string(|ram, cycles| strings::create(ram, &[code], cycles))?;
                }
                Op::Str => self.make_string(|ram, cycles| {
                    *cycles += cost::STR;
                    strings::create(ram, number::format(value, cycles)?.bytes(), cycles)
                })?,
                Op::Release => {
                    self.release();
                }
                Op::Fre => {
                    let free = self.work(free_bytes);
                    self.set_integer(free);
                }

                Op::Restore => {
                    items::restore(self.ram);
                    self.cycles += cost::RESTORE;
                }
                Op::BeginRead => self.ram.set_word(INPUT_AT, self.ram.word(DATA_AT)),
                Op::BeginGet => items::begin_get(self.ram),
                Op::TakeNumber(source) => {
                    self.number =
                        self.work(|ram, cycles| items::take_number(ram, source, cycles))?
                }
                Op::TakeString(source) => {
                    self.make_string(|ram, cycles| items::take_string(ram, source, cycles))?
                }
                Op::TakeCharacter => self.make_string(items::take_character)?,
                Op::EndItem(_) if items::is_at_separator(self.ram) => {}
                Op::System(SystemOp::EndInput) if items::separator(self.ram) == 0 => {}
                Op::System(SystemOp::EndChannel) if self.ram[address::CHANNEL] == 0 => {}
                Op::EndRead => self.ram.set_word(DATA_AT, self.ram.word(INPUT_AT)),

                Op::Define { .. }
                | Op::Dim { .. }
                | Op::FindElement { .. }
                | Op::EndItem(_)
                | Op::System(_) => return Err(Exit::Trapped),
            }
        }
        Ok(())
    }
}
