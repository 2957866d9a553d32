//! Writes IFC models whose elements are made of boxes, in any schema, unit and kind of body.

use std::fmt::Write;

/// The low and the high corner of a box, in metres.
pub(super) type Block = [[f64; 3]; 2];

pub(super) const SCHEMAS: [&str; 4] = ["IFC2X_FINAL", "IFC2X3", "IFC4", "IFC4X3_ADD2"];

/// The name of each unit, and its size in metres.
pub(super) const UNITS: [(&str, f64); 5] =
    [("$", 1.0), (".CENTI.", 0.01), (".MILLI.", 0.001), ("FOOT", 0.3048), ("INCH", 0.0254)];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Rectangle,
    Polyline,
    Indexed,
    Composite,
    Sideways,
    Faceted,
    Surface,
    Advanced,
    Polygonal,
    Triangulated,
    Mapped,
    Clipped,
}

pub(super) const KINDS: [Kind; 12] = {
    use Kind::*;
    [
        Rectangle,
        Polyline,
        Indexed,
        Composite,
        Sideways,
        Faceted,
        Surface,
        Advanced,
        Polygonal,
        Triangulated,
        Mapped,
        Clipped,
    ]
};

/// The faces of a box, by its corners. Bit 0 of a corner's index is its x, bit 1 its y and bit 2
/// its z.
const FACES: [[usize; 4]; 6] =
    [[0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3], [0, 4, 6, 2], [1, 3, 7, 5]];

#[derive(Clone, Copy, Debug)]
pub(super) struct Style {
    pub(super) schema: &'static str,
    pub(super) unit: (&'static str, f64),
    pub(super) kind: Kind,
    /// How far the building is turned, in radians, and where it stands, in metres.
    pub(super) angle: f64,
    pub(super) origin: [f64; 3],
}

pub(super) const PLAIN: Style =
    Style { schema: "IFC4", unit: UNITS[0], kind: Kind::Rectangle, angle: 0.0, origin: [0.0; 3] };

/// Entities are known by their references, such as `#7`.
pub(super) struct Writer {
    style: Style,
    lines: Vec<String>,
    context: String,
    building: String,
    placement: String,
    /// Each storey, with its spaces and its other elements.
    storeys: Vec<(String, [Vec<String>; 2])>,
}

fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    format!("({})", items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(","))
}

fn real(number: f64) -> String {
    format!("{:.9}", number + 0.0).trim_end_matches('0').to_owned()
}

impl Writer {
    pub(super) fn new(style: Style) -> Self {
        let [context, building, placement] = Default::default();
        let mut own =
            Self { style, lines: Vec::new(), context, building, placement, storeys: Vec::new() };
        let unit = match style.unit {
            (name @ ("FOOT" | "INCH"), size) => {
                let metre = own.add("IFCSIUNIT(*,.LENGTHUNIT.,$,.METRE.)");
                let measure =
                    own.add(format!("IFCMEASUREWITHUNIT(IFCLENGTHMEASURE({size}),{metre})"));
                let exponents = own.add("IFCDIMENSIONALEXPONENTS(1,0,0,0,0,0,0)");
                own.add(format!(
                    "IFCCONVERSIONBASEDUNIT({exponents},.LENGTHUNIT.,'{name}',{measure})"
                ))
            }
            (prefix, _) => own.add(format!("IFCSIUNIT(*,.LENGTHUNIT.,{prefix},.METRE.)")),
        };
        let units = own.add(format!("IFCUNITASSIGNMENT(({unit}))"));
        let axes = own.axes([0.0; 3], 0.0);
        own.context =
            own.add(format!("IFCGEOMETRICREPRESENTATIONCONTEXT($,'Model',3,1.E-5,{axes},$)"));
        let project =
            own.rooted("IFCPROJECT", "Arts centre", &format!("$,$,$,({}),{units}", own.context));
        let axes = own.axes(style.origin, style.angle);
        own.placement = own.add(format!("IFCLOCALPLACEMENT($,{axes})"));
        let rest = format!("$,{},$,$,.ELEMENT.,$,$,$", own.placement);
        own.building = own.rooted("IFCBUILDING", "Arts centre", &rest);
        own.relate("AGGREGATES", &project, &list([&own.building]));
        own
    }

    /// An entity that has been written before is shared.
    pub(super) fn add(&mut self, entity: impl Into<String>) -> String {
        let entity = entity.into();
        let index = self.lines.iter().position(|line| *line == entity).unwrap_or_else(|| {
            self.lines.push(entity);
            self.lines.len() - 1
        });
        format!("#{}", index + 1)
    }

    /// An entity with a `GlobalId`. `rest` is its attributes after the description.
    fn rooted(&mut self, kind: &str, name: &str, rest: &str) -> String {
        let name = if name.is_empty() { "$".to_owned() } else { format!("'{name}'") };
        self.add(format!("{kind}('0fewdoors{:013}',$,{name},$,{rest})", self.lines.len() + 1))
    }

    pub(super) fn relate(&mut self, kind: &str, first: &str, second: &str) {
        self.rooted(&format!("IFCREL{kind}"), "", &format!("{first},{second}"));
    }

    fn length(&self, metres: f64) -> String {
        real(metres / self.style.unit.1)
    }

    fn coordinates(&self, point: &[f64]) -> String {
        list(point.iter().map(|&metres| self.length(metres)))
    }

    pub(super) fn point(&mut self, point: &[f64]) -> String {
        self.add(format!("IFCCARTESIANPOINT({})", self.coordinates(point)))
    }

    fn direction(&mut self, ratios: &[f64]) -> String {
        self.add(format!("IFCDIRECTION({})", list(ratios.iter().copied().map(real))))
    }

    fn axes(&mut self, origin: [f64; 3], angle: f64) -> String {
        let origin = self.point(&origin);
        let [z, x] =
            [[0.0, 0.0, 1.0], [angle.cos(), angle.sin(), 0.0]].map(|axis| self.direction(&axis));
        self.add(format!("IFCAXIS2PLACEMENT3D({origin},{z},{x})"))
    }

    pub(super) fn extruded(&mut self, profile: &str, [bottom, top]: [f64; 2]) -> String {
        let axes = self.axes([0.0, 0.0, bottom], 0.0);
        self.swept(profile, &axes, top - bottom)
    }

    fn swept(&mut self, profile: &str, axes: &str, depth: f64) -> String {
        let up = self.direction(&[0.0, 0.0, 1.0]);
        self.add(format!("IFCEXTRUDEDAREASOLID({profile},{axes},{up},{})", self.length(depth)))
    }

    fn polyline(&mut self, corners: &[[f64; 2]]) -> String {
        let points = list(corners.iter().map(|corner| self.point(corner)));
        self.add(format!("IFCPOLYLINE({points})"))
    }

    fn profile(&mut self, kind: Kind, [x0, y0]: [f64; 2], [x1, y1]: [f64; 2]) -> String {
        let ring = [[x0, y0], [x1, y0], [x1, y1], [x0, y1], [x0, y0]];
        let curve = match kind {
            Kind::Polyline => self.polyline(&ring),
            Kind::Indexed => {
                let corners = list(ring[..4].iter().map(|corner| self.coordinates(corner)));
                let points = self.add(format!("IFCCARTESIANPOINTLIST2D({corners})"));
                self.add(format!("IFCINDEXEDPOLYCURVE({points},(IFCLINEINDEX((1,4,3)),IFCLINEINDEX((3,2,1))),.F.)"))
            }
            Kind::Composite => {
                let halves = [(".T.", [0, 1, 2]), (".F.", [0, 3, 2])].map(|(sense, corners)| {
                    let half = self.polyline(&corners.map(|index| ring[index]));
                    self.add(format!("IFCCOMPOSITECURVESEGMENT(.CONTINUOUS.,{sense},{half})"))
                });
                self.add(format!("IFCCOMPOSITECURVE({},.F.)", list(halves)))
            }
            _ => {
                let centre = self.point(&[f64::midpoint(x0, x1), f64::midpoint(y0, y1)]);
                let axes = self.add(format!("IFCAXIS2PLACEMENT2D({centre},$)"));
                let [x, y] = [x1 - x0, y1 - y0].map(|size| self.length(size));
                return self.add(format!("IFCRECTANGLEPROFILEDEF(.AREA.,$,{axes},{x},{y})"));
            }
        };
        self.add(format!("IFCARBITRARYCLOSEDPROFILEDEF(.AREA.,$,{curve})"))
    }

    fn shell(&mut self, corners: [[f64; 3]; 8], has_edges: bool) -> String {
        let points = corners.map(|corner| self.point(&corner));
        let faces = FACES.map(|face| {
            let ring = if has_edges {
                let edges = [0, 1, 2, 3].map(|side| {
                    let [from, to] = [face[side], face[(side + 1) % 4]];
                    let [first, last] = [from.min(to), from.max(to)].map(|end| &points[end]);
                    let line = self.add(format!("IFCPOLYLINE(({first},{last}))"));
                    let [first, last] =
                        [first, last].map(|end| self.add(format!("IFCVERTEXPOINT({end})")));
                    let edge = self.add(format!("IFCEDGECURVE({first},{last},{line},.T.)"));
                    self.add(format!(
                        "IFCORIENTEDEDGE(*,*,{edge},.{}.)",
                        if from < to { 'T' } else { 'F' }
                    ))
                });
                self.add(format!("IFCEDGELOOP({})", list(edges)))
            } else {
                self.add(format!("IFCPOLYLOOP({})", list(face.map(|corner| &points[corner]))))
            };
            let bound = self.add(format!("IFCFACEOUTERBOUND({ring},.T.)"));
            self.add(format!("IFCFACE(({bound}))"))
        });
        self.add(format!("IFCCLOSEDSHELL({})", list(faces)))
    }

    fn item(&mut self, kind: Kind, block @ [[x0, y0, z0], [x1, y1, z1]]: Block) -> String {
        let corners: [[f64; 3]; 8] =
            std::array::from_fn(|corner| [0, 1, 2].map(|axis| block[corner >> axis & 1][axis]));
        let entity = match kind {
            Kind::Rectangle | Kind::Polyline | Kind::Indexed | Kind::Composite => {
                let profile = self.profile(kind, [x0, y0], [x1, y1]);
                return self.extruded(&profile, [z0, z1]);
            }
            Kind::Sideways => {
                let profile = self.profile(kind, [y0, z0], [y1, z1]);
                let origin = self.point(&[x0, 0.0, 0.0]);
                let [z, x] = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0]].map(|axis| self.direction(&axis));
                let axes = self.add(format!("IFCAXIS2PLACEMENT3D({origin},{z},{x})"));
                return self.swept(&profile, &axes, x1 - x0);
            }
            Kind::Faceted => format!("IFCFACETEDBREP({})", self.shell(corners, false)),
            Kind::Surface => format!("IFCFACEBASEDSURFACEMODEL(({}))", self.shell(corners, false)),
            Kind::Advanced => format!("IFCADVANCEDBREP({})", self.shell(corners, true)),
            Kind::Polygonal | Kind::Triangulated => {
                let corners = list(corners.map(|corner| self.coordinates(&corner)));
                let points = self.add(format!("IFCCARTESIANPOINTLIST3D({corners})"));
                let faces = FACES.map(|face| face.map(|corner| corner + 1));
                if kind == Kind::Polygonal {
                    let faces = faces
                        .map(|face| self.add(format!("IFCINDEXEDPOLYGONALFACE({})", list(face))));
                    format!("IFCPOLYGONALFACESET({points},.T.,{},$)", list(faces))
                } else {
                    let halves =
                        faces.iter().flat_map(|&[a, b, c, d]| [list([a, b, c]), list([a, c, d])]);
                    format!("IFCTRIANGULATEDFACESET({points},$,.T.,{},$)", list(halves))
                }
            }
            Kind::Mapped => {
                // A cube of 1 m, mirrored in y, and stretched.
                let cube = self.item(Kind::Faceted, [[0.0; 3], [1.0; 3]]);
                let map = self.map(&cube);
                let mirror = self.direction(&[0.0, -1.0, 0.0]);
                let origin = self.point(&[x0, y1, z0]);
                let [x, y, z] = [x1 - x0, y1 - y0, z1 - z0].map(real);
                let target = self.add(format!(
                    "IFCCARTESIANTRANSFORMATIONOPERATOR3DNONUNIFORM($,{mirror},{origin},{x},$,{y},{z})"
                ));
                format!("IFCMAPPEDITEM({map},{target})")
            }
            Kind::Clipped => {
                let solid = self.item(Kind::Polyline, block);
                let axes = self.axes([0.0, 0.0, z1], 0.0);
                let plane = self.add(format!("IFCPLANE({axes})"));
                let above = self.add(format!("IFCHALFSPACESOLID({plane},.F.)"));
                format!("IFCBOOLEANCLIPPINGRESULT(.DIFFERENCE.,{solid},{above})")
            }
        };
        self.add(entity)
    }

    pub(super) fn items(&mut self, blocks: &[Block]) -> Vec<String> {
        blocks.iter().map(|&block| self.item(self.style.kind, block)).collect()
    }

    fn representation(&mut self, items: &[String]) -> String {
        self.add(format!(
            "IFCSHAPEREPRESENTATION({},'Body','SweptSolid',{})",
            self.context,
            list(items)
        ))
    }

    /// `items` are references with commas between them.
    pub(super) fn map(&mut self, items: &str) -> String {
        let representation = self.representation(&[items.to_owned()]);
        let axes = self.axes([0.0; 3], 0.0);
        self.add(format!("IFCREPRESENTATIONMAP({axes},{representation})"))
    }

    /// The elements that follow are in this storey.
    pub(super) fn storey(&mut self, name: &str, elevation: f64) {
        let rest = format!("$,$,$,$,.ELEMENT.,{}", self.length(elevation));
        let storey = self.rooted("IFCBUILDINGSTOREY", name, &rest);
        self.storeys.push((storey, Default::default()));
    }

    /// An element at the building's origin, or else with an origin and an angle of its own. `rest`
    /// is its attributes after its shape.
    pub(super) fn element(
        &mut self,
        (kind, name): (&str, &str),
        frame: Option<([f64; 3], f64)>,
        items: &[String],
        rest: &str,
    ) -> String {
        let (origin, angle) = frame.unwrap_or_default();
        let axes = self.axes(origin, angle);
        self.lines.push(format!("IFCLOCALPLACEMENT({},{axes})", self.placement));
        let placement = format!("#{}", self.lines.len());
        let mut shape = "$".to_owned();
        if !items.is_empty() {
            let representation = self.representation(items);
            shape = self.add(format!("IFCPRODUCTDEFINITIONSHAPE($,$,({representation}))"));
        }
        let element = self.rooted(kind, name, &format!("$,{placement},{shape},{rest}"));
        if let Some((_, elements)) = self.storeys.last_mut().filter(|_| kind != "IFCOPENINGELEMENT")
        {
            elements[usize::from(kind != "IFCSPACE")].push(element.clone());
        }
        element
    }

    /// An element of boxes that has no attribute of note.
    pub(super) fn solid(&mut self, kind: &str, blocks: &[Block]) -> String {
        let items = self.items(blocks);
        self.element((kind, ""), None, &items, "$,$")
    }

    pub(super) fn space_of(&mut self, [number, name]: [&str; 2], items: &[String]) -> String {
        self.element(("IFCSPACE", number), None, items, &format!("'{name}',.ELEMENT.,.INTERNAL.,$"))
    }

    pub(super) fn space(&mut self, names: [&str; 2], blocks: &[Block]) -> String {
        let items = self.items(blocks);
        self.space_of(names, &items)
    }

    /// An opening in a `wall`, with the middle of its sill at `frame`.
    pub(super) fn opening(
        &mut self,
        wall: &str,
        frame: ([f64; 3], f64),
        [width, height]: [f64; 2],
    ) -> String {
        let items = self.items(&[[[-width / 2.0, -0.6, 0.0], [width / 2.0, 0.6, height]]]);
        let opening = self.element(("IFCOPENINGELEMENT", ""), Some(frame), &items, "$,$");
        self.relate("VOIDSELEMENT", wall, &opening);
        opening
    }

    /// A door that fills an opening in its `wall`, or else stands by itself.
    pub(super) fn door(
        &mut self,
        wall: Option<&str>,
        frame: ([f64; 3], f64),
        width: f64,
    ) -> String {
        let items = self.items(&[[[-width / 2.0, -0.02, 0.0], [width / 2.0, 0.02, 2.1]]]);
        let more = if self.style.schema.starts_with("IFC4") { ",$,$,$" } else { "" };
        let rest = format!("$,{},{}{more}", self.length(2.1), self.length(width));
        let door = self.element(("IFCDOOR", ""), Some(frame), &items, &rest);
        if let Some(wall) = wall {
            let opening = self.opening(wall, frame, [width, 2.1]);
            self.relate("FILLSELEMENT", &opening, &door);
        }
        door
    }

    pub(super) fn finish(mut self) -> String {
        let storeys = std::mem::take(&mut self.storeys);
        self.relate("AGGREGATES", &self.building.clone(), &list(storeys.iter().map(|own| &own.0)));
        for (storey, [spaces, others]) in &storeys {
            self.relate("AGGREGATES", storey, &list(spaces));
            self.relate("CONTAINEDINSPATIALSTRUCTURE", &list(others), storey);
        }
        let mut text = format!(
            "ISO-10303-21;\nHEADER;\nFILE_DESCRIPTION((''),'2;1');\nFILE_NAME('','',(''),(''),'','','');\n\
             FILE_SCHEMA(('{}'));\nENDSEC;\nDATA;\n",
            self.style.schema
        );
        for (number, line) in (1..).zip(&self.lines) {
            writeln!(text, "#{number}={line};").unwrap();
        }
        text + "ENDSEC;\nEND-ISO-10303-21;\n"
    }
}
