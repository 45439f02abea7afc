//! The states' outlines, from us-atlas's TopoJSON, and the projection that they are in.

use std::collections::HashMap;

use anyhow::{Context, Result};
use serde::Deserialize;

/// A place in the atlas, which is 975 x 610.
pub type Place = [f64; 2];

/// Islands that reach further west are left off the map: they are the far Aleutians.
const WESTERN_LIMIT: f64 = 24.0;

#[derive(Deserialize)]
struct Topology {
    transform: Transform,
    objects: Objects,
    arcs: Vec<Vec<Place>>,
}

#[derive(Deserialize)]
struct Transform {
    scale: Place,
    translate: Place,
}

#[derive(Deserialize)]
struct Objects {
    states: Collection,
}

#[derive(Deserialize)]
struct Collection {
    geometries: Vec<Geometry>,
}

#[derive(Deserialize)]
struct Geometry {
    #[serde(flatten)]
    arcs: Arcs,
    properties: Properties,
}

#[derive(Deserialize)]
#[serde(tag = "type", content = "arcs")]
enum Arcs {
    Polygon(Vec<Vec<isize>>),
    MultiPolygon(Vec<Vec<Vec<isize>>>),
}

#[derive(Deserialize)]
struct Properties {
    name: String,
}

/// The closed rings around a state's mainland and islands.
pub struct Outline(Vec<Vec<Place>>);

/// Every outline, by the state's name.
pub fn read(path: &str) -> Result<HashMap<String, Outline>> {
    println!("cargo::rerun-if-changed={path}");
    let bytes = std::fs::read(path)?;
    let topology: Topology = serde_json::from_str(&encoding_rs::UTF_8.decode(&bytes).0)?;
    let geometries = topology.objects.states.geometries.iter();
    geometries
        .map(|state| {
            Ok((
                state.properties.name.clone(),
                topology.outline(&state.arcs)?,
            ))
        })
        .collect()
}

impl Topology {
    fn outline(&self, arcs: &Arcs) -> Result<Outline> {
        let rings = match arcs {
            Arcs::Polygon(rings) => rings.clone(),
            Arcs::MultiPolygon(polygons) => polygons.concat(),
        };
        let mut outline = Vec::new();
        for ring in rings {
            let arcs = ring.into_iter().map(|arc| self.arc(arc));
            let ring = arcs.collect::<Result<Vec<_>>>()?.concat();
            let is_far_west = ring.iter().all(|&[x, _]| x < WESTERN_LIMIT * 2.0)
                && ring.iter().any(|&[x, _]| x < WESTERN_LIMIT);
            if !is_far_west {
                outline.push(ring);
            }
        }
        Ok(Outline(outline))
    }

    /// An arc is a list of steps. The complement of its number means it backwards.
    fn arc(&self, number: isize) -> Result<Vec<Place>> {
        let steps = self.arcs.get(number.max(!number) as usize);
        let Transform { scale, translate } = self.transform;
        let mut place = translate;
        let mut places = Vec::new();
        for step in steps.with_context(|| format!("there is no arc {number}"))? {
            place = [0, 1].map(|axis| place[axis] + step[axis] * scale[axis]);
            places.push(place);
        }
        if number < 0 {
            places.reverse();
        }
        Ok(places)
    }
}

impl Outline {
    pub fn places(&self) -> impl Iterator<Item = Place> {
        self.0.iter().flatten().copied()
    }

    /// Where the level line at `y` enters and leaves the state, from west to east.
    pub fn spans(&self, y: f64) -> Vec<[f64; 2]> {
        let mut crossings = Vec::new();
        for edge in self.0.iter().flat_map(|ring| ring.windows(2)) {
            let ([x0, y0], [x1, y1]) = (edge[0], edge[1]);
            if (y0 <= y) != (y1 <= y) {
                crossings.push(x0 + (x1 - x0) * (y - y0) / (y1 - y0));
            }
        }
        crossings.sort_by(f64::total_cmp);
        crossings.as_chunks().0.to_vec()
    }

    /// Whether a place is inside, or so nearly that the simplified coast may be to blame.
    pub fn holds(&self, [x, y]: Place) -> bool {
        const SLACK: f64 = 1.0;
        let mut spans = [-SLACK, 0.0, SLACK]
            .into_iter()
            .flat_map(|slack| self.spans(y + slack));
        spans.any(|[west, east]| west - SLACK <= x && x <= east + SLACK)
    }
}

/// One of the three Albers equal-area cones of d3's `geoAlbersUsa`, which made the atlas.
struct Cone {
    parallels: [f64; 2],
    meridian: f64,
    /// The longitude and latitude that land on `anchor`.
    centre: [f64; 2],
    anchor: Place,
    scale: f64,
}

const MAINLAND: Cone = Cone {
    parallels: [29.5, 45.5],
    meridian: -96.0,
    centre: [-96.6, 38.7],
    anchor: [487.5, 305.0],
    scale: 1300.0,
};
const ALASKA: Cone = Cone {
    parallels: [55.0, 65.0],
    meridian: -154.0,
    centre: [-156.0, 58.5],
    anchor: [88.4, 566.3],
    scale: 455.0,
};
const HAWAII: Cone = Cone {
    parallels: [8.0, 18.0],
    meridian: -157.0,
    centre: [-160.0, 19.9],
    anchor: [221.0, 580.6],
    scale: 1300.0,
};

/// Where a point of the globe lies in the atlas.
pub fn project(longitude: f64, latitude: f64) -> Place {
    let cone = match latitude {
        ..23.0 => HAWAII,
        50.0.. => ALASKA,
        _ => MAINLAND,
    };
    let [first, second] = cone.parallels.map(|parallel| parallel.to_radians().sin());
    let opening = (first + second) / 2.0;
    let unroll = |[longitude, latitude]: [f64; 2]| {
        let sine = latitude.to_radians().sin();
        let radius = (1.0 + first * second - 2.0 * opening * sine).sqrt() / opening;
        let angle = opening * (longitude - cone.meridian).to_radians();
        [radius * angle.sin(), radius * angle.cos()]
    };
    let (point, centre) = (unroll([longitude, latitude]), unroll(cone.centre));
    [0, 1].map(|axis| cone.anchor[axis] + cone.scale * (point[axis] - centre[axis]))
}
