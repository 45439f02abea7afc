//! The steps from a file's bytes to an asset.

use std::path::Path;

use crate::conversion::{Mode, Settings};
use crate::layout::Layout;
use crate::palette::{Recognised, recognise};
use crate::read::{self, Source};
use crate::{Asset, Error, Palette};

pub(crate) struct Outcome<A> {
    pub asset: A,
    pub palette: Palette,
    pub notes: Vec<String>,
}

pub(crate) fn run<A: Asset>(
    bytes: &[u8],
    path: &Path,
    settings: &Settings,
) -> Result<Outcome<A>, Error> {
    let Source::Raster(raster) = read::decode(bytes, path, read::MOST_PIXELS)?;
    let Recognised {
        picture,
        palette,
        liberties: mut notes,
    } = recognise(&raster, settings.palette.as_ref())?;
    let layout = Layout {
        shape: A::shape(settings),
        scale: settings.scale,
        narrow: settings.narrow,
        frames: raster.frames(),
    };
    let (picture, origin) = layout.restore(&picture, &mut notes)?;
    let mut settings = settings.clone();
    if origin.is_narrow() {
        settings.mode.get_or_insert(Mode::Multicolour);
    }
    let asset = A::fit(&picture, &settings).map_err(|error| error.seen_from(origin))?;
    Ok(Outcome {
        asset,
        palette,
        notes,
    })
}
