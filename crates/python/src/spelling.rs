//! What Python's messages call an option: the keyword argument.

use fewdoors::internal::{OptionName, Spelling};

pub(crate) const ARGUMENTS: Spelling = Spelling::new(argument);

fn argument(option: OptionName, values: &[&str]) -> Option<String> {
    let keyword = match option {
        OptionName::Select => "select",
        OptionName::Start => "start",
        OptionName::Gap => "gap",
        OptionName::Link => "link",
        OptionName::WallChars => "wall_chars",
        OptionName::Doors => "doors",
        OptionName::Add => "add",
        OptionName::Touching => "touching",
        OptionName::ToMap => "to_map",
        OptionName::Avoid => "avoid",
        OptionName::StairLength => "stair_length",
        _ => return None,
    };
    Some(match values {
        [value] => format!("{keyword}={value:?}"),
        [key, value] => format!("{keyword}={{{key:?}: {value:?}}}"),
        _ => format!("{keyword}="),
    })
}
