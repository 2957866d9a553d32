//! The unit that distances and widths are given in.

/// A foot, in metres.
pub(crate) const FOOT: f64 = 0.3048;

/// Each real unit: its name, its size in metres, and the words that maps have for it.
const REAL_UNITS: [(&str, f64, &str); 5] = [
    (
        "feet",
        FOOT,
        "ft feet foot ' ’ pied pieds pi pie pies piedi pé pés fuß fuss stóp stopy фт фут футы футов 尺 英尺 フィート 피트",
    ),
    (
        "metres",
        1.0,
        "m meter meters metre metres mètre mètres metro metros metri metry м метр метры метров 米 メートル 미터",
    ),
    ("yards", 3.0 * FOOT, "yd yds yard yards"),
    ("miles", 5280.0 * FOOT, "mi mile miles"),
    ("kilometres", 1000.0, "km kilometer kilometers kilometre kilometres км"),
];

/// Turns a plan's lengths into the unit that its users think in, such as pixels into feet.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Ruler {
    /// The unit's name, in the plural. `None` if it is not known.
    pub(crate) unit: Option<String>,
    /// How many of the unit a length of 1 in the plan is.
    pub(crate) scale: f64,
    /// The unit's size in metres, if it is a real unit.
    pub(crate) metres: Option<f64>,
}

impl Ruler {
    /// `unit` is a map's own word. A word that is no real unit, such as `hexes`, is kept as it is.
    pub(crate) fn new(unit: &str, scale: f64) -> Self {
        let word = unit.trim_end_matches('.').to_lowercase();
        let is_meant =
            |(.., words): &(&str, f64, &str)| words.split(' ').any(|known| known == word);
        match REAL_UNITS.into_iter().find(is_meant) {
            Some((name, metres, _)) => {
                Self { unit: Some(name.to_owned()), scale, metres: Some(metres) }
            }
            None => Self { unit: (!unit.is_empty()).then(|| unit.to_owned()), scale, metres: None },
        }
    }

    /// How many of the `other` ruler's unit one of this unit is. `None` if that is not known.
    pub(crate) fn in_units_of(&self, other: &Self) -> Option<f64> {
        match (self.metres, other.metres) {
            (Some(own), Some(theirs)) => Some(own / theirs),
            _ => (self.unit == other.unit).then_some(1.0),
        }
    }
}
