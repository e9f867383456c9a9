//! Runs that are cut short, by a signal, a closed pipe or a full disk, and what they leave.
#![cfg(unix)]

pub mod support;

use std::io::{Cursor, Read};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;

use signal_hook::consts::{SIGHUP, SIGINT, SIGKILL, SIGTERM};
use support::Sandbox;

const OUTPUTS: [&str; 4] = ["a.gif", "a.wav", "a.png", "a.json"];
const RECORD_ALL: &str =
    "run a.bas --headless --gif a.gif --wav a.wav --screenshot a.png --report a.json";

/// A program that runs for two seconds, prints and goes on with `rest`, beside old recordings.
fn with_old_outputs(rest: &str) -> Sandbox {
    let listing = format!("1 for i=1 to 2000:next:print \"go\"\n2 {rest}");
    let sandbox = Sandbox::with(&[("a.bas", &listing)]);
    OUTPUTS.iter().for_each(|name| sandbox.write(name, "old"));
    sandbox
}

fn spawn(mut command: Command) -> Child {
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped());
    piped.stderr(Stdio::piped()).spawn().unwrap()
}

/// Sends a signal once the program has printed. Gives the signal that ended it, and its messages.
fn interrupt(command: Command, signal: i32) -> (Option<i32>, String) {
    let mut run = spawn(command);
    // Waiting would close it, which also ends a run.
    let _input = run.stdin.take();
    run.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    let kill = format!("kill -{signal} {}", run.id());
    assert!(
        Command::new("sh")
            .args(["-c", &kill])
            .status()
            .unwrap()
            .success()
    );
    let _unread = run.stdout.take();
    let output = run.wait_with_output().unwrap();
    (
        output.status.signal(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

#[track_caller]
fn assert_old_outputs_are_whole(sandbox: &Sandbox) {
    for name in OUTPUTS {
        assert_eq!(sandbox.read(name).unwrap(), b"old", "{name}");
    }
}

#[test]
fn a_signal_ends_a_run_quietly_with_every_recording_finished() {
    for (rest, signal) in [("goto 2", SIGINT), ("input a", SIGINT), ("goto 2", SIGTERM)] {
        let sandbox = with_old_outputs(rest);
        let ending = interrupt(sandbox.command(RECORD_ALL), signal);
        assert_eq!(ending, (Some(signal), String::new()), "{rest}");

        let [gif, wav, png, report] = OUTPUTS.map(|name| sandbox.read(name).unwrap());
        let report: support::Report = serde_json::from_slice(&report).unwrap();
        assert_eq!(report.text[1].trim(), "GO");
        let frames = gif::Decoder::new(&gif[..]).unwrap().into_iter();
        let hundredths: u64 = frames.map(|frame| u64::from(frame.unwrap().delay)).sum();
        assert_eq!(hundredths, 2 * report.frames.min(30_000));
        let seconds = f64::from(hound::WavReader::new(&wav[..]).unwrap().duration()) / 48_000.0;
        assert!((seconds * 50.1245 / report.frames as f64 - 1.0).abs() < 0.001);
        let picture = png::Decoder::new(Cursor::new(png)).read_info().unwrap();
        assert_eq!(picture.info().size(), (384, 272));
    }
}

#[test]
fn a_signal_keeps_the_files_that_are_still_open() {
    let listing = "1 open 2,8,2,\"log,w\":print#2,\"kept\":print\"go\"\n2 goto 2";
    // Under `nohup` the console would inherit an ignored SIGHUP. A caught one is reset for a child.
    signal_hook::flag::register(SIGHUP, Arc::default()).unwrap();
    for signal in [SIGHUP, SIGINT, SIGTERM] {
        let sandbox = Sandbox::with(&[("a.bas", listing)]);
        let ending = interrupt(sandbox.command("run a.bas --headless --drive d"), signal);
        assert_eq!(ending, (Some(signal), String::new()));
        assert_eq!(sandbox.read("d/log.seq").unwrap(), b"KEPT\r");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_run_under_nohup_outlives_a_hang_up() {
    let sandbox = Sandbox::with(&[("a.bas", "1 print 1:input a:print a")]);
    let feed = "until [ -s out ]; do sleep 0.05; done; kill -HUP $(cat pid); sleep 0.5; echo 7";
    let run = "sh -c 'echo $$ >pid; exec nohup \"$0\" run a.bas --headless >out' \"$0\"";
    let printed = sandbox.shell("", &format!("({feed}) | {run} && cat out"));
    assert!(printed.words().ends_with('7'), "{printed:?}");
}

#[test]
fn a_signal_ends_a_run_whose_output_nobody_reads() {
    // The first portion of output is more than a pipe holds.
    let sandbox = Sandbox::with(&[("a.bas", "1 print \"SSSSSSSSSSSSSSSSSSSSSS{home}\";:goto 1")]);
    let command = sandbox.command("run a.bas --dialect petcat --headless --report a.json");
    assert_eq!(interrupt(command, SIGINT), (Some(SIGINT), String::new()));
    assert!(sandbox.read("a.json").is_some());
}

#[test]
fn a_kill_leaves_the_old_recordings() {
    let sandbox = with_old_outputs("input a");
    assert_eq!(
        interrupt(sandbox.command(RECORD_ALL), SIGKILL).0,
        Some(SIGKILL)
    );
    assert_old_outputs_are_whole(&sandbox);
}

#[test]
fn bad_input_in_mid_run_leaves_the_old_recordings_and_no_new_one() {
    let sandbox = with_old_outputs("input a");
    sandbox.pipe("ж\n", RECORD_ALL).assert_fails(2, "line 1");
    assert_old_outputs_are_whole(&sandbox);
    let new = sandbox.pipe("ж\n", "run a.bas --headless --wav new.wav");
    new.assert_fails(2, "line 1");
    assert_eq!(std::fs::read_dir(sandbox.path("")).unwrap().count(), 5);
}

#[test]
fn a_write_that_fails_is_told_and_leaves_the_old_recordings() {
    let sandbox = with_old_outputs("end");
    let limited = sandbox.shell("", &format!("ulimit -f 0; exec \"$0\" {RECORD_ALL}"));
    limited.assert_fails(2, "error: cannot write a.wav");
    assert_old_outputs_are_whole(&sandbox);
    assert_eq!(std::fs::read_dir(sandbox.path("")).unwrap().count(), 5);
}

#[test]
fn a_closed_pipe_ends_every_command_quietly() {
    let sandbox = Sandbox::with(&[("a.bas", "10 print \"again\":goto 10")]);
    for call in [
        "run a.bas --headless --keys=",
        "list a.bas",
        "check a.bas --rules pur-80",
        "carts",
        "completions bash",
        "--help",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = sandbox.command(call).stdout(writer).output().unwrap();
        assert_eq!(
            (output.status.code(), output.stderr),
            (Some(0), vec![]),
            "{call}"
        );
    }
}

#[test]
fn a_trace_ends_when_its_reader_leaves() {
    let sandbox = Sandbox::with(&[("a.bas", "10 goto 10")]);
    let call = "run a.bas --headless --trace --frames 10000 --report a.json";
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    assert!(
        sandbox
            .command(call)
            .stderr(writer)
            .output()
            .unwrap()
            .status
            .success()
    );
    let report: support::Report = serde_json::from_slice(&sandbox.read("a.json").unwrap()).unwrap();
    assert!(report.frames < 10_000);
}
