use parlour::{Page, Text};

use super::{Next, Title};
use crate::studio::Studio;

pub type Credits = Page<Sources>;

pub struct Sources;

impl Text<Studio> for Sources {
    const HEADLINE: &str = "Higher or Lower";
    const LINES: &str = "\
Code, art and music: Parlour 64

>With thanks for the figures:

#Countries
CIA World Factbook, 2024-25

#Animals
Savage and West, 2007

#Foods
USDA, Release 28, 2015

#Elements
CRC Handbook 2016, via mendeleev";

    fn leave() -> Next {
        Next::switch(Title::first())
    }
}
