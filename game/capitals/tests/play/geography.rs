//! What the chart must show for each state.

use std::sync::LazyLock;

use c64_test::Screen;

const YELLOW: u8 = 7;
const GREEN: u8 = 5;
const BLUE: u8 = 6;
const WHITE: u8 = 1;
/// Inside the white band that bears an enlargement's caption.
const CAPTION: (i32, i32) = (227, 83);

/// A row of known_points.csv, with its names in capitals.
pub struct Known {
    pub state: String,
    pub capital: String,
    point: (i32, i32),
    enlargement: Option<(String, (i32, i32))>,
}

static KNOWN: LazyLock<Vec<Known>> = LazyLock::new(|| {
    let table = c64_assets::table::read("tests/play/known_points.csv", "known-points 1", &[]);
    let known = |row: c64_assets::table::Row| {
        let point = |x, y| Some((row.parse(x).ok()?, row.parse(y).ok()?));
        Known {
            state: row.text("state").to_uppercase(),
            capital: row.text("capital").to_uppercase(),
            point: point("x", "y").unwrap(),
            enlargement: point("enlarged_x", "enlarged_y")
                .map(|it| (row.text("enlargement").into(), it)),
        }
    };
    table.unwrap().rows().map(known).collect()
});

pub fn known(state: &str) -> &'static Known {
    let found = KNOWN.iter().find(|known| known.state == state);
    found.unwrap_or_else(|| panic!("{state:?} is not a state"))
}

pub fn is_a_capital(name: &str) -> bool {
    KNOWN.iter().any(|known| known.capital == name)
}

impl Known {
    /// The light covers this state's point and no other's, in the nation and in the enlargement.
    pub fn assert_lit(&self, screen: &Screen) {
        let colour = |(x, y)| screen.pixel(x, y).unwrap();
        let asked = &self.state;
        for other in KNOWN.iter() {
            let (name, is_asked) = (&other.state, other.state == *asked);
            assert_eq!(
                colour(other.point) == YELLOW,
                is_asked,
                "{name}, with {asked} asked"
            );
            if let (Some((shown, _)), Some((its, point))) = (&self.enlargement, &other.enlargement)
                && shown == its
            {
                let expected = if is_asked { YELLOW } else { GREEN };
                assert_eq!(
                    colour(*point),
                    expected,
                    "{name} enlarged, with {asked} asked"
                );
            }
        }
        let caption = if self.enlargement.is_some() {
            WHITE
        } else {
            BLUE
        };
        assert_eq!(colour(CAPTION), caption, "the pane, with {asked} asked");
    }
}
