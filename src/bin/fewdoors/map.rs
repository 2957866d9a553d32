//! The options that every command on a map shares.

use fewdoors::{Avoid, Format, Map, Place, Room, Rooms};

use crate::failure::{Failure, note};
use crate::input::Input;
use crate::reading::ReadOptions;

#[derive(clap::Args)]
pub(crate) struct MapOptions {
    /// A map in any format that fewdoors reads, or a module, a folder or a zip; `-` is standard input
    #[arg(value_name = "MAP")]
    pub(crate) input: Input,

    /// Where to start: X,Y, `outside`, room:ID or a name from the map, perhaps with @FLOOR [default: the map's own start, or the outside]
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true)]
    from: Option<String>,

    /// Treat doors or links as walls: door ids, or the kinds plain, secret, locked, see-through, stairs, lift, teleport and one-way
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
    select: Option<String>,

    #[command(flatten)]
    reading: ReadOptions,
}

impl MapOptions {
    /// Reads the map and finds its rooms. Also gives the place to start from.
    pub(crate) fn open(&self) -> Result<(Rooms, Place), Failure> {
        let (input, atlas) = (&self.input, self.input.atlas(&self.reading.reader())?);
        for fault in atlas.faults() {
            note(format_args!("{input}: a damaged part is left out: {fault}"));
        }
        let things = if atlas.format(0) == Some(Format::Judge) { "cases" } else { "maps" };
        input.note_first_of(atlas.count(), things, self.select.is_some());
        let index = self.select.as_deref().map_or(Ok(0), |which| atlas.find(which));
        let map = index.and_then(|index| atlas.read(index));
        drop(atlas);
        map.and_then(|map| self.find_rooms(map)).map_err(|error| input.blame(error))
    }

    fn find_rooms(&self, mut map: Map) -> fewdoors::Result<(Rooms, Place)> {
        self.input.note_title_lines(map.title_lines);
        self.input.note_all(&map.notes);
        if let Some(gap) = self.gap {
            map.plan.set_gap(gap)?;
        }
        let mut rooms = Rooms::new(&map.plan)?;
        self.input.note_all(&rooms.notes());
        for pair in self.link.chunks(2) {
            rooms.link(rooms.place(&pair[0])?, rooms.place(&pair[1])?)?;
        }
        if !self.avoid.is_empty() {
            rooms.avoid(&self.avoid)?;
        }
        let from =
            self.from.as_ref().map_or_else(|| Ok(self.start(&rooms)), |from| rooms.place(from))?;
        Ok((rooms, from))
    }

    fn start(&self, rooms: &Rooms) -> Place {
        if let Some(room) = rooms.fallback_start() {
            let floor = rooms.floor_name(room.floor()).filter(|_| rooms.floors().len() > 1);
            let floor = floor.map_or_else(String::new, |name| format!("@{name}"));
            note(format_args!(
                "{}: no door leads outside, so the start is the largest room with a door, {} at {}{floor}; --from picks another",
                self.input,
                room_title(room),
                room.at()
            ));
        }
        rooms.start()
    }

    /// As [`open`](Self::open), for a command that shows depths. From solid ground there are none.
    pub(crate) fn open_for_depths(&self) -> Result<(Rooms, Place), Failure> {
        let (rooms, from) = self.open()?;
        if rooms.depths(from).iter().all(Option::is_none) {
            note(format_args!(
                "{}: the start is in solid ground, so no room has a depth",
                self.input
            ));
        }
        Ok((rooms, from))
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
