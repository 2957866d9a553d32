//! Keeps the start of a stream, to tell afterwards what it was.

use std::io::{self, Read};
use std::sync::{Arc, Mutex};

use fewdoors::{Format, MapReader};

/// Enough for some rows of any text grid.
const KEPT_BYTES: usize = 8 << 10;

#[derive(Clone, Default)]
pub(crate) struct Head(Arc<Mutex<Vec<u8>>>);

impl Head {
    pub(crate) fn tap<R: Read>(&self, input: R) -> Tapped<R> {
        Tapped { input, head: self.clone() }
    }

    /// JSON that is cut short is no map to the reader, so its first character has to do.
    pub(crate) fn is_of_a_map(&self) -> bool {
        let Ok(bytes) = self.0.lock() else { return false };
        let opens_json =
            bytes.iter().find(|byte| byte.is_ascii_graphic() && **byte != b'[') == Some(&b'{');
        opens_json
            || bytes.starts_with(b"PK\x03\x04")
            || MapReader::new().read(&bytes[..]).is_ok_and(|map| map.format != Format::Judge)
    }
}

pub(crate) struct Tapped<R> {
    input: R,
    head: Head,
}

impl<R: Read> Read for Tapped<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.input.read(buffer)?;
        if let Ok(mut kept) = self.head.0.lock() {
            let wanted = count.min(KEPT_BYTES - kept.len());
            kept.extend(&buffer[..wanted]);
        }
        Ok(count)
    }
}
