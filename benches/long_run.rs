//! Plays each game, and runs a busy BASIC program, for an emulated day, and fails if memory grows:
//! `cargo bench --bench long_run -- [HOURS] [NAME...] [--sound] [--rewind]`. It needs Linux for `/proc`.
//!
//! Tunes and effects are stepped in every frame. Their samples take far longer than all the rest,
//! so they are worked out for one minute in each hour, or with `--sound` all the time.
//! With `--rewind` a history is kept and used, and it fails if that ever takes more than 64 MB.

use std::env;
use std::fs;
use std::io::{self, Write};
use std::process::{Command, ExitCode};
use std::time::Instant;

use matchbox64::Playtest;

const NAMES: [&str; 5] = ["walls", "clone", "torpedo", "digger", "basic"];
const BUSY_PROGRAM: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/busy");
const DAY: u64 = 24;
const MINUTE: u64 = 60 * 50;
/// A prime, so that the drawn frames keep step with no animation.
const DRAWN_EVERY: u64 = 251;
/// In one minute of so many the player presses anything, pauses and changes the settings.
const WILD_EVERY: u64 = 10;
/// After the first hour: a leak of one byte a frame comes to twice this in a day.
const MOST_GROWTH_KB: u64 = 2048;
const MOST_HISTORY_KB: u64 = 64_000_000 / 1024;
/// After so many frames of unbroken play, it goes back by half of them.
const REWIND_EVERY: u64 = 200;

fn main() -> ExitCode {
    let arguments = Vec::from_iter(env::args().skip(1));
    let has = |word: &str| arguments.iter().any(|it| it == word);
    let hours = arguments.iter().find_map(|it| it.parse().ok());
    let chosen = Vec::from_iter(NAMES.into_iter().filter(|name| has(name)));
    let is_flat = match chosen[..] {
        [name] => run(name, hours.unwrap_or(DAY), has("--sound"), has("--rewind")),
        [] => run_each(&NAMES, &arguments),
        _ => run_each(&chosen, &arguments),
    };
    if is_flat {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    }
}

/// Each has a process of its own, so that it cannot grow into what another has freed.
fn run_each(names: &[&str], arguments: &[String]) -> bool {
    let options = arguments.iter().filter(|it| !NAMES.contains(&it.as_str()));
    let fails = |name: &&&str| {
        let mut command = Command::new(env::current_exe().unwrap());
        !command
            .arg(name)
            .args(options.clone())
            .status()
            .unwrap()
            .success()
    };
    names.iter().filter(fails).count() == 0
}

/// Says whether memory stayed flat.
fn run(name: &str, hours: u64, always_listens: bool, rewinds: bool) -> bool {
    let (began, is_basic) = (Instant::now(), name == "basic");
    let mut game = Playtest::of(if is_basic { BUSY_PROGRAM } else { name }).start();
    let (mut in_play, mut results, mut last_scene) = (0, 0, game.scene());
    let (first_size, mut unbroken) = (status_kb("VmRSS:"), 0);
    if rewinds {
        game.keep_history();
    }
    let mut check = |game: &mut Playtest| {
        let scene = game.scene();
        assert_eq!(scene == "basic", is_basic, "the game has been left");
        unbroken = (unbroken + 1) * u64::from(matches!(scene, "play" | "basic"));
        if rewinds && unbroken == REWIND_EVERY {
            game.rewind(std::mem::take(&mut unbroken) / 2);
        }
        in_play += u64::from(matches!(scene, "play" | "basic"));
        results += u64::from(last_scene == "play" && scene == "result");
        last_scene = scene;
        assert!(game.samples().iter().all(|sample| sample.abs() <= 1.0));
        if game.frames().is_multiple_of(DRAWN_EVERY) {
            game.draw();
        }
    };
    let mut sizes = Vec::new();
    print!("{name:8} resident kB after each hour:");
    game.listen();
    for minute in 1..=hours * 60 {
        if minute.is_multiple_of(WILD_EVERY) && !is_basic {
            game.play_randomly(minute, MINUTE, &mut check);
        } else {
            game.keep_playing(minute, MINUTE, &mut check);
        }
        match minute % 60 {
            _ if always_listens => {}
            0 => _ = game.listen(),
            1 => _ = game.stop_listening(),
            _ => {}
        }
        if minute.is_multiple_of(60) {
            assert!(!is_basic || game.is_busy(), "the program has stopped");
            sizes.push(status_kb("VmRSS:"));
            print!(" {}", sizes[sizes.len() - 1]);
            io::stdout().flush().unwrap();
        }
    }
    let growth = sizes.iter().max().map_or(0, |most| most - sizes[0]);
    let (frames, seconds) = (game.frames(), began.elapsed().as_secs());
    let share = 100 * in_play / (hours * 60 * MINUTE).max(1);
    println!("\n{name:8} grew by {growth} kB in {frames} frames, which took {seconds} s");
    println!("{name:8} was in play for {share}% of them, and finished {results} games");
    if rewinds {
        let most = status_kb("VmHWM:") - first_size;
        println!("{name:8} took at most {most} kB more than at its start, history included");
        return most <= MOST_HISTORY_KB;
    }
    growth <= MOST_GROWTH_KB
}

fn status_kb(field: &str) -> u64 {
    let status = fs::read_to_string("/proc/self/status").expect("this system has /proc");
    let size = status.lines().find_map(|line| line.strip_prefix(field));
    let size = size.and_then(|size| size.trim_end_matches("kB").trim().parse().ok());
    size.expect("the status gives the resident size")
}
