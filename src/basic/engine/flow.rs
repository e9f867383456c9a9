//! Jumps, subroutines, loops and FN.

use std::num::NonZeroU16;

use super::state::{FnCall, Frame, Stacks};
use super::{BUDGET_END, Core, Exit};
use crate::basic::error::{Error, Result};
use crate::basic::memory::variables;
use crate::basic::number::{self, Float, Stride};
use crate::basic::op::{Relation, Target, TextPos};
use crate::basic::token;

/// The size of each frame on the real stack.
const GOSUB_FRAME_BYTES: i32 = 7;
const FOR_FRAME_BYTES: i32 = 18;

impl Frame {
    #[inline(always)]
    fn of_gosub(resume: Target, pos: TextPos) -> Self {
        Self {
            variable: 0,
            step: Float::ZERO,
            limit: Float::ZERO,
            stride: Stride::default(),
            resume,
            pos,
        }
    }
}

impl Stacks {
    /// The frames as the real stack holds them, the innermost first. Under each GOSUB is the return
    /// address that leads to `after_statement`.
    pub fn frame_bytes(&self, after_statement: u16) -> Vec<u8> {
        let mut bytes = Vec::new();
        for frame in self.frames.iter().rev() {
            if frame.variable == 0 {
                bytes.push(token::GOSUB);
                for word in [frame.pos.line, frame.pos.at, after_statement - 1] {
                    bytes.extend(word.to_le_bytes());
                }
                continue;
            }
            let (exponent, mantissa) = frame.limit.parts();
            bytes.push(token::FOR);
            bytes.extend(frame.variable.to_le_bytes());
            bytes.extend(&frame.step.to_accumulator().0[..5]);
            bytes.extend([frame.step.signum() as u8, exponent]);
            bytes.extend(mantissa.to_be_bytes());
            bytes.extend(frame.pos.line.to_le_bytes());
            bytes.extend(frame.pos.at.to_be_bytes());
        }
        bytes
    }

    /// Closes the frames of which these bytes, pulled from the real stack, are the greater part.
    pub fn drop_frames(&mut self, mut pulled: i32) {
        while let Some(frame) = self.frames.last() {
            let size = if frame.variable == 0 {
                GOSUB_FRAME_BYTES
            } else {
                FOR_FRAME_BYTES
            };
            if 2 * pulled <= size {
                break;
            }
            self.frames.pop();
            self.free += size;
            pulled -= size;
        }
    }

    #[inline(always)]
    fn close_loop(&mut self) {
        self.frames.pop();
        self.free += FOR_FRAME_BYTES;
    }

    /// Opens a subroutine for machine code. RETURN will continue at `back`, whose code is `resume`.
    pub fn push_gosub(&mut self, resume: Target, back: TextPos) -> Result<()> {
        self.free -= GOSUB_FRAME_BYTES;
        self.frames
            .try_push(Frame::of_gosub(resume, back))
            .map_err(|_| Error::OutOfMemory)
    }
}

impl Core<'_> {
    #[inline(always)]
    pub(super) fn begin(&mut self, cycles: u32, stack: u8) -> Result<(), Exit> {
        let total = self.cycles + u64::from(cycles);
        if total >= BUDGET_END || i32::from(stack) > self.state.stacks.free {
            std::hint::cold_path();
            return Err(Exit::Trapped);
        }
        self.cycles = total;
        Ok(())
    }

    #[inline(always)]
    pub(super) fn jump(&mut self, target: Target, cycles: u32) -> Result<(), Exit> {
        self.cycles += u64::from(cycles);
        self.go(target)
    }

    #[inline(always)]
    pub(super) fn jump_unless(
        &mut self,
        condition: bool,
        target: Target,
        cycles: u16,
    ) -> Result<(), Exit> {
        if !condition {
            self.jump(target, cycles.into())?;
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn jump_unless_related(
        &mut self,
        relation: Relation,
        right: Float,
        target: Target,
        cycles: u16,
    ) -> Result<(), Exit> {
        if self.is_related(relation, right)? {
            self.set_truth(true);
            return Ok(());
        }
        self.set_truth(false);
        self.jump(target, cycles.into())
    }

    #[inline(always)]
    pub(super) fn select(&mut self, count: u8) -> Result<(), Exit> {
        let choice = self.byte()?.wrapping_sub(1);
        self.go(self.pc() + Target::from(choice.min(count)))
    }

    #[inline(always)]
    fn push_frame(&mut self, frame: Frame, size: i32) -> Result<()> {
        let stacks = &mut self.state.stacks;
        stacks.free -= size;
        stacks
            .frames
            .try_push(frame)
            .map_err(|_| Error::OutOfMemory)
    }

    #[inline(always)]
    pub(super) fn gosub(
        &mut self,
        target: Target,
        cycles: u32,
        back: TextPos,
        skip: u16,
    ) -> Result<(), Exit> {
        let frame = Frame::of_gosub(self.pc() + Target::from(skip), back);
        self.cycles += u64::from(cycles);
        self.push_frame(frame, GOSUB_FRAME_BYTES)?;
        self.go(target)
    }

    #[inline(always)]
    pub(super) fn return_from_gosub(&mut self) -> Result<(), Exit> {
        loop {
            let frame = self
                .state
                .stacks
                .frames
                .pop()
                .ok_or(Error::ReturnWithoutGosub)?;
            if frame.variable == 0 {
                self.state.stacks.free += GOSUB_FRAME_BYTES;
                return self.go(frame.resume);
            }
            self.state.stacks.free += FOR_FRAME_BYTES;
        }
    }

    /// Closes an open loop on `variable` and those inside it, as FOR does. Stops at a GOSUB frame.
    #[inline(always)]
    pub(super) fn drop_loop(&mut self, variable: u16) {
        let frames = &mut self.state.stacks.frames;
        let mut loops = frames.iter().rev().take_while(|frame| frame.variable != 0);
        if let Some(inner) = loops.position(|frame| frame.variable == variable) {
            frames.truncate(frames.len() - inner - 1);
            self.state.stacks.free += FOR_FRAME_BYTES * (inner as i32 + 1);
        }
    }

    #[inline(always)]
    pub(super) fn begin_loop(&mut self, variable: u16, body: TextPos) -> Result<()> {
        let (step, limit) = (self.number.rounded()?, self.pop_number());
        let frame = Frame {
            variable,
            step,
            limit,
            stride: Stride::default(),
            resume: self.pc(),
            pos: body,
        };
        self.push_frame(frame, FOR_FRAME_BYTES)
    }

    /// Runs NEXT, first closing any loops inside the one that `variable` names.
    #[inline(always)]
    pub(super) fn next(&mut self, variable: Option<NonZeroU16>) -> Result<(), Exit> {
        let stacks = &mut self.state.stacks;
        let [.., frame @ Frame { variable: 1.., .. }] = &mut stacks.frames[..] else {
            std::hint::cold_path();
            return Err(Error::NextWithoutFor.into());
        };
        if variable.is_some_and(|variable| variable.get() != frame.variable) {
            std::hint::cold_path();
            stacks.close_loop();
            return self.go(self.pc() - 1);
        }
        let before = variables::load_float(self.ram, frame.variable);
        let body = frame.resume;
        if let Some(value) = frame.stride.step(before, &mut self.cycles) {
            self.number = value;
            variables::store_float(self.ram, frame.variable, value);
            return self.go(body);
        }
        self.number = number::add(before, frame.step, &mut self.cycles)?.rounded()?;
        variables::store_float(self.ram, frame.variable, self.number);
        if self.number.compare_stored(frame.limit) == frame.step.signum() {
            stacks.close_loop();
            return Ok(());
        }
        frame.stride = Stride::new(self.number, frame.step, frame.limit);
        self.go(body)
    }

    #[inline(always)]
    pub(super) fn call(&mut self, parameter: u16, target: Target, stack: u8) -> Result<(), Exit> {
        let shadowed = variables::load_float(self.ram, parameter);
        self.store_float(parameter, self.number)?;
        self.state.stacks.free -= i32::from(stack);
        let call = FnCall {
            resume: self.pc(),
            parameter,
            shadowed,
            stack,
        };
        self.state
            .stacks
            .calls
            .try_push(call)
            .map_err(|_| Error::OutOfMemory)?;
        self.go(target)
    }

    #[inline(always)]
    pub(super) fn end_call(&mut self) -> Result<(), Exit> {
        if let Some(call) = self.state.stacks.calls.pop() {
            variables::store_float(self.ram, call.parameter, call.shadowed);
            self.state.stacks.free += i32::from(call.stack);
            self.go(call.resume)?;
        }
        Ok(())
    }
}
