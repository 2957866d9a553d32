//! How messages name an option. Each front end has its own names for them.

/// An option, or a command, that a message may advise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum OptionName {
    /// Picks one of several maps.
    Select,
    /// Sets the start.
    Start,
    /// Sets the gap.
    Gap,
    /// Joins two places.
    Link,
    /// Names the walls of a text grid.
    WallChars,
    /// Says which features of a building are doors. Its values are a key and a value.
    Doors,
    /// Adds a layer to a building.
    Add,
    /// Says what is between rooms that touch.
    Touching,
    /// Sets the dialect of judge input.
    Dialect,
    /// Lists the maps of an input.
    List,
    /// Asks for a fixed copy of a file.
    Output,
    /// Picks the findings to fix.
    Only,
    /// Picks the map that a route's destination is in.
    ToMap,
    /// Treats doors or links as walls.
    Avoid,
    /// Sets the distance that stairs add.
    StairLength,
}

/// A front end's names for the options. The default is the command's, such as `--gap`.
#[derive(Clone, Copy, Debug)]
pub struct Spelling(fn(OptionName, &[&str]) -> Option<String>);

impl Spelling {
    /// `spell` is given an option, and any values that the message suggests for it. It returns
    /// `None` for an option that the front end lacks. Optional advice is then left out, and a
    /// message that must name the option uses the command's flag.
    #[must_use]
    pub const fn new(spell: fn(OptionName, &[&str]) -> Option<String>) -> Self {
        Self(spell)
    }

    /// `None` if the front end lacks the option.
    pub(crate) fn offered(self, option: OptionName, values: &[&str]) -> Option<String> {
        self.0(option, values)
    }

    pub(crate) fn of(self, option: OptionName) -> String {
        self.with_values(option, &[])
    }

    pub(crate) fn with_values(self, option: OptionName, values: &[&str]) -> String {
        self.offered(option, values).unwrap_or_else(|| flag(option, values))
    }
}

impl Default for Spelling {
    fn default() -> Self {
        Self(|option, values| Some(flag(option, values)))
    }
}

fn flag(option: OptionName, values: &[&str]) -> String {
    let flag = match option {
        OptionName::Select => "--select",
        OptionName::Start => "--from",
        OptionName::Gap => "--gap",
        OptionName::Link => "--link",
        OptionName::WallChars => "--wall-chars",
        OptionName::Doors => "--doors",
        OptionName::Add => "--add",
        OptionName::Touching => "--touching",
        OptionName::Dialect => "--dialect",
        OptionName::List => "`fewdoors list`",
        OptionName::Output => "-o",
        OptionName::Only => "--only",
        OptionName::ToMap => "--to-map",
        OptionName::Avoid => "--avoid",
        OptionName::StairLength => "--stair-length",
    };
    if values.is_empty() { flag.to_owned() } else { format!("{flag} {}", values.join("=")) }
}
