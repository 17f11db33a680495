//! Streams on memory, on a mock host and on files in a temporary folder.

use std::fs;
use std::io::{self, Read, SeekFrom, Write};
use std::sync::{Arc, Mutex};

use tempfile::{TempDir, tempdir};

use super::*;

#[derive(Clone, Default)]
struct Screen(Arc<Mutex<Vec<u8>>>);

impl Screen {
    fn text(&self) -> String {
        String::from_utf8(self.0.lock().unwrap().clone()).unwrap()
    }
}

impl Write for Screen {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.lock().unwrap().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn sandbox() -> (TempDir, Files) {
    let folder = tempdir().unwrap();
    let inside = folder.path().join("inside");
    fs::create_dir(&inside).unwrap();
    let mut files = Files::new(Access::ReadWrite(vec![inside.clone()]));
    files.set_directory(inside).unwrap();
    (folder, files)
}

fn rest(streams: &mut Streams, id: StreamId) -> String {
    streams.read_until(id, usize::MAX, |_| false).unwrap().0
}

#[test]
fn the_console_keeps_its_order_and_prompts_a_terminal() {
    let screen = Screen::default();
    let mut streams = Streams::new();
    streams.set_stdout(Box::new(screen.clone()), Buffering::Full);
    streams.set_stderr(Box::new(screen.clone()));
    streams.set_stdin(Box::new(b"a\n".chain(&b"\xc3"[..]).chain(&b"\xa9\r\n"[..])), true);
    let mut streams = std::thread::spawn(|| streams).join().unwrap();
    streams.put_str(StreamId::STDOUT, "one ").unwrap();
    assert_eq!(screen.text(), "");
    streams.put_str(StreamId::STDERR, "two\n").unwrap();
    assert_eq!(streams.read_line(StreamId::STDIN).unwrap().unwrap(), "a");
    streams.put_str(StreamId::STDOUT, "name? ").unwrap();
    assert_eq!(streams.read_line(StreamId::STDIN).unwrap().unwrap(), "é");
    assert_eq!(screen.text(), "one two\n|: name? ");
}

#[test]
fn a_broken_pipe_is_its_own_error() {
    let mut streams = Streams::new();
    let (_, writer) = io::pipe().unwrap();
    streams.set_stdout(Box::new(writer), Buffering::Line);
    assert!(matches!(streams.put_str(StreamId::STDOUT, "a\n"), Err(StreamError::BrokenPipe(_))));
}

#[test]
fn looking_ahead_consumes_nothing() {
    let mut streams = Streams::new();
    let id = streams.open_string("f(é,\nb). g.\nh.".into()).unwrap();
    let mut ahead = Lookahead::default();
    assert!(streams.look_ahead(id, &mut ahead).unwrap());
    assert_eq!(ahead.text, "f(é,\n");
    assert!(streams.look_ahead(id, &mut ahead).unwrap());
    streams.consume(id, &ahead.text[..9]).unwrap();
    assert_eq!(streams.position(id).unwrap(), Position { chars: 8, line: 2, column: 3, bytes: 9 });
    assert_eq!(rest(&mut streams, id), " g.\nh.");
    assert_eq!(streams.end_of_stream(id).unwrap(), EndOfStream::Past);
    streams.get_mut(id).unwrap().settings.eof_action = EofAction::Error;
    assert!(matches!(streams.get_char(id), Err(StreamError::Permission { kind: "past_end_of_stream", .. })));
}

#[test]
fn memory_streams_are_counted_and_capped() {
    let mut streams = Streams::new();
    streams.max_bytes = 10_000;
    let id = streams.open_memory();
    streams.set_output(id).unwrap();
    streams.set_alias(id, "user_error").unwrap();
    let text = "x".repeat(6000);
    streams.put_str(id, &text).unwrap();
    assert!(matches!(streams.put_str(id, &text), Err(StreamError::TooLarge)));
    assert_eq!(streams.close_memory(id).unwrap(), text);
    assert_eq!(streams.bytes_held(), 0);
    assert_eq!((streams.current_output(), streams.user_error()), (StreamId::STDOUT, StreamId::STDERR));
    assert_ne!(streams.open_memory(), id);
    streams.set_stdin(Box::new(io::repeat(b'x')), false);
    assert!(matches!(streams.read_line(StreamId::STDIN), Err(StreamError::TooLarge)));
}

#[test]
fn text_survives_each_unicode_encoding_and_a_reposition() {
    let (_folder, files) = sandbox();
    let mut streams = Streams::new();
    let text = "aé日😀\r\n".repeat(2000);
    for encoding in [Encoding::Utf8, Encoding::Utf16Le, Encoding::Utf16Be] {
        let options = OpenOptions { encoding: Some(encoding), bom: Some(true), ..Default::default() };
        let id = streams.open(&files, "t", Mode::Write, &options).unwrap();
        streams.put_str(id, &text).unwrap();
        streams.close(id).unwrap();
        assert_eq!(files.read_source("t", Encoding::Utf8, 100_000).unwrap().text, text);
        let id = streams.open(&files, "t", Mode::Read, &OpenOptions::default()).unwrap();
        let start = streams.position(id).unwrap();
        assert_eq!(rest(&mut streams, id), text);
        streams.reposition(id, start).unwrap();
        assert_eq!(streams.read_line(id).unwrap().unwrap(), "aé日😀");
    }
}

#[test]
fn modes_keep_or_replace_old_bytes() {
    let (_folder, files) = sandbox();
    let mut streams = Streams::new();
    let binary = OpenOptions { binary: true, ..Default::default() };
    for (mode, bytes) in [(Mode::Write, &b"ab"[..]), (Mode::Append, b"\xffc"), (Mode::Update, b"X")] {
        let id = streams.open(&files, "b", mode, &binary).unwrap();
        bytes.iter().for_each(|byte| streams.put_byte(id, *byte).unwrap());
        streams.close(id).unwrap();
    }
    let id = streams.open(&files, "b", Mode::Read, &binary).unwrap();
    assert_eq!(streams.get_byte(id).unwrap(), Some(b'X'));
    assert_eq!(streams.seek(id, SeekFrom::Current(1)).unwrap(), 2);
    assert_eq!(streams.get_byte(id).unwrap(), Some(0xff));
    assert!(files.read_source("b", Encoding::Utf8, 1000).unwrap().replaced);
    assert_eq!(files.read_source("b", Encoding::Latin1, 1000).unwrap().text, "Xbÿc");
}

#[test]
fn the_sandbox_holds_against_dots_and_links() {
    let (folder, mut files) = sandbox();
    let outside = folder.path().join("outside");
    fs::write(&outside, "kept").unwrap();
    let mut paths = vec!["../outside", "missing/../../outside", "../inside2", outside.to_str().unwrap()];
    #[cfg(unix)]
    for (target, link, path) in
        [("../outside", "link", "link"), ("../new", "dangling", "dangling"), ("..", "up", "up/outside")]
    {
        std::os::unix::fs::symlink(target, files.absolute(link)).unwrap();
        paths.push(path);
    }
    for path in paths {
        for mode in [Mode::Read, Mode::Write] {
            assert!(matches!(files.open(path.as_ref(), mode), Err(FileError::Denied(_))), "{path}");
        }
    }
    assert!(matches!(files.rename("../outside", "mine"), Err(FileError::Denied(_))));
    assert!(matches!(files.delete_directory("."), Err(FileError::Denied(_))));
    assert!(files.getenv("PATH").is_err());
    assert!(files.read("missing", 1000).unwrap_err().is_existence());
    files.set_access(Access::Read(vec!["..".into()]));
    assert_eq!(files.read("../outside", 1000).unwrap(), b"kept");
    assert!(matches!(files.delete_file("../outside"), Err(FileError::Denied(_))));
    assert!(!Files::default().is_file(outside));
}
