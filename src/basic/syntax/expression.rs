//! Expressions. `depth` is how many bytes the real interpreter has on its stack at that point of the
//! statement, which decides when it is out of memory.

use super::{Parser, Step};
use crate::basic::error::{Error, Result, ensure};
use crate::basic::memory::strings::Span;
use crate::basic::memory::variables::Kind;
use crate::basic::number::functions::Function;
use crate::basic::number::{self, Float};
use crate::basic::op::{Op, Relation, SystemOp};
use crate::basic::{cost, token};

/// The stack bytes that a JSR takes.
pub const CALL: u16 = 2;
/// The stack bytes of an operator that waits for its right operand.
const OPERATOR_BYTES: u16 = 12;
/// The stack bytes of an FN call while its body is evaluated.
const FN_CALL_BYTES: u16 = 9;

/// How tightly an operator binds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Precedence {
    Lowest,
    Or,
    And,
    Not,
    Relation,
    Sum,
    Product,
    Negation,
    Power,
}

fn binary_operator(token: u8) -> Option<(Precedence, Op, u64)> {
    Some(match token {
        token::PLUS => (Precedence::Sum, Op::Add, 0),
        token::MINUS => (Precedence::Sum, Op::Subtract, 0),
        token::TIMES => (Precedence::Product, Op::Multiply, 0),
        token::DIVIDE => (Precedence::Product, Op::Divide, 0),
        token::POWER => (Precedence::Power, Op::Power, 0),
        token::AND => (Precedence::And, Op::And, cost::LOGIC),
        token::OR => (Precedence::Or, Op::Or, cost::LOGIC),
        _ => return None,
    })
}

pub fn require(found: Kind, wanted: Kind) -> Result<()> {
    let agree = (found == Kind::String) == (wanted == Kind::String);
    ensure(agree, Error::TypeMismatch)
}

impl Parser<'_> {
    /// Parses an expression, and returns `Kind::Float` or `Kind::String`.
    pub(super) fn expression(&mut self, depth: u16) -> Result<Kind> {
        self.charge(cost::EXPRESSION);
        self.operators(Precedence::Lowest, depth + CALL + 1)
    }

    pub(super) fn number(&mut self, depth: u16) -> Result<()> {
        self.charge(cost::CHECK_TYPE);
        require(self.expression(depth + CALL)?, Kind::Float)
    }

    pub(super) fn string(&mut self, depth: u16) -> Result<()> {
        self.charge(cost::CHECK_TYPE);
        require(self.expression(depth)?, Kind::String)
    }

    /// Parses a number that the next instruction converts to a byte.
    pub(super) fn byte(&mut self, depth: u16) -> Result<()> {
        self.number(depth + CALL)
    }

    pub(super) fn function_body(&mut self) -> Result<()> {
        self.number(0)?;
        ensure(self.text.at_end(), Error::Syntax)?;
        self.emit(Op::EndCall);
        Ok(())
    }

    /// Parses a term, and the operators after it that bind tighter than `min`.
    fn operators(&mut self, min: Precedence, depth: u16) -> Result<Kind> {
        self.need_stack(depth + CALL)?;
        let mut kind = self.term(depth + CALL)?;
        loop {
            let token = self.text.peek();
            if token == token::PLUS && kind == Kind::String {
                self.concatenation(depth)?;
            } else if matches!(token, token::GREATER..=token::LESS) && min < Precedence::Relation {
                self.comparison(kind, depth)?;
                kind = Kind::Float;
            } else if let Some((precedence, op, cycles)) =
                binary_operator(token).filter(|operator| min < operator.0)
            {
                require(kind, Kind::Float)?;
                self.text.advance();
                self.charge(cost::OPERATOR + cycles);
                self.emit(Op::Push);
                self.operand(precedence, op, Kind::Float, depth)?;
            } else {
                return Ok(kind);
            }
        }
    }

    /// Parses the right operand of `op`, which must be of `kind`.
    fn operand(&mut self, min: Precedence, op: Op, kind: Kind, depth: u16) -> Result<()> {
        require(self.operators(min, depth + OPERATOR_BYTES)?, kind)?;
        self.emit(op);
        Ok(())
    }

    /// Parses a string `+`. It binds tightest, since the real interpreter applies it at once.
    fn concatenation(&mut self, depth: u16) -> Result<()> {
        self.text.advance();
        self.charge(cost::CONCATENATE);
        self.emit(Op::PushString);
        require(self.term(depth + 2 + CALL)?, Kind::String)?;
        self.emit(Op::Concatenate);
        Ok(())
    }

    fn comparison(&mut self, left: Kind, depth: u16) -> Result<()> {
        let mut relation = Relation(0);
        while let token @ token::GREATER..=token::LESS = self.text.peek() {
            let outcome = 1 << (token - token::GREATER);
            ensure(relation.0 & outcome == 0, Error::Syntax)?;
            relation.0 |= outcome;
            self.text.advance();
            self.charge(cost::RELATION_SIGN);
        }
        let (push, compare, cycles) = match left {
            Kind::String => (
                Op::PushString,
                Op::CompareStrings(relation),
                cost::COMPARE_STRINGS,
            ),
            _ => (Op::Push, Op::Compare(relation), cost::COMPARE),
        };
        self.charge(cost::OPERATOR + cost::RELATION + cycles);
        self.emit(push);
        self.operand(Precedence::Relation, compare, left, depth)
    }

    fn term(&mut self, depth: u16) -> Result<Kind> {
        if self.hooks.terms {
            return self.hooked_term();
        }
        self.plain_term(depth)
    }

    pub(super) fn plain_term(&mut self, depth: u16) -> Result<Kind> {
        while self.text.take(token::PLUS) {
            self.charge(cost::TERM);
        }
        self.charge(cost::TERM);
        match self.text.peek() {
            b'0'..=b'9' | b'.' => {
                let value = number::parse(&mut self.text)?;
                self.emit(Op::Constant(value));
            }
            token::PI => {
                self.text.advance();
                self.charge(cost::LOAD_FLOAT);
                self.emit(Op::Constant(Float::PI));
            }
            b'A'..=b'Z' => return self.variable(depth),
            b'"' => return self.literal().map(|()| Kind::String),
            token::MINUS => self.unary(Precedence::Negation, Op::Negate, depth)?,
            token::NOT => self.unary(Precedence::Not, Op::Not, depth)?,
            token::FN => self.call(depth)?,
            token::LEFT..=token::MID => return self.substring(depth).map(|()| Kind::String),
            token::SGN..=token::CHR => return self.function(depth),
            _ => return self.bracketed(depth),
        }
        Ok(Kind::Float)
    }

    fn unary(&mut self, precedence: Precedence, op: Op, depth: u16) -> Result<()> {
        self.text.advance();
        self.charge(cost::UNARY);
        self.operand(precedence, op, Kind::Float, depth - CALL)
    }

    fn bracketed(&mut self, depth: u16) -> Result<Kind> {
        self.charge(cost::BRACKETS);
        self.text.expect(b'(')?;
        let kind = self.expression(depth)?;
        self.text.expect(b')')?;
        Ok(kind)
    }

    pub(super) fn literal(&mut self) -> Result<()> {
        self.text.jump(1);
        let (address, length) = self.text.string(b"\"");
        let length = length.try_into().map_err(|_| Error::StringTooLong)?;
        self.emit(Op::Literal(Span { address, length }));
        Ok(())
    }

    fn call(&mut self, depth: u16) -> Result<()> {
        let name = self.function_name()?;
        require(self.bracketed(depth + 2 + CALL)?, Kind::Float)?;
        self.charge(cost::CALL_FN);
        let stack = u8::try_from(depth + FN_CALL_BYTES).map_err(|_| Error::OutOfMemory)?;
        self.steps.push(Step::Call { name, stack });
        Ok(())
    }

    fn function(&mut self, depth: u16) -> Result<Kind> {
        let token = self.text.peek();
        self.text.advance();
        self.charge(cost::FUNCTION);
        let argument = self.bracketed(depth + 1 + CALL)?;
        match token {
            token::LEN | token::VAL | token::ASC => require(argument, Kind::String)?,
            token::FRE if argument == Kind::String => self.emit(Op::Release),
            token::FRE | token::POS | token::USR => {}
            _ => require(argument, Kind::Float)?,
        }
        if token == token::USR
            && let Some(kind) = self.take_answer()
        {
            return Ok(kind);
        }
        let after = self.text.at();
        if token == token::PEEK {
            self.charge(cost::PEEK);
        }
        self.emit(match token {
            token::SGN => Op::Sgn,
            token::INT => Op::Int,
            token::ABS => Op::Abs,
            token::USR => Op::System(SystemOp::Usr { argument, after }),
            token::FRE => Op::Fre,
            token::POS => Op::System(SystemOp::Pos),
            token::SQR => Op::Apply(Function::Sqr),
            token::RND => Op::Rnd,
            token::LOG => Op::Apply(Function::Log),
            token::EXP => Op::Apply(Function::Exp),
            token::COS => Op::Apply(Function::Cos),
            token::SIN => Op::Apply(Function::Sin),
            token::TAN => Op::Apply(Function::Tan),
            token::ATN => Op::Apply(Function::Atn),
            token::PEEK => Op::Peek { after },
            token::LEN => Op::Len,
            token::STR => Op::Str,
            token::VAL => Op::Val,
            token::ASC => Op::Asc,
            _ => Op::Chr,
        });
        Ok(if matches!(token, token::STR | token::CHR) {
            Kind::String
        } else {
            Kind::Float
        })
    }

    fn substring(&mut self, depth: u16) -> Result<()> {
        let token = self.text.peek();
        self.text.advance();
        self.charge(cost::FUNCTION + cost::SUBSTRING);
        self.text.expect(b'(')?;
        let kind = self.expression(depth + 1)?;
        self.text.expect(b',')?;
        require(kind, Kind::String)?;
        self.emit(Op::PushString);
        self.byte(depth + 3)?;
        let op = match token {
            token::LEFT => Op::Left,
            token::RIGHT => Op::Right,
            _ if self.text.peek() == b')' => Op::MidToEnd,
            _ => {
                self.emit(Op::PushByte);
                self.text.expect(b',')?;
                self.byte(depth + 3 + CALL)?;
                Op::Mid
            }
        };
        self.close_byte()?;
        self.emit(op);
        Ok(())
    }

    /// Parses the `)` after a byte. A value out of range is reported before a missing bracket.
    pub(super) fn close_byte(&mut self) -> Result<()> {
        self.text
            .expect(b')')
            .inspect_err(|_| self.emit(Op::PushByte))
    }
}
