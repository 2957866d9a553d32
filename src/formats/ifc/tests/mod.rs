mod faults;
mod rules;
mod shapes;
mod stairs;
mod twin;
mod writer;

use writer::{Block, PLAIN, Writer};

use crate::{Input, Options, Project, Rooms};

/// The heights of a room on the ground floor, and of one over it.
const LOW: [f64; 2] = [0.0, 2.8];
const HIGH: [f64; 2] = [3.0, 5.8];

/// A box by its ranges of x, y and z.
fn block([x0, x1]: [f64; 2], [y0, y1]: [f64; 2], [z0, z1]: [f64; 2]) -> Block {
    [[x0, y0, z0], [x1, y1, z1]]
}

/// A straight flight along y, from its foot: each step rises by 0.2, and goes `run` further.
fn flight([x, y, z]: [f64; 3], steps: u8, run: f64) -> Vec<Block> {
    let step = |step: f64| {
        let [near, far] = [step, step + 1.0].map(|count| y + run * count);
        block([x, x + 1.0], [near.min(far), near.max(far)], [z, z + 0.2 * (step + 1.0)])
    };
    (0..steps).map(f64::from).map(step).collect()
}

/// A model whose ground floor has the rooms West and East, 4 m square, with a gap of 0.2 m between
/// them.
fn two_rooms() -> Writer {
    let mut model = Writer::new(PLAIN);
    model.storey("Ground", 0.0);
    model.space(["1", "West"], &[block([0.0, 4.0], [0.0, 4.0], [0.0, 2.8])]);
    model.space(["2", "East"], &[block([4.2, 8.2], [0.0, 4.0], [0.0, 2.8])]);
    model
}

/// The rooms of a model, and the notes on it, a line each.
fn read(text: &str) -> crate::Result<(Rooms, String)> {
    let mut notes = Vec::new();
    let project = Project::new(Input::stream("", text.as_bytes()), Options::default(), &mut notes)?;
    let rooms = project.into_selected(&mut notes)?.rooms().clone();
    Ok((rooms, notes.iter().map(|note| note.message.as_str()).collect::<Vec<_>>().join("\n")))
}

/// Each door and link, with the names of its rooms, in order.
fn graph(rooms: &Rooms) -> Vec<String> {
    let edge = |kind: &str, ids: [crate::RoomId; 2]| {
        let mut names = ids.map(|id| rooms.room(id).unwrap().name().unwrap_or("-").to_owned());
        names.sort();
        format!("{kind} {} {}", names[0], names[1])
    };
    let mut edges: Vec<_> = rooms.doors().iter().map(|door| edge("door", door.rooms)).collect();
    edges.extend(rooms.links().iter().map(|link| edge(link.kind.name(), link.rooms)));
    edges.sort();
    edges
}

fn graph_of(model: Writer) -> Vec<String> {
    graph(&read(&model.finish()).unwrap().0)
}
