//! Expressions as trees, and what each place in one does with its value.

use std::hash::{Hash, Hasher};

use crate::basic::token::{
    AND, CHR, DIVIDE, FRE, LEFT, MID, MINUS, OR, PEEK, PLUS, POS, RIGHT, RND, SPC, STR, TAB, TIMES,
    USR,
};
use crate::basic::{Precedence, exact};
use crate::listing::crunch::shorten::other_spellings;
use crate::listing::words::{Family, Name, Role};

/// The outcomes that a comparison accepts, as bits.
pub const GREATER: u8 = 1;
pub const EQUAL: u8 = 2;
pub const LESS: u8 = 4;
pub const UNEQUAL: u8 = GREATER | LESS;
pub const ANY_OUTCOME: u8 = GREATER | EQUAL | LESS;

/// The most strings that the body of a function is taken to hold at once.
pub const STRINGS_IN_FUNCTION: usize = 2;

/// A name as the machine knows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id {
    pub family: Family,
    /// The second is zero in a name of one letter.
    pub letters: [u8; 2],
}

impl Id {
    pub fn of(name: &Name) -> Self {
        let letters = [0, 1].map(|index| name.letters.get(index).copied().unwrap_or(0));
        let family = name.family;
        Self { family, letters }
    }

    pub fn name(self) -> Name {
        let letters = self.letters.into_iter().filter(|&it| it != 0).collect();
        let family = self.family;
        Name { family, letters }
    }

    pub fn is_string(self) -> bool {
        self.family.suffix == Some(b'$')
    }

    pub fn is_float(self) -> bool {
        self.family.suffix.is_none()
    }

    pub fn is_array(self) -> bool {
        self.family.role == Role::Array
    }
}

/// A number as it is written, which is never negative.
#[derive(Clone, Debug)]
pub struct Number {
    pub digits: Vec<u8>,
    /// What the machine makes of the digits.
    pub value: f64,
}

impl PartialEq for Number {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

impl Eq for Number {}

impl Hash for Number {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.value.to_bits().hash(state);
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Expr {
    Number(Number),
    Text(Vec<u8>),
    Variable(Id),
    /// The operands are in the order in which the machine evaluates them.
    Apply(Op, Vec<Expr>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    /// An arithmetic or logical operator, by its token.
    Binary(u8),
    Compare(u8),
    Negate,
    Not,
    /// By its token. TAB and SPC count as functions.
    Function(u8),
    Element(Id),
    /// FN.
    Call(Id),
    /// TI, TI$ or ST.
    Reserved(Id),
    /// The comma of a PRINT.
    Comma,
    /// The last item of a PRINT that ends its line.
    Newline,
}

impl Op {
    pub fn precedence(self) -> Option<Precedence> {
        Some(match self {
            Self::Binary(OR) => Precedence::Or,
            Self::Binary(AND) => Precedence::And,
            Self::Binary(PLUS | MINUS) => Precedence::Sum,
            Self::Binary(TIMES | DIVIDE) => Precedence::Product,
            Self::Binary(_) => Precedence::Power,
            Self::Compare(_) => Precedence::Relation,
            Self::Negate => Precedence::Negation,
            Self::Not => Precedence::Not,
            _ => return None,
        })
    }

    /// Whether it depends only on its operands and on variables, and changes nothing.
    pub fn is_pure(self) -> bool {
        !matches!(
            self,
            Self::Function(RND | PEEK | POS | FRE | USR | TAB | SPC)
                | Self::Call(_)
                | Self::Reserved(_)
                | Self::Comma
                | Self::Newline
        )
    }
}

/// How much of a value counts where it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Usage {
    /// All of it, with the rounding byte.
    Exact,
    /// It is rounded first, as for a variable.
    Stored,
    /// Its floor, which must not be negative: an address, a byte or a subscript.
    Floor,
    /// Whether it is zero.
    Condition,
}

/// Where an expression stands: its usage, and the operators next to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Context {
    pub usage: Usage,
    before: Precedence,
    after: Precedence,
}

impl Context {
    pub const EXACT: Self = Self::alone(Usage::Exact);

    pub const fn alone(usage: Usage) -> Self {
        let (before, after) = (Precedence::Lowest, Precedence::Lowest);
        Self {
            usage,
            before,
            after,
        }
    }

    pub fn needs_brackets(self, op: Op) -> bool {
        let is_prefix = matches!(op, Op::Negate | Op::Not);
        op.precedence()
            .is_some_and(|own| own < self.after || !is_prefix && own <= self.before)
    }

    /// The context of an operand of `op`, which stands in this one.
    pub fn of_operand(self, op: Op, index: usize) -> Self {
        let usage = match (op, index) {
            (Op::Binary(_) | Op::Compare(_) | Op::Call(_), 0) | (Op::Binary(DIVIDE), _) => {
                Usage::Stored
            }
            (Op::Element(_) | Op::Function(PEEK | CHR | TAB | SPC), _)
            | (Op::Function(LEFT | RIGHT | MID), 1..) => Usage::Floor,
            _ => Usage::Exact,
        };
        let Some(own) = op.precedence() else {
            return Self::alone(usage);
        };
        let outer = if self.needs_brackets(op) {
            Self::EXACT
        } else {
            self
        };
        let (before, after) = match (op, index) {
            (Op::Binary(_) | Op::Compare(_), 0) => (outer.before, own),
            _ => (own, outer.after),
        };
        Self {
            usage,
            before,
            after,
        }
    }
}

impl Expr {
    /// The shortest spelling that gives exactly `value`.
    pub fn number(value: f64) -> Option<Self> {
        Self::number_like(value, Some)
    }

    /// The shortest spelling that gives the same as `value` once both have gone through `seen`.
    pub fn number_like(value: f64, seen: impl Fn(f64) -> Option<f64>) -> Option<Self> {
        if value < 0.0 {
            return Self::number_like(-value, seen).map(Self::negative);
        }
        if value.fract() == 0.0 && value < 1e9 {
            return Some(Self::whole(value as i64));
        }
        let wanted = seen(value)?;
        (0..9).find_map(|decimals| {
            let padded = format!("{}{value:.decimals$e}", "0".repeat(9)).to_uppercase();
            let digits = other_spellings(padded.as_bytes()).into_iter().next()?;
            let value = exact::parse(&digits).filter(|&it| seen(it) == Some(wanted))?;
            Some(Self::Number(Number { digits, value }))
        })
    }

    /// A whole number that is less than 2^32 in size, all of which the machine reads exactly.
    pub fn whole(value: i64) -> Self {
        if value < 0 {
            return Self::whole(-value).negative();
        }
        let plain = value.to_string();
        let start = plain.trim_end_matches('0');
        let digits = match plain.len() - start.len() {
            _ if value == 0 => ".".into(),
            zeros @ 3.. => format!("{start}E{zeros}"),
            _ => plain,
        };
        let (digits, value) = (digits.into_bytes(), value as f64);
        Self::Number(Number { digits, value })
    }

    pub fn binary(operator: u8, left: Self, right: Self) -> Self {
        Self::Apply(Op::Binary(operator), vec![left, right])
    }

    pub fn compare(outcomes: u8, left: Self, right: Self) -> Self {
        Self::Apply(Op::Compare(outcomes), vec![left, right])
    }

    pub fn function(token: u8, arguments: impl Into<Vec<Self>>) -> Self {
        Self::Apply(Op::Function(token), arguments.into())
    }

    pub fn negative(self) -> Self {
        Self::Apply(Op::Negate, vec![self])
    }

    /// This plus a whole number, which may be negative or zero.
    pub fn offset(self, by: i64) -> Self {
        match by {
            0 => self,
            1.. => Self::binary(PLUS, self, Self::whole(by)),
            _ => Self::binary(MINUS, self, Self::whole(-by)),
        }
    }

    /// The operator and the operands, for matching.
    pub fn parts(&self) -> Option<(Op, &[Self])> {
        match self {
            Self::Apply(op, operands) => Some((*op, operands)),
            _ => None,
        }
    }

    pub fn op(&self) -> Option<Op> {
        self.parts().map(|(op, _)| op)
    }

    pub fn operands(&self) -> &[Self] {
        self.parts().map_or(&[], |(_, operands)| operands)
    }

    /// The value of a written number, with or without a minus sign.
    pub fn literal(&self) -> Option<f64> {
        match (self, self.parts()) {
            (Self::Number(number), _) => Some(number.value),
            (_, Some((Op::Negate, [Self::Number(number)]))) => Some(-number.value),
            _ => None,
        }
    }

    /// The name at its root.
    pub fn id(&self) -> Option<Id> {
        match *self {
            Self::Variable(id) | Self::Apply(Op::Element(id) | Op::Call(id), _) => Some(id),
            _ => None,
        }
    }

    pub fn is_string(&self) -> bool {
        match self {
            Self::Text(_) | Self::Apply(Op::Function(STR | CHR | LEFT | RIGHT | MID), _) => true,
            Self::Variable(id) | Self::Apply(Op::Element(id) | Op::Reserved(id), _) => {
                id.is_string()
            }
            Self::Apply(Op::Binary(PLUS), operands) => operands[1].is_string(),
            _ => false,
        }
    }

    /// Whether it is an item of PRINT that has no value.
    pub fn is_layout(&self) -> bool {
        matches!(
            self.op(),
            Some(Op::Comma | Op::Newline | Op::Function(TAB | SPC))
        )
    }

    pub fn is_pure(&self) -> bool {
        !self.any(&|expr| expr.op().is_some_and(|op| !op.is_pure()))
    }

    /// Whether `test` holds for it or for any part of it.
    pub fn any(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self) || self.operands().iter().any(|operand| operand.any(test))
    }

    pub fn calls_function(&self) -> bool {
        self.any(&|expr| matches!(expr.op(), Some(Op::Call(_))))
    }

    /// Whether it has the name, or calls a function that may.
    pub fn may_read(&self, id: Id) -> bool {
        self.any(&|expr| expr.id() == Some(id) || matches!(expr.op(), Some(Op::Call(_))))
    }

    /// Visits it and then its parts.
    pub fn visit<'a>(&'a self, context: Context, visitor: &mut impl FnMut(&'a Self, Context)) {
        visitor(self, context);
        if let Self::Apply(op, operands) = self {
            for (index, operand) in operands.iter().enumerate() {
                operand.visit(context.of_operand(*op, index), visitor);
            }
        }
    }

    /// Offers its parts, and then itself, for replacement. Returns whether any was replaced.
    pub fn replace(
        &mut self,
        context: Context,
        rule: &mut impl FnMut(&Self, Context) -> Option<Self>,
    ) -> bool {
        let mut is_changed = false;
        if let Self::Apply(op, operands) = self {
            for (index, operand) in operands.iter_mut().enumerate() {
                is_changed |= operand.replace(context.of_operand(*op, index), rule);
            }
        }
        rule(self, context).map(|new| *self = new).is_some() || is_changed
    }

    /// The most strings that its evaluation may have to hold at once.
    pub fn held_strings(&self) -> usize {
        let mut held = 0;
        let needs = self.operands().iter().map(|operand| {
            let need = held + operand.held_strings();
            held += usize::from(operand.is_string());
            need
        });
        let own = match self.op() {
            Some(Op::Call(_)) => STRINGS_IN_FUNCTION,
            _ => usize::from(self.is_string()),
        };
        needs.fold(own, usize::max)
    }

    /// About how many bytes of the machine's stack its evaluation takes, FN bodies aside.
    pub fn stack_bytes(&self) -> usize {
        let Some((op, operands)) = self.parts() else {
            return 0;
        };
        let need = |(index, operand): (usize, &Self)| {
            let context = Context::EXACT.of_operand(op, index);
            let has_brackets = operand.op().is_some_and(|op| context.needs_brackets(op));
            let own = match (op, index) {
                (Op::Binary(_) | Op::Compare(_), 0) => 0,
                (Op::Function(_), 0) => 8,
                _ => 14,
            };
            own + 5 * usize::from(has_brackets) + operand.stack_bytes()
        };
        operands.iter().enumerate().map(need).max().unwrap_or(0)
    }
}
