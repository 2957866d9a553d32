//! The options that every command on a map shares.

use fewdoors::{Art, Atlas, Avoid, Format, Map, MapReader, Place, Room, Rooms};

use crate::failure::{Failure, note};
use crate::input::{Input, title_lines_note};
use crate::reading::ReadOptions;

#[derive(clap::Args)]
pub(crate) struct MapOptions {
    /// A map in any format that fewdoors reads, or a module, a folder or a zip; `-` is standard input
    #[arg(value_name = "MAP")]
    pub(crate) input: Input,

    #[command(flatten)]
    settings: Settings,
}

/// How to read a map, and what to make of it.
#[derive(clap::Args)]
pub(crate) struct Settings {
    /// Where to start: X,Y, `outside`, room:ID or a name from the map, perhaps with @FLOOR [default: the map's own start, or the outside]
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true)]
    from: Option<String>,

    /// Treat doors or links as walls: door ids, or the kinds plain, secret, locked, see-through, stairs, lift, teleport, one-way and open
    #[arg(long, value_name = "KIND|ID,...", value_delimiter = ',', help_heading = "Map options")]
    avoid: Vec<Avoid>,

    /// Join two places both ways, as stairs that the map does not mark. May be repeated
    #[arg(long, value_names = ["PLACE", "PLACE"], num_args = 2, allow_hyphen_values = true, help_heading = "Map options")]
    link: Vec<String>,

    /// Close openings narrower than this, in the map's units [default: depends on the format]
    #[arg(long, value_name = "WIDTH", allow_negative_numbers = true, help_heading = "Map options")]
    gap: Option<f64>,

    /// Pick one of several maps or cases, by its number from 1 or by its name
    #[arg(long, value_name = "N|NAME", help_heading = "Map options")]
    pub(crate) select: Option<String>,

    #[command(flatten)]
    pub(crate) reading: ReadOptions,
}

/// A map's rooms, and the place to start from.
pub(crate) struct Opened {
    pub(crate) rooms: Rooms,
    pub(crate) from: Place,
    /// Why the start is where it is, if that is not plain.
    pub(crate) start_note: Option<String>,
}

impl Settings {
    /// Reads one map and finds its rooms. What there is to say on the way goes into `notes`.
    pub(crate) fn open(
        &self,
        atlas: &Atlas,
        index: usize,
        notes: &mut Vec<String>,
    ) -> fewdoors::Result<Opened> {
        self.find_rooms(atlas.read(index)?, notes)
    }

    fn find_rooms(&self, mut map: Map, notes: &mut Vec<String>) -> fewdoors::Result<Opened> {
        notes.extend(title_lines_note(map.title_lines));
        notes.append(&mut map.notes);
        if let Some(gap) = self.gap {
            map.plan.set_gap(gap)?;
        }
        let mut rooms = Rooms::try_from(map.plan)?;
        notes.extend(rooms.notes());
        for pair in self.link.chunks(2) {
            rooms.link(rooms.place(&pair[0])?, rooms.place(&pair[1])?)?;
        }
        if !self.avoid.is_empty() {
            rooms.avoid(&self.avoid)?;
        }
        let (from, start_note) = match &self.from {
            Some(from) => (rooms.place(from)?, None),
            None => (rooms.start(), start_note(&rooms)),
        };
        Ok(Opened { rooms, from, start_note })
    }

    /// The index of the one map that is meant.
    pub(crate) fn pick(&self, input: &Input, atlas: &Atlas) -> Result<usize, Failure> {
        for fault in atlas.faults() {
            note(format_args!("{input}: a damaged part is left out: {fault}"));
        }
        let things = if atlas.format(0) == Some(Format::Judge) { "cases" } else { "maps" };
        input.note_first_of(atlas.count(), things, self.select.is_some());
        let index = self.select.as_deref().map_or(Ok(0), |which| atlas.find(which));
        index.map_err(|error| input.blame(error))
    }

    /// Finds the rooms of a map that stands alone, and gives its notes.
    pub(crate) fn open_alone(
        &self,
        input: &Input,
        map: fewdoors::Result<Map>,
    ) -> Result<(Rooms, Place), Failure> {
        let mut notes = Vec::new();
        let opened = map.and_then(|map| self.find_rooms(map, &mut notes));
        input.note_all(&notes);
        let Opened { rooms, from, start_note } = opened.map_err(|error| input.blame(error))?;
        input.note_all(start_note.as_slice());
        Ok((rooms, from))
    }
}

fn start_note(rooms: &Rooms) -> Option<String> {
    let room = rooms.fallback_start()?;
    let floor = rooms.floor_name(room.floor()).filter(|_| rooms.floors().len() > 1);
    let floor = floor.map_or_else(String::new, |name| format!("@{name}"));
    Some(format!(
        "no door leads outside, so the start is the largest room with a door, {} at {}{floor}; --from picks another",
        room_title(room),
        room.at()
    ))
}

impl MapOptions {
    /// Reads the map and finds its rooms. Also gives the place to start from.
    pub(crate) fn open(&self) -> Result<(Rooms, Place), Failure> {
        let (atlas, index) = self.atlas(&self.settings.reading.reader()?)?;
        let map = atlas.read(index);
        drop(atlas);
        self.settings.open_alone(&self.input, map)
    }

    /// The same, with the map's own picture if it has one.
    pub(crate) fn open_with_art(&self) -> Result<((Rooms, Place), Option<Art>), Failure> {
        let (atlas, index) = self.atlas(&self.settings.reading.reader()?.whole_files())?;
        let opened = self.settings.open_alone(&self.input, atlas.read(index))?;
        let art = atlas
            .art(index)
            .inspect_err(|cause| note(format_args!("{}: no art is drawn: {cause}", self.input)));
        Ok((opened, art.ok()))
    }

    fn atlas(&self, reader: &MapReader) -> Result<(Atlas, usize), Failure> {
        let atlas = self.input.atlas(reader).map_err(|error| self.input.blame(error))?;
        self.settings.pick(&self.input, &atlas).map(|index| (atlas, index))
    }

    /// For a command that shows depths. From solid ground there are none.
    pub(crate) fn note_solid_start(&self, rooms: &Rooms, from: Place) {
        if rooms.depths(from).iter().all(Option::is_none) {
            note(format_args!(
                "{}: the start is in solid ground, so no room has a depth",
                self.input
            ));
        }
    }

    /// The place that `--to` gives, or else a judge case's target.
    pub(crate) fn destination(
        &self,
        rooms: &Rooms,
        to: Option<&str>,
    ) -> Result<Option<Place>, Failure> {
        let given =
            to.map(|to| rooms.place(to)).transpose().map_err(|error| self.input.blame(error))?;
        Ok(given.or(rooms.target()))
    }
}

pub(crate) fn room_title(room: Room<'_>) -> String {
    room.name().map_or_else(
        || format!("room {}", room.id()),
        |name| format!("room {} ({name})", room.id()),
    )
}
