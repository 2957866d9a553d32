//! Rows of values, as a table for a person or as CSV.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use crate::base::printable::printable;
use crate::base::words::{clipped, short};

pub(super) enum Value {
    Missing,
    Count(u64),
    Number(f64),
    /// Text that this crate wrote, which needs no escaping.
    Word(String),
    /// Text from the user's file, which is escaped.
    Name(String),
}

impl Value {
    pub(super) fn optional<T>(value: Option<T>, wrap: impl FnOnce(T) -> Self) -> Self {
        value.map_or(Self::Missing, wrap)
    }

    pub(super) fn of_name(name: Option<impl Into<String>>) -> Self {
        Self::optional(name.map(Into::into), Self::Name)
    }

    fn for_person(&self) -> String {
        match self {
            Self::Missing => "-".to_owned(),
            Self::Count(count) => count.to_string(),
            Self::Number(number) => short(*number),
            Self::Word(word) => word.clone(),
            Self::Name(name) => printable(&clipped(name, 80)).into_owned(),
        }
    }

    fn for_spreadsheet(&self) -> String {
        match self {
            Self::Missing => String::new(),
            Self::Number(number) => number.to_string(),
            // A spreadsheet would run these as formulas. A floor such as -1 is only a number.
            Self::Name(name)
                if name.starts_with(['=', '+', '-', '@']) && !is_negative_number(name) =>
            {
                format!("'{}", printable(name))
            }
            Self::Name(name) => printable(name).into_owned(),
            Self::Count(_) | Self::Word(_) => self.for_person(),
        }
    }
}

fn is_negative_number(text: &str) -> bool {
    text.strip_prefix('-')
        .is_some_and(|rest| rest.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.'))
        && text.parse::<f64>().is_ok()
}

pub(super) struct Table {
    pub(super) headings: Vec<&'static str>,
    pub(super) rows: Vec<Vec<Value>>,
}

impl Table {
    /// Writes the table with padded columns: numbers aligned right, and text aligned left.
    pub(super) fn write_aligned(&self, output: &mut dyn Write) -> io::Result<()> {
        let headings = self.headings.iter().map(|&heading| heading.to_owned()).collect();
        let rows = self.rows.iter().map(|row| row.iter().map(Value::for_person).collect());
        let lines: Vec<Vec<String>> = std::iter::once(headings).chain(rows).collect();
        let columns: Vec<_> = (0..self.headings.len())
            .map(|column| {
                let is_text = self
                    .rows
                    .iter()
                    .any(|row| matches!(row[column], Value::Word(_) | Value::Name(_)));
                (lines.iter().map(|line| line[column].width()).max().unwrap_or(0), is_text)
            })
            .collect();
        for line in &lines {
            let cells = line.iter().zip(&columns).map(|(text, &(width, is_text))| {
                let padding = " ".repeat(width - text.width());
                if is_text { format!("{text}{padding}") } else { padding + text }
            });
            writeln!(output, "{}", cells.collect::<Vec<_>>().join("  ").trim_end())?;
        }
        Ok(())
    }

    pub(super) fn write_csv(&self, output: &mut dyn Write) -> io::Result<()> {
        // Written to memory first, since the CSV writer's errors hide a closed pipe.
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer.write_record(&self.headings)?;
        self.rows
            .iter()
            .try_for_each(|row| writer.write_record(row.iter().map(Value::for_spreadsheet)))?;
        output.write_all(&writer.into_inner().map_err(csv::IntoInnerError::into_error)?)
    }
}
