//! Parses names, subscripts, variable reads and assignments.

use super::expression::{CALL, require};
use super::{Parser, Step};
use crate::basic::error::{Error, Result, ensure};
use crate::basic::memory::variables::{Kind, Name};
use crate::basic::op::{Access, Op, SystemOp};
use crate::basic::{cost, token};

/// The left side of an assignment.
#[derive(Clone, Copy)]
pub enum Lvalue {
    Scalar(Name),
    Element(Kind),
    Time,
}

impl Lvalue {
    pub fn kind(self) -> Kind {
        match self {
            Self::Scalar(name) => name.kind(),
            Self::Element(kind) => kind,
            Self::Time => Kind::String,
        }
    }
}

impl Parser<'_> {
    fn name(&mut self) -> Result<Name> {
        let first = self.text.peek();
        ensure(first.is_ascii_uppercase(), Error::Syntax)?;
        self.charge(cost::NAME);
        let mut second = 0;
        loop {
            self.text.advance();
            let character @ (b'A'..=b'Z' | b'0'..=b'9') = self.text.peek() else {
                break;
            };
            self.charge(cost::NAME_CHARACTER);
            if second == 0 {
                second = character;
            }
        }
        let kind = match self.text.peek() {
            b'$' => Kind::String,
            b'%' => Kind::Integer,
            _ => return Ok(Name::new(first, second, Kind::Float)),
        };
        self.text.advance();
        self.charge(cost::NAME_SUFFIX);
        Ok(Name::new(first, second, kind))
    }

    /// Parses the name of a loop variable, function or parameter, which may not be an integer.
    pub(super) fn non_integer_name(&mut self) -> Result<Name> {
        Some(self.name()?)
            .filter(|name| name.kind() != Kind::Integer)
            .ok_or(Error::Syntax)
    }

    pub(super) fn function_name(&mut self) -> Result<Name> {
        self.text.expect(token::FN)?;
        let name = self.non_integer_name()?;
        require(name.kind(), Kind::Float)?;
        Ok(Name::new(name.0[0], name.0[1], Kind::Function))
    }

    /// Leaves the last subscript in the accumulator, and returns their number.
    fn subscripts(&mut self, depth: u16) -> Result<u8> {
        /// The search's flags, the name, the count so far, and two calls.
        const ELEMENT_BYTES: u16 = 5 + 2 * CALL;
        let mut count = 0;
        loop {
            self.text.advance();
            self.charge(cost::SUBSCRIPT);
            require(
                self.expression(depth + ELEMENT_BYTES + 2 * u16::from(count))?,
                Kind::Float,
            )?;
            count += 1;
            if self.text.peek() != b',' {
                return self.text.expect(b')').map(|()| count);
            }
            self.emit(Op::PushSubscript);
        }
    }

    fn element(&mut self, name: Name, access: Access, depth: u16) -> Result<()> {
        let subscripts = self.subscripts(depth)?;
        self.charge(cost::ELEMENT);
        self.emit(Op::FindElement {
            name,
            subscripts,
            access,
        });
        Ok(())
    }

    /// Parses a read of a variable or an array element.
    pub(super) fn variable(&mut self, depth: u16) -> Result<Kind> {
        let at = self.text.at();
        let name = self.name()?;
        let (access, kind, cycles) = match name.kind() {
            Kind::String => (Access::LoadString, Kind::String, 0),
            Kind::Integer => (Access::LoadInteger, Kind::Float, 0),
            _ => (Access::LoadFloat, Kind::Float, cost::LOAD_FLOAT),
        };
        self.charge(cost::LOAD_VARIABLE + cycles);
        match name {
            _ if self.text.peek() == b'(' => self.element(name, access, depth)?,
            Name::TIME => self.system(SystemOp::Time),
            Name::TIME_TEXT => self.system(SystemOp::TimeText),
            Name::STATUS => self.system(SystemOp::Status),
            _ => self.steps.push(Step::Load { name, at }),
        }
        Ok(kind)
    }

    pub(super) fn scalar_lvalue(&mut self, name: Name) -> Result<Lvalue> {
        match name {
            Name::TIME | Name::STATUS => Err(Error::Syntax),
            Name::TIME_TEXT => Ok(Lvalue::Time),
            _ => {
                self.steps.push(Step::Declare(name));
                Ok(Lvalue::Scalar(name))
            }
        }
    }

    pub(super) fn lvalue(&mut self, depth: u16) -> Result<Lvalue> {
        let name = self.name()?;
        if self.text.peek() != b'(' {
            return self.scalar_lvalue(name);
        }
        self.element_lvalue(name, depth)
    }

    pub(super) fn element_lvalue(&mut self, name: Name, depth: u16) -> Result<Lvalue> {
        self.element(name, Access::Address, depth)?;
        Ok(Lvalue::Element(name.kind()))
    }

    /// Hands a variable to the machine code that asked for it.
    pub(super) fn found(&mut self, lvalue: Lvalue) {
        self.system(match lvalue {
            Lvalue::Time => SystemOp::FoundTime {
                after: self.text.at(),
            },
            _ => SystemOp::Found {
                kind: lvalue.kind(),
                after: self.text.at(),
            },
        });
    }

    pub(super) fn store(&mut self, lvalue: Lvalue) {
        self.charge(match lvalue.kind() {
            Kind::String => cost::STORE_STRING,
            Kind::Integer => cost::STORE_INTEGER,
            _ => cost::STORE_FLOAT,
        });
        self.steps.push(match lvalue {
            Lvalue::Scalar(name) => Step::Store(name),
            Lvalue::Element(Kind::String) => Step::Do(Op::StoreStringElement),
            Lvalue::Element(Kind::Integer) => Step::Do(Op::StoreIntegerElement),
            Lvalue::Element(_) => Step::Do(Op::StoreFloatElement),
            Lvalue::Time => Step::Do(Op::System(SystemOp::SetTime)),
        });
    }

    /// Parses the equals sign and the value, and stores it.
    pub(super) fn assign(&mut self, lvalue: Lvalue, depth: u16) -> Result<()> {
        self.charge(cost::LET);
        self.text.expect(token::EQUAL)?;
        require(self.expression(depth + 2)?, lvalue.kind())?;
        self.store(lvalue);
        Ok(())
    }

    pub(super) fn dim(&mut self) -> Result<()> {
        loop {
            let name = self.name()?;
            if self.text.peek() == b'(' {
                let subscripts = self.subscripts(CALL)?;
                self.emit(Op::PushSubscript);
                self.emit(Op::Dim { name, subscripts });
            } else {
                self.scalar_lvalue(name)?;
            }
            if self.text.at_end() {
                return Ok(());
            }
            self.text.expect(b',')?;
            self.start_part();
        }
    }
}
