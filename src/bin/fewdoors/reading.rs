//! The options that say how an input is read.

use fewdoors::{Format, MapReader};

use crate::arguments::one_of;

#[derive(clap::Args)]
pub(crate) struct ReadOptions {
    /// The map's format [default: told by its content]
    #[arg(long, value_name = "FORMAT", value_parser = one_of(Format::ALL, Format::name), help_heading = "Map options")]
    input_format: Option<Format>,

    /// The solid characters of a text grid [default: #]
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true, help_heading = "Map options")]
    wall_chars: Option<String>,

    /// The door characters of a text grid [default: +|-]
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true, help_heading = "Map options")]
    door_chars: Option<String>,
}

impl ReadOptions {
    pub(crate) fn reader(&self) -> MapReader {
        let mut reader = MapReader::new();
        if let Some(format) = self.input_format {
            reader = reader.format(format);
        }
        if let Some(chars) = &self.wall_chars {
            reader = reader.wall_chars(chars);
        }
        if let Some(chars) = &self.door_chars {
            reader = reader.door_chars(chars);
        }
        reader
    }
}
