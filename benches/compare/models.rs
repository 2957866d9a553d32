//! The workloads of IFC models.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use crate::files::scratch;
use crate::timing::{FEWDOORS, HEADINGS, IFC, time};

const FLOORS: u32 = 20;
const ROOMS_IN_A_ROW: u32 = 25;
const ROWS: u32 = 10;

/// So many faces to a desk make the model 300 MB.
const FACES: u32 = 193;

struct Model {
    file: BufWriter<File>,
    entities: u32,
}

impl Model {
    /// Gives the entity's number.
    fn add(&mut self, entity: &str) -> io::Result<u32> {
        self.entities += 1;
        writeln!(self.file, "#{}={entity};", self.entities).map(|()| self.entities)
    }

    fn element(&mut self, kind: &str, [x, y, z]: [f64; 3], item: u32) -> io::Result<u32> {
        let origin = self.add(&format!("IFCCARTESIANPOINT(({x:?},{y:?},{z:?}))"))?;
        let axes = self.add(&format!("IFCAXIS2PLACEMENT3D(#{origin},$,$)"))?;
        let placement = self.add(&format!("IFCLOCALPLACEMENT($,#{axes})"))?;
        let body = self.add(&format!("IFCSHAPEREPRESENTATION($,'Body',$,(#{item}))"))?;
        let shape = self.add(&format!("IFCPRODUCTDEFINITIONSHAPE($,$,(#{body}))"))?;
        self.add(&format!("{kind}('{shape:022}',$,'{shape}',$,$,#{placement},#{shape},$)"))
    }

    /// An element that is a box around the middle of its base.
    fn block(&mut self, kind: &str, middle: [f64; 3], [x, y, z]: [f64; 3]) -> io::Result<u32> {
        let profile = self.add(&format!("IFCRECTANGLEPROFILEDEF(.AREA.,$,$,{x:?},{y:?})"))?;
        let up = self.add("IFCDIRECTION((0.,0.,1.))")?;
        let solid = self.add(&format!("IFCEXTRUDEDAREASOLID(#{profile},$,#{up},{z:?})"))?;
        self.element(kind, middle, solid)
    }

    /// A room with a desk, and a wall with a door on its south side.
    fn room(&mut self, [x, y, z]: [f64; 3]) -> io::Result<()> {
        self.block("IFCSPACE", [x, y, z], [3.8, 4.8, 2.8])?;
        let south = [x, y - 2.5, z];
        let wall = self.block("IFCWALL", south, [4.0, 0.2, 2.8])?;
        let opening = self.block("IFCOPENINGELEMENT", south, [0.9, 0.4, 2.1])?;
        let door = self.block("IFCDOOR", south, [0.9, 0.04, 2.1])?;
        self.add(&format!("IFCRELVOIDSELEMENT('v{door:021}',$,$,$,#{wall},#{opening})"))?;
        self.add(&format!("IFCRELFILLSELEMENT('f{door:021}',$,$,$,#{opening},#{door})"))?;
        let mut faces = Vec::new();
        for face in (0..FACES).map(f64::from) {
            let corner = |turn: f64| {
                let (sin, cos) = (face + turn).sin_cos();
                format!("IFCCARTESIANPOINT(({sin:.6},{cos:.6},{:.6}))", face / 250.0)
            };
            let mut corners = Vec::new();
            for turn in [0.0, 0.3, 0.6] {
                corners.push(format!("#{}", self.add(&corner(turn))?));
            }
            let ring = self.add(&format!("IFCPOLYLOOP(({}))", corners.join(",")))?;
            let bound = self.add(&format!("IFCFACEOUTERBOUND(#{ring},.T.)"))?;
            faces.push(format!("#{}", self.add(&format!("IFCFACE((#{bound}))"))?));
        }
        let shell = self.add(&format!("IFCCLOSEDSHELL(({}))", faces.join(",")))?;
        let desk = self.add(&format!("IFCFACETEDBREP(#{shell})"))?;
        self.element("IFCFURNITURE", [x, y, z], desk).map(drop)
    }
}

/// A tower of 5,000 rooms. As in real models, nearly all of its bytes are furniture.
fn tower() -> io::Result<PathBuf> {
    let path = scratch("tower.ifc");
    let mut model = Model { file: BufWriter::new(File::create(&path)?), entities: 0 };
    writeln!(model.file, "ISO-10303-21;\nHEADER;\nFILE_SCHEMA(('IFC4'));\nENDSEC;\nDATA;")?;
    let metre = model.add("IFCSIUNIT(*,.LENGTHUNIT.,$,.METRE.)")?;
    let units = model.add(&format!("IFCUNITASSIGNMENT((#{metre}))"))?;
    model.add(&format!("IFCPROJECT('{units:022}',$,'Tower',$,$,$,$,$,#{units})"))?;
    for floor in 0..FLOORS {
        for room in 0..ROOMS_IN_A_ROW * ROWS {
            let at = [4 * (room % ROOMS_IN_A_ROW), 5 * (room / ROOMS_IN_A_ROW), 3 * floor];
            model.room(at.map(f64::from))?;
        }
    }
    writeln!(model.file, "ENDSEC;\nEND-ISO-10303-21;")?;
    model.file.flush().map(|()| path)
}

/// `baseline` is a command that takes a model, and prints the seconds that it took to open it and
/// make its shapes.
pub(crate) fn all(models: &[PathBuf], baseline: Option<&str>) -> io::Result<()> {
    println!("| {HEADINGS} | Compared |");
    let mut logs = Vec::new();
    for model in models {
        let name = model.to_string_lossy();
        let ours = time(&[(vec![FEWDOORS, "rooms", &name, IFC], model)], 9)?.remove(0);
        let mut comparison = String::new();
        if let Some(baseline) = baseline {
            let words = baseline.split_whitespace().chain([&*name]).collect();
            let theirs = time(&[(words, model)], 3).ok();
            let seconds = theirs.and_then(|timings| timings[0].output.trim().parse::<f64>().ok());
            let ratio = seconds.map(|seconds| 1e3 * seconds / ours.milliseconds);
            logs.extend(ratio.map(f64::ln));
            comparison = ratio
                .map_or("the baseline fails".into(), |ratio| format!("{ratio:.1} times as fast"));
        }
        println!(
            "| `rooms`, {} | {ours} | {comparison} |",
            model.file_name().unwrap_or_default().display()
        );
    }
    if !logs.is_empty() {
        let mean = (logs.iter().sum::<f64>() / logs.len() as f64).exp();
        println!("| Geometric mean | | | | {mean:.1} times as fast |");
    }
    let tower = tower()?;
    let megabytes = fs::metadata(&tower)?.len() as f64 / 1e6;
    let ours = time(&[(vec![FEWDOORS, "rooms", "-", IFC], &tower)], 5)?.remove(0);
    let ratio = ours.megabytes / megabytes;
    println!(
        "| `rooms`, a model of {megabytes:.0} MB | {ours} | {ratio:.2} times its size in memory |"
    );
    Ok(())
}
