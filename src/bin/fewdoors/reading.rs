//! The options that say how an input is read.

use std::fs::File;
use std::path::PathBuf;

use fewdoors::{Format, MapReader};

use crate::arguments::one_of;
use crate::failure::Failure;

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

    /// In a building, features with this property are doors too, as in Layer=A-DOOR. May be repeated
    #[arg(long, value_name = "KEY=VALUE", value_parser = key_and_value, help_heading = "Map options")]
    doors: Vec<(String, String)>,

    /// Add a layer in GeoJSON to a building. May be repeated
    #[arg(long, value_name = "FILE", help_heading = "Map options")]
    add: Vec<PathBuf>,

    /// What is between the rooms of a building whose outlines touch; spaces from IFC need `open`
    #[arg(long, value_name = "WHAT", default_value = "wall", value_parser = ["wall", "open"], help_heading = "Map options")]
    touching: String,
}

fn key_and_value(text: &str) -> Result<(String, String), &'static str> {
    let pair = text.split_once('=').filter(|(key, _)| !key.trim().is_empty());
    pair.map(|(key, value)| (key.into(), value.into()))
        .ok_or("expected KEY=VALUE, such as Layer=A-DOOR")
}

impl ReadOptions {
    pub(crate) fn reader(&self) -> Result<MapReader, Failure> {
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
        for (key, value) in &self.doors {
            reader = reader.doors_where(key, value);
        }
        if self.touching == "open" {
            reader = reader.open_where_touching();
        }
        for path in &self.add {
            let name = path.display().to_string();
            let file = File::open(path).map_err(|error| Failure::in_file(&name, error))?;
            reader =
                reader.add_layer(&name, file).map_err(|error| Failure::in_file(&name, error))?;
        }
        Ok(reader)
    }
}
