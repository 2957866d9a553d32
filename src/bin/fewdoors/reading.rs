//! The options that say how an input is read.

use std::fs::File;
use std::path::PathBuf;

use fewdoors::{Format, Options, Touching};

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

    /// In a building, features with this property are doors too, as in Layer=A-DOOR. May be
    /// repeated
    #[arg(long, value_name = "KEY=VALUE", value_parser = key_and_value, help_heading = "Map options")]
    doors: Vec<(String, String)>,

    /// Add a layer in GeoJSON to a building. May be repeated
    #[arg(long, value_name = "FILE", help_heading = "Map options")]
    add: Vec<PathBuf>,

    /// What is between the rooms of a building whose outlines touch; in IFC, `wall` means the
    /// model's own walls
    #[arg(long, value_name = "WHAT", default_value = "wall", value_parser = ["wall", "open"], help_heading = "Map options")]
    touching: String,
}

fn key_and_value(text: &str) -> Result<(String, String), &'static str> {
    let pair = text.split_once('=').filter(|(key, _)| !key.trim().is_empty());
    pair.map(|(key, value)| (key.into(), value.into()))
        .ok_or("expected KEY=VALUE, such as Layer=A-DOOR")
}

impl ReadOptions {
    /// The library's options. It reads the files that `--add` names.
    pub(crate) fn options(&self) -> Result<Options, Failure> {
        let mut options = Options::default();
        options.input_format = self.input_format;
        options.wall_chars.clone_from(&self.wall_chars);
        options.door_chars.clone_from(&self.door_chars);
        options.doors.clone_from(&self.doors);
        if self.touching == "open" {
            options.touching = Some(Touching::Open);
        }
        for path in &self.add {
            let name = path.display().to_string();
            let file = File::open(path).map_err(|error| Failure::in_file(&name, error))?;
            options.add_layer(&name, file).map_err(|error| Failure::in_file(&name, error))?;
        }
        Ok(options)
    }
}
