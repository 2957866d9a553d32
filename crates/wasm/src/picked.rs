//! A file that the user picked, which the worker reads a part at a time.

use std::io::{self, BufReader, Read, Seek, SeekFrom};

use serde::Deserialize;
use wasm_bindgen::JsValue;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    /// Fills a buffer from the file of this number.
    #[wasm_bindgen(js_name = readPart, catch)]
    fn read_part(file: u32, offset: f64, buffer: &mut [u8]) -> Result<(), JsValue>;

    /// Whether a read has failed during this request.
    #[wasm_bindgen(js_name = lacksFiles)]
    pub(crate) fn lacks_files() -> bool;
}

/// Each read is a call into the browser, which takes as long as some kilobytes do.
const BUFFER_BYTES: usize = 1 << 16;

#[derive(Clone, Deserialize)]
pub(crate) struct Picked {
    number: u32,
    pub(crate) path: String,
    pub(crate) size: u64,
    #[serde(skip)]
    offset: u64,
}

impl Picked {
    pub(crate) fn open(&self) -> BufReader<Self> {
        BufReader::with_capacity(BUFFER_BYTES, self.clone())
    }

    pub(crate) fn is_in_a_folder(&self) -> bool {
        self.path.contains('/')
    }
}

impl Read for Picked {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.size.saturating_sub(self.offset).min(buffer.len() as u64) as usize;
        if count > 0 && read_part(self.number, self.offset as f64, &mut buffer[..count]).is_err() {
            return Err(io::Error::other("the page has yet to send it"));
        }
        self.offset += count as u64;
        Ok(count)
    }
}

impl Seek for Picked {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let offset = match to {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::End(step) => self.size.checked_add_signed(step),
            SeekFrom::Current(step) => self.offset.checked_add_signed(step),
        };
        self.offset = offset.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.offset)
    }
}
