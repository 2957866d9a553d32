//! The reader of judge input: it feeds words to the parser, and adds positions to errors.

use std::io::{self, Read};

use super::parser::{Parser, Refusal};
use super::promises::Promises;
use super::record::RecordKind;
use super::sniffing::before_comment;
use super::words::{Next, Word, Words};
use super::{Dialect, hint, number, rows};
use crate::base::error::{Error, Malformed, Result};
use crate::base::limits::WORD_BYTES;
use crate::base::note::{self, Note, NoteKind};
use crate::base::select;
use crate::base::spelling::{OptionName, Spelling};
use crate::base::words::{clipped, counted};
use crate::judge::Case;

/// An iterator over the cases of judge input. It has its own buffer, and ends at the first error.
///
/// ```
/// use fewdoors::{Cell, judge::Reader};
///
/// let input = "0 0\n1.99999999 -0.5\n-1 -1\n";
/// let cases: Vec<_> = Reader::new(input.as_bytes()).collect::<Result<_, _>>()?;
/// assert_eq!(cases[0].target, Cell::new(1, -1));
/// # Ok::<(), fewdoors::Error>(())
/// ```
pub struct Reader<R> {
    words: Words<R>,
    parser: Parser,
    title_lines: u64,
    /// Whether [`split_off`](Self::split_off) is ruled out: in a strict reader, and after an
    /// attempt has failed, since the rest of the input would most likely fail too.
    never_splits: bool,
    spelling: Spelling,
}

impl<R: Read> Reader<R> {
    /// A reader that detects the dialect from the first line.
    pub fn new(input: R) -> Self {
        Self {
            words: Words::new(input),
            parser: Parser::new(),
            title_lines: 0,
            never_splits: false,
            spelling: Spelling::default(),
        }
    }

    /// A reader of one dialect.
    pub fn with_dialect(input: R, dialect: Dialect) -> Self {
        let mut reader = Self::new(input);
        reader.parser.dialect = Some(dialect);
        reader
    }

    /// Also refuses input that breaks the judge's promises: that walls lie within 1..199, doors
    /// on walls, and the target on no wall.
    #[must_use]
    pub fn strict(mut self) -> Self {
        self.parser.promises = Some(Promises::default());
        self.never_splits = true;
        self
    }

    /// How many lines at the top were skipped because they do not start with a number.
    pub fn title_lines(&self) -> u64 {
        self.title_lines
    }

    /// Warnings, once the input has ended. There is one if the input has fewer cases than its first
    /// line counts.
    pub fn notes(&self) -> Vec<String> {
        note::messages(self.note_on_count())
    }

    pub(crate) fn spelled(self, spelling: Spelling) -> Self {
        Self { spelling, ..self }
    }

    pub(crate) fn note_on_count(&self) -> Option<Note> {
        let declared = self.parser.cases_declared?;
        if !self.has_ended() || self.cases_read() >= declared {
            return None;
        }
        let mut message = format!(
            "the first line counts {}, but the input ends after {}",
            counted(declared, "case"),
            self.cases_read()
        );
        if let Some(option) = self.spelling.offered(OptionName::Dialect, &["terminated"]) {
            put!(message, "; if it is no count, give `{option}` to `solve`");
        }
        Some(NoteKind::Assumed.note(message))
    }

    /// Reads to the end, and gives one case and the number of cases. `which` is its number from
    /// 1, as a user types it; without one, it is the first.
    ///
    /// # Errors
    /// Any fault in the input, or [`Error::Invalid`] if there is no such case.
    pub fn select(&mut self, which: Option<&str>) -> Result<(Case, usize)> {
        let wanted = select::index(which);
        let mut selected = Case::default();
        let mut count = 0;
        while self.read_case(true)? {
            if wanted == Some(count) {
                selected = std::mem::take(&mut self.parser.case);
            }
            count += 1;
        }
        select::pick(which, count, &[]).map(|_| (selected, count))
    }

    pub(crate) fn dialect(&self) -> Dialect {
        self.parser.dialect.unwrap_or(Dialect::Terminated)
    }

    pub(crate) fn cases_read(&self) -> u64 {
        self.parser.cases_read
    }

    pub(crate) fn has_ended(&self) -> bool {
        self.parser.kind == RecordKind::End
    }

    /// Whether the input starts as a long file of cases does. If so, even its first case may be
    /// [split off](Self::split_off).
    pub(crate) fn starts_as_long_file(&mut self) -> Result<bool> {
        if self.parser.kind != RecordKind::FirstNumber || self.dialect() == Dialect::Counted {
            return Ok(false);
        }
        let start =
            self.words.peek_at_start().inspect_err(|_| self.parser.kind = RecordKind::End)?;
        let is_long_file = rows::pair(start, false).is_some() && self.may_split();
        if is_long_file {
            self.parser.dialect = Some(Dialect::Terminated);
            self.parser.kind = RecordKind::Header;
        }
        Ok(is_long_file)
    }

    fn may_split(&self) -> bool {
        !self.never_splits && self.words.was_last_read_full()
    }

    /// Moves the text of the next few cases into `chunk`, unparsed, if their ends can be found.
    /// Returns whether it did.
    ///
    /// This is done only while reads fill the buffer, as reads from a file do. An error in the
    /// chunk is found later, and by then no other thread should be waiting for someone to type
    /// more.
    pub(crate) fn split_off(&mut self, chunk: &mut Reader<io::Empty>) -> Result<bool> {
        if !(self.may_split() && self.parser.is_between_cases()) {
            return Ok(false);
        }
        let cases = self
            .words
            .split_off(&mut chunk.words)
            .inspect_err(|_| self.parser.kind = RecordKind::End)?;
        chunk.parser.resume_from(&self.parser);
        self.parser.cases_read += cases;
        self.never_splits = cases == 0;
        Ok(cases > 0)
    }

    /// The next case, in a buffer that is used again.
    pub(crate) fn next_case(&mut self) -> Result<Option<&Case>> {
        Ok(self.read_case(true)?.then_some(&self.parser.case))
    }

    /// Waits for one case, and reads it into the first slot of `cases`. Then reads the cases that
    /// have already arrived into the next slots, unless those cases may be split off. The growth of
    /// [`cases_read`](Self::cases_read) tells how many slots were filled, even after an error.
    pub(crate) fn read_batch(&mut self, cases: &mut Vec<Case>) -> Result<()> {
        let mut count = 0;
        while (count == 0 || !self.may_split()) && self.read_case(count == 0)? {
            if count == cases.len() {
                cases.push(Case::default());
            }
            std::mem::swap(&mut cases[count], &mut self.parser.case);
            count += 1;
        }
        Ok(())
    }

    /// Reads more of the current case, and returns whether the case is complete. Without `wait`, it
    /// uses only the input that is already in the buffer.
    fn read_case(&mut self, wait: bool) -> Result<bool> {
        let result = self.advance(wait);
        if result.is_err() {
            self.parser.kind = RecordKind::End;
        }
        result
    }

    fn advance(&mut self, wait: bool) -> Result<bool> {
        let cases_before = self.cases_read();
        while !self.has_ended() {
            if self.cases_read() == cases_before && self.parser.wants_rows() {
                self.words.take_lines(|text| self.parser.take_rows(text));
            }
            if self.cases_read() > cases_before {
                return Ok(true);
            }
            match self.words.next() {
                Next::Word(word) if self.is_title(&word) => {
                    self.title_lines += 1;
                    self.words.skip_line();
                }
                Next::Word(word) => {
                    let taken = self.parser.take_word(self.words.text(&word), word.starts_line);
                    taken.map_err(|refusal| self.refuse(&word, refusal))?;
                }
                Next::NeedsInput if wait => self.words.refill()?,
                Next::NeedsInput => break,
                Next::End => self.end()?,
            }
        }
        Ok(false)
    }

    fn is_title(&self, word: &Word) -> bool {
        let is_text = |word: &[u8]| word.len() <= WORD_BYTES && !word.contains(&0);
        let word = || self.words.text(word);
        self.parser.kind == RecordKind::FirstNumber
            && number::floor(word()).is_none()
            && is_text(word())
    }

    fn end(&mut self) -> Result<()> {
        if self.parser.kind == RecordKind::FirstNumber {
            return Err(Error::NoMap(if self.title_lines == 0 {
                "it is empty"
            } else {
                "no line starts with a number, as a judge case does"
            }));
        }
        if self.parser.dialect.is_none() {
            self.parser.detect_dialect(true);
        }
        if !self.parser.is_between_cases() {
            return Err(Error::from(Malformed {
                message: format!("{}, but the input ends", self.parser.expected()),
                hint: self.parser.hint(self.parser.kind.fields(), self.spelling),
                position: Some(self.words.end_of_last_word()),
                path: None,
            }));
        }
        self.parser.kind = RecordKind::End;
        Ok(())
    }

    #[cold]
    fn refuse(&mut self, word: &Word, refusal: Refusal) -> Error {
        let position = self.words.position(word);
        if let Refusal::BrokenPromise(message) = refusal {
            return Malformed { message, position: Some(position), ..Malformed::default() }.into();
        }
        let found = String::from_utf8_lossy(self.words.text(word));
        let line = format!("{}{}", position.before, position.after);
        let numbers = before_comment(&line).split_whitespace().count();
        Error::from(Malformed {
            message: format!("{}, found `{}`", self.parser.expected(), clipped(&found, 30)),
            hint: hint::for_word(&found).or_else(|| self.parser.hint(numbers, self.spelling)),
            position: Some(position),
            path: None,
        })
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Case>;

    fn next(&mut self) -> Option<Self::Item> {
        let whole = self.read_case(true);
        whole.map(|whole| whole.then(|| std::mem::take(&mut self.parser.case))).transpose()
    }
}

/// The note that `count` [title lines](Reader::title_lines) were skipped, unless there were none.
#[must_use]
pub fn note_on_titles(count: u64) -> Option<Note> {
    match count {
        0 => None,
        1 => Some(NoteKind::Unused.note("skipped a title line at the top")),
        _ => Some(NoteKind::Unused.note(format!("skipped {count} title lines at the top"))),
    }
}
