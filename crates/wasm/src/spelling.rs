//! What the app's messages call an option: the label of its control in `web/app/app.html`.

use fewdoors::internal::{OptionName, Spelling};

pub(crate) const LABELS: Spelling = Spelling::new(label);

fn label(option: OptionName, values: &[&str]) -> Option<String> {
    let label = match option {
        OptionName::Select => "the list of maps",
        OptionName::Start => "“From”",
        OptionName::Gap => "“Close gaps up to”",
        OptionName::Link => "“Join the two places as stairs”",
        OptionName::WallChars => "“Walls in a text grid” under Options",
        OptionName::Doors if !values.is_empty() => {
            return Some(format!("{} as “Doors in a building” under Options", values.join("=")));
        }
        OptionName::Doors => "“Doors in a building”",
        OptionName::Add => "“More layers in GeoJSON” under Options",
        OptionName::Touching => "“No wall where outlines touch” under Options",
        OptionName::Output => "Download",
        OptionName::ToMap => "“To is in”",
        OptionName::Avoid if !values.is_empty() => {
            return Some(format!("“{}” beside “Shut every”", values.join(" ")));
        }
        OptionName::StairLength => "“Stairs add”",
        _ => return None,
    };
    Some(label.to_owned())
}
