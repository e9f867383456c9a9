//! All that has reached a console from outside, in order: what is needed to run the same frames again.

use std::collections::VecDeque;
use std::rc::Rc;

use crate::cartridge::Saved;
use crate::input::InputEvent;
use crate::kernal::{DriveError, ProgramFile};

/// Something that the user does between two frames.
#[derive(Clone, Debug)]
pub enum Step {
    Input(InputEvent),
    /// Every key and joystick is let go.
    Release,
    /// Pasted lines join the program.
    EnterLines(Rc<ProgramFile>),
    /// Pasted lines replace the program.
    ReplaceLines(Rc<ProgramFile>),
}

/// What the drive or the stored settings have said during a frame.
#[derive(Clone, Debug)]
pub enum Answer {
    /// To LOAD.
    Program(Option<Rc<ProgramFile>>),
    /// To a call that succeeds with no result. Those on this channel start afresh.
    Done(u8),
    Failed(Rc<DriveError>),
    /// To a read on a channel: the byte, and whether it is the last.
    Byte(u8, Option<(u8, bool)>),
    /// To a write.
    Accepted(bool),
    /// A cartridge's settings and results, as it started.
    Stored(Rc<Saved>),
}

/// A place in a journal, as the numbers of steps and answers before it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Position {
    steps: usize,
    answers: usize,
}

impl Position {
    pub fn earlier(self, other: Self) -> Self {
        Self {
            steps: self.steps.min(other.steps),
            answers: self.answers.min(other.answers),
        }
    }
}

/// The steps with their frames, and the answers. It is either being written or being played.
#[derive(Clone, Debug, Default)]
pub struct Journal {
    steps: VecDeque<(u64, Step)>,
    answers: VecDeque<Answer>,
    /// Where the part that is kept begins.
    first: Position,
    next: Position,
    bytes: usize,
    pub is_playing: bool,
}

fn file_bytes(file: &ProgramFile) -> usize {
    /// A listing holds its text, its tokens and a map between them.
    const LISTING_FACTOR: usize = 16;
    let texts = file.help.iter().chain(&file.warnings);
    let factor = if file.listing.is_some() {
        LISTING_FACTOR
    } else {
        1
    };
    let text_bytes = texts.map(|it| size_of::<String>() + it.len());
    size_of::<ProgramFile>() + factor * file.prg.len() + text_bytes.sum::<usize>()
}

impl Step {
    fn bytes(&self) -> usize {
        size_of::<(u64, Self)>()
            + match self {
                Self::Input(InputEvent::Type(codes)) => codes.len(),
                Self::EnterLines(file) | Self::ReplaceLines(file) => file_bytes(file),
                _ => 0,
            }
    }
}

impl Answer {
    fn bytes(&self) -> usize {
        /// Enough for a message, or for a few tables of results.
        const SMALL_BYTES: usize = 256;
        size_of::<Self>()
            + match self {
                Self::Program(Some(file)) => file_bytes(file),
                Self::Failed(_) => SMALL_BYTES,
                Self::Stored(_) => 16 * SMALL_BYTES,
                _ => 0,
            }
    }
}

impl Journal {
    pub fn position(&self) -> Position {
        self.next
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn steps(&self) -> impl ExactSizeIterator<Item = &(u64, Step)> {
        self.steps.iter()
    }

    pub fn answers(&self) -> impl ExactSizeIterator<Item = &Answer> {
        self.answers.iter()
    }

    /// The answers from `position` on.
    pub fn answers_from(&self, position: Position) -> impl Iterator<Item = &Answer> {
        self.answers.range(position.answers - self.first.answers..)
    }

    pub fn add_step(&mut self, frame: u64, step: Step) {
        self.bytes += step.bytes();
        self.steps.push_back((frame, step));
        self.next.steps += 1;
    }

    pub fn add_answer(&mut self, answer: Answer) {
        self.bytes += answer.bytes();
        self.answers.push_back(answer);
        self.next.answers += 1;
    }

    /// The frame of the next step to play.
    pub fn next_step_frame(&self) -> Option<u64> {
        Some(self.steps.get(self.next.steps - self.first.steps)?.0)
    }

    /// Plays the next step, if it is due at `frame`.
    pub fn play_step(&mut self, frame: u64) -> Option<Step> {
        let (due, step) = self.steps.get(self.next.steps - self.first.steps)?;
        let step = (*due <= frame).then(|| step.clone())?;
        self.next.steps += 1;
        Some(step)
    }

    pub fn play_answer(&mut self) -> Option<Answer> {
        let answer = self.answers.get(self.next.answers - self.first.answers)?;
        self.next.answers += 1;
        Some(answer.clone())
    }

    /// A journal that plays a part of this one, with its frames counted from `first_frame`.
    pub fn part(&self, from: Position, to: Position, first_frame: u64) -> Self {
        let mut part = Self {
            first: from,
            next: from,
            ..Self::default()
        };
        let Position { steps, answers } = self.first;
        for (frame, step) in self.steps.range(from.steps - steps..to.steps - steps) {
            part.add_step(frame - first_frame, step.clone());
        }
        for answer in (self.answers).range(from.answers - answers..to.answers - answers) {
            part.add_answer(answer.clone());
        }
        part.play_from_start();
        part
    }

    pub fn play_from_start(&mut self) {
        (self.next, self.is_playing) = (self.first, true);
    }

    /// Goes back to `position`. One that is being written forgets what came after.
    pub fn seek(&mut self, position: Position) {
        self.next = position;
        if !self.is_playing {
            let steps = self.steps.drain(position.steps - self.first.steps..);
            self.bytes -= steps.map(|(_, step)| step.bytes()).sum::<usize>();
            let answers = self.answers.drain(position.answers - self.first.answers..);
            self.bytes -= answers.map(|answer| answer.bytes()).sum::<usize>();
        }
    }

    pub fn forget_before(&mut self, position: Position) {
        let steps = self.steps.drain(..position.steps - self.first.steps);
        self.bytes -= steps.map(|(_, step)| step.bytes()).sum::<usize>();
        let answers = self.answers.drain(..position.answers - self.first.answers);
        self.bytes -= answers.map(|answer| answer.bytes()).sum::<usize>();
        self.first = position;
        free_spare_room(&mut self.steps);
        free_spare_room(&mut self.answers);
    }
}

/// Shrinks a queue that is mostly empty. It goes round all its room, which keeps all of it in memory.
fn free_spare_room<T>(queue: &mut VecDeque<T>) {
    if queue.capacity() > 4 * queue.len() {
        queue.shrink_to(2 * queue.len());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_forgotten_gives_its_memory_back() {
        let mut journal = Journal::default();
        for frame in 0..10_000 {
            journal.add_step(frame, Step::Release);
            journal.add_answer(Answer::Accepted(true));
        }
        let position = journal.position();
        journal.add_step(10_000, Step::Release);
        journal.forget_before(position);
        assert!(journal.steps.capacity() < 100 && journal.answers.capacity() < 100);
        assert_eq!(Vec::from_iter(journal.steps().map(|it| it.0)), [10_000]);
    }
}
