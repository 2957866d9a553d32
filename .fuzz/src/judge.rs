//! Judge input.

use std::io::Read;

use fewdoors::Error;
use fewdoors::judge::{Method, Reader};

/// Gives one byte at a time, which keeps the reader off its fast path.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let size = buffer.len().min(1);
        self.0.read(&mut buffer[..size])
    }
}

/// The fast reader agrees with the slow one, and the rooms agree with the deque.
pub fn judge(bytes: &[u8]) {
    let place = |error: Error| match error {
        Error::Malformed(fault) => fault.position.map(|at| (at.line, at.column)),
        _ => None,
    };
    let fast: Vec<_> = Reader::new(bytes).map(|case| case.map_err(place)).collect();
    let slow: Vec<_> = Reader::new(Trickle(bytes)).map(|case| case.map_err(place)).collect();
    assert_eq!(fast, slow);
    for case in fast.iter().flatten().take(3) {
        let by_rooms = Method::Rooms.solve(case).expect("the rooms method has no limit");
        if case.to_string().split_whitespace().all(|word| word.len() < 4) {
            assert_eq!(Method::Deque.solve(case).ok(), Some(by_rooms));
        }
    }
}
