//! Builds a statement's tree from its words. BASIC's own parser has the last word: a tree is
//! accepted only if, written out again, it means what the words do.

use super::expr::{Expr, Id, Number, Op};
use super::print::words_of;
use super::statement::{Kind, Statement};
use crate::basic::token::*;
use crate::basic::{Precedence, exact};
use crate::listing::crunch::Origin;
use crate::listing::crunch::shorten::{MAX_WORDS, meaning};
use crate::listing::words::Word::{self, Sign, Target};

/// The statement that `words` spell. `IF … GOTO` is two.
pub fn parse(words: &[Word], origin: Origin) -> Vec<Statement> {
    if let [condition @ .., Sign(GOTO), Target(target)] = words
        && condition.first() == Some(&Sign(IF))
    {
        let mut statements = parse(&[condition, &[Sign(THEN)]].concat(), origin);
        statements.push(Statement::goto(*target, origin));
        return statements;
    }
    match checked(words, origin) {
        Some(Statement {
            kind: Kind::Next,
            operands,
            ..
        }) if operands.len() > 1 => {
            let next = |variable| Statement::new(Kind::Next, [variable], origin);
            operands.into_iter().map(next).collect()
        }
        Some(statement) => vec![statement],
        None => vec![Statement::new(Kind::Unknown, [], origin)],
    }
}

fn checked(words: &[Word], origin: Origin) -> Option<Statement> {
    let wanted = meaning(words).filter(|_| words.len() <= MAX_WORDS)?;
    let mut parser = Parser { words };
    let mut statement = Statement::new(parser.kind()?, [], origin);
    parser.arguments(&mut statement)?;
    let written = words_of(&statement);
    let is_same = written == words || meaning(&written) == Some(wanted);
    (parser.words.is_empty() && is_same).then_some(statement)
}

struct Parser<'a> {
    words: &'a [Word],
}

impl<'a> Parser<'a> {
    fn next(&mut self) -> Option<&'a Word> {
        self.words.split_off_first()
    }

    fn take(&mut self, sign: u8) -> bool {
        self.words.first() == Some(&Sign(sign)) && self.next().is_some()
    }

    fn expect(&mut self, sign: u8) -> Option<()> {
        self.take(sign).then_some(())
    }

    fn kind(&mut self) -> Option<Kind> {
        let &Sign(keyword) = self.words.first()? else {
            return Some(Kind::Let);
        };
        self.next();
        Some(match keyword {
            IF => Kind::If,
            GOTO => Kind::Goto,
            GOSUB => Kind::Gosub,
            ON if self.words.contains(&Sign(GOSUB)) => Kind::OnGosub,
            ON => Kind::OnGoto,
            RETURN => Kind::Return,
            END => Kind::End,
            RUN => Kind::Run,
            CLR => Kind::Clr,
            RESTORE => Kind::Restore,
            FOR => Kind::For,
            NEXT => Kind::Next,
            DEF if self.take(FN) => Kind::Def(Id::of(self.next()?.name()?)),
            DIM => Kind::Dim,
            READ => Kind::Read,
            INPUT => Kind::Input,
            GET if self.take(b'#') => Kind::FromFile(GET),
            GET => Kind::Get,
            INPUT_FILE => Kind::FromFile(keyword),
            PRINT => Kind::Print,
            PRINT_FILE | CMD => Kind::ToFile(keyword),
            POKE | WAIT | SYS | OPEN | CLOSE | STOP | NEW => Kind::Command(keyword),
            _ => return None,
        })
    }

    /// Takes the operands and the targets, and passes over the signs between them.
    fn arguments(&mut self, statement: &mut Statement) -> Option<()> {
        if statement.first_item().is_some() {
            if statement.kind != Kind::Print {
                statement.operands.push(self.expression()?);
                self.take(b',');
            }
            return self.items(&mut statement.operands);
        }
        if matches!(statement.kind, Kind::Let | Kind::For | Kind::Def(_)) {
            statement.operands.push(self.term()?);
            self.expect(EQUAL)?;
        }
        while let Some(word) = self.words.first() {
            match *word {
                Sign(b',' | b';' | THEN | TO | STEP | GOTO | GOSUB) => {}
                Target(target) => statement.targets.push(target),
                _ => {
                    statement.operands.push(self.expression()?);
                    continue;
                }
            }
            self.next();
        }
        // RUN with a file's name loads another program.
        (statement.kind != Kind::Run || statement.operands.is_empty()).then_some(())
    }

    fn items(&mut self, items: &mut Vec<Expr>) -> Option<()> {
        let mut ends_line = true;
        while !self.words.is_empty() {
            ends_line = false;
            if self.take(b',') {
                items.push(Expr::Apply(Op::Comma, Vec::new()));
            } else if !self.take(b';') {
                items.push(self.expression()?);
                ends_line = !items.last()?.is_layout();
            }
        }
        items.extend(ends_line.then(|| Expr::Apply(Op::Newline, Vec::new())));
        Some(())
    }

    fn expression(&mut self) -> Option<Expr> {
        self.operators(Precedence::Lowest)
    }

    /// A term, and the operators after it that bind tighter than `min`.
    fn operators(&mut self, min: Precedence) -> Option<Expr> {
        let mut left = self.term()?;
        loop {
            let op = match self.words.first() {
                _ if left.is_layout() => return Some(left),
                Some(&Sign(sign @ PLUS..=OR)) => Op::Binary(sign),
                Some(Sign(GREATER..=LESS)) => Op::Compare(0),
                _ => return Some(left),
            };
            let precedence = op.precedence()?;
            if precedence <= min {
                return Some(left);
            }
            let op = match op {
                Op::Compare(_) => Op::Compare(self.outcomes()),
                _ => self.next().map(|_| op)?,
            };
            left = Expr::Apply(op, vec![left, self.operators(precedence)?]);
        }
    }

    fn outcomes(&mut self) -> u8 {
        let mut outcomes = 0;
        while let Some(&Sign(sign @ GREATER..=LESS)) = self.words.first() {
            outcomes |= 1 << (sign - GREATER);
            self.next();
        }
        outcomes
    }

    fn term(&mut self) -> Option<Expr> {
        let number = |digits: Vec<u8>| {
            let value = exact::parse(&digits)?;
            // An unfinished exponent would take in a sign that a rewrite puts after it.
            let is_finished = matches!(digits.last()?, b'0'..=b'9' | b'.' | &PI);
            is_finished.then_some(Expr::Number(Number { digits, value }))
        };
        Some(match self.next()? {
            Word::Number(digits) => number(digits.clone())?,
            Sign(PI) => number(vec![PI])?,
            Word::Text(text) => Expr::Text(text.clone()),
            Word::Name(name) => match Id::of(name) {
                id if name.is_reserved() => Expr::Apply(Op::Reserved(id), Vec::new()),
                id if self.take(b'(') => Expr::Apply(Op::Element(id), self.list()?),
                id => Expr::Variable(id),
            },
            Sign(PLUS) => self.term()?,
            Sign(MINUS) => self.operators(Precedence::Negation)?.negative(),
            Sign(NOT) => Expr::Apply(Op::Not, vec![self.operators(Precedence::Not)?]),
            Sign(FN) => {
                let id = Id::of(self.next()?.name()?);
                self.expect(b'(')?;
                Expr::Apply(Op::Call(id), self.list()?)
            }
            &Sign(token @ (TAB | SPC)) => Expr::function(token, self.list()?),
            &Sign(token @ SGN..=MID) if self.take(b'(') => Expr::function(token, self.list()?),
            Sign(b'(') => self.list()?.pop()?,
            _ => return None,
        })
    }

    /// Expressions with commas between them, and the closing bracket.
    fn list(&mut self) -> Option<Vec<Expr>> {
        let mut list = vec![self.expression()?];
        while self.take(b',') {
            list.push(self.expression()?);
        }
        self.expect(b')').map(|()| list)
    }
}
