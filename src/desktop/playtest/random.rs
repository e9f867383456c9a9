//! Seeded random players.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::Playtest;
use crate::cartridge::Rect;
use crate::input::{InputEvent, Joystick, Key, Port};

const RANDOM_KEYS: &str = "abcdefghijklmnopqrstuvwxyz0123456789";

impl Playtest {
    /// Plays seeded random input, menus and mouse included, and calls `check` after each frame.
    /// It draws about one frame in fifty, and never goes back to BASIC.
    pub fn play_randomly(&mut self, seed: u64, frames: u64, mut check: impl FnMut(&mut Self)) {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        for _ in 0..frames {
            for event in random_events(&mut random) {
                self.console.send(event);
            }
            self.run_frame();
            if random.random_ratio(1, 50) {
                self.console.redraw();
            }
            check(self);
        }
    }

    /// Plays game after game with random moves, and calls `check` after each frame. It leaves
    /// every menu, never pauses, and draws nothing. A BASIC cartridge just runs.
    pub fn keep_playing(&mut self, seed: u64, frames: u64, mut check: impl FnMut(&mut Self)) {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        for _ in 0..frames {
            if !self.console.shows_basic() {
                for event in playing_events(self.scene(), &mut random) {
                    self.console.send(event);
                }
            }
            self.run_frame();
            check(self);
        }
    }

    /// Runs a frame undrawn, stays in the cartridge, and takes snapshots as often as the window.
    fn run_frame(&mut self) {
        if self.console.shows_basic() {
            self.console.run_slice(1, false);
        } else {
            self.console.before_frames(1);
            // A rerun would leave where the player asked to, so none may pass this frame.
            if self.console.run_cartridge_frame() {
                self.console.forget_snapshots();
            }
        }
        self.console.after_frames(true);
    }
}

fn playing_events(scene: &str, random: &mut Xoshiro256PlusPlus) -> Vec<InputEvent> {
    match (scene, random.random_range(0..100)) {
        ("play", 0..10) => vec![random_joystick(random)],
        ("play", 10..30) => {
            let Rect { width, height, .. } = Rect::SCREEN;
            let [x, y] = [width, height].map(|size| random.random_range(0..size));
            vec![InputEvent::Click(x, y)]
        }
        ("play", _) => Vec::new(),
        (_, 0..20) => {
            let release = InputEvent::Joystick(Port::Two, Joystick::default());
            [vec![release], tap(Key::Return)].concat()
        }
        (_, 20..25) => tap(Key::Down),
        _ => Vec::new(),
    }
}

fn random_events(random: &mut Xoshiro256PlusPlus) -> Vec<InputEvent> {
    let (x, y) = (random.random_range(-32..352), random.random_range(-35..237));
    match random.random_range(0..1000) {
        0..60 => vec![random_joystick(random)],
        60..120 => {
            let keys = [Key::Up, Key::Down, Key::Left, Key::Right, Key::Return];
            tap(keys[random.random_range(0..keys.len())])
        }
        120..170 => vec![InputEvent::Click(x, y)],
        170..175 => vec![InputEvent::RightClick(x, y)],
        175..200 => vec![InputEvent::Pointer(Some((x, y)))],
        200..210 => {
            let letter = RANDOM_KEYS.as_bytes()[random.random_range(0..RANDOM_KEYS.len())].into();
            let typed = InputEvent::Character(letter);
            [tap(Key::Character(letter)), vec![typed]].concat()
        }
        210 => tap(Key::Escape),
        211..221 => vec![InputEvent::HoldButton(random.random())],
        _ => Vec::new(),
    }
}

fn random_joystick(random: &mut Xoshiro256PlusPlus) -> InputEvent {
    let switches = [(); 5].map(|()| random.random_ratio(1, 4));
    InputEvent::Joystick(Port::Two, Joystick::from_switches(switches))
}

fn tap(key: Key) -> Vec<InputEvent> {
    vec![InputEvent::GameKeyDown(key), InputEvent::GameKeyUp(key)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rewind_keeps_a_random_player_in_the_cartridge() {
        for seed in 0..20 {
            let mut game = Playtest::of("walls").start();
            // The menu's last row is Back to BASIC.
            game.keys("{return}{up}{wait 5}").keep_history();
            game.keep_playing(seed, 20, |_| {});
            assert_ne!(game.rewind(1).scene(), "basic", "seed {seed}");
        }
    }
}
