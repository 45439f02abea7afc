//! The builder that says how a file is converted, and its result.

use std::marker::PhantomData;
use std::ops::Deref;
use std::path::PathBuf;

use c64_graphics::Colour;

use crate::asset::Asset;
use crate::{Bitmap, Charset, Error, Palette, Picture, SpriteSheet, pipeline, read, script};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    Hires,
    Multicolour,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Storage {
    #[default]
    Plain,
    Aligned,
    Placed(u16),
}

/// Everything that the builder's methods set. It is public only to be named by a sealed trait.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub(crate) mode: Option<Mode>,
    pub(crate) background: Option<Colour>,
    pub(crate) shared: Option<[Colour; 2]>,
    pub(crate) palette: Option<Palette>,
    pub(crate) scale: Option<usize>,
    pub(crate) narrow: bool,
    pub(crate) dither: bool,
    pub(crate) part: bool,
    pub(crate) packed: bool,
    pub(crate) packed_end: Option<u16>,
    /// It lies in the next of the engine's sprite shapes, unless it is given a place.
    pub(crate) takes_shapes: bool,
    pub(crate) keep_order: bool,
    pub(crate) frame: Option<(usize, usize)>,
    pub(crate) overlay: bool,
    pub(crate) overlay_colour: Option<Colour>,
    pub(crate) storage: Storage,
    pub(crate) screen_storage: Storage,
}

impl Settings {
    /// Whether data in this mode, and with these shared colours, is what was asked for.
    pub(crate) fn agree(&self, is_multicolour: bool, shared: Option<[Colour; 2]>) -> bool {
        self.mode
            .is_none_or(|mode| is_multicolour == (mode == Mode::Multicolour))
            && (!is_multicolour || self.shared.is_none() || self.shared == shared)
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        let sides = 1..=read::LONGEST_SIDE;
        if self.scale.is_some_and(|scale| !sides.contains(&scale)) {
            return Err(Error::new(format!(
                "`scale` must be from 1 to {}",
                sides.end()
            )));
        }
        if self
            .frame
            .is_some_and(|(width, height)| !sides.contains(&width) || !sides.contains(&height))
        {
            return Err(Error::new(format!(
                "each side of `frame` must be from 1 to {}",
                sides.end()
            )));
        }
        Ok(())
    }
}

/// Hires if that will do. If neither mode will, the error is that of the nearer one.
pub(crate) fn in_best_mode<T>(
    picture: &Picture,
    settings: &Settings,
    hires: impl FnOnce() -> Result<T, Error>,
    multicolour: impl FnOnce() -> Result<T, Error>,
) -> Result<T, Error> {
    match settings.mode {
        Some(Mode::Hires) => hires(),
        Some(Mode::Multicolour) => multicolour(),
        None => hires().or_else(|in_hires| {
            if in_hires.clashes().is_empty() {
                return Err(in_hires);
            }
            multicolour().map_err(|in_multicolour| {
                let (hires, multicolour) =
                    (in_hires.clashes().len(), in_multicolour.clashes().len());
                let is_nearer = multicolour < hires || picture.is_double_wide();
                if is_nearer { in_multicolour } else { in_hires }
            })
        }),
    }
}

/// A conversion to be made. End it with [`build`](Self::build) in a build script, and with
/// [`convert`](Self::convert) anywhere else.
#[derive(Clone, Debug)]
#[must_use = "nothing is converted until `build` or `convert` is called"]
pub struct Conversion<A> {
    path: PathBuf,
    name: Option<String>,
    settings: Settings,
    asset: PhantomData<A>,
}

impl<A: Asset> Conversion<A> {
    pub(crate) fn new(path: PathBuf) -> Self {
        let settings = Settings {
            storage: Storage::Aligned,
            ..Settings::default()
        };
        Self {
            path,
            name: None,
            settings,
            asset: PhantomData,
        }
    }

    pub(crate) fn with(mut self, change: impl FnOnce(&mut Settings)) -> Self {
        change(&mut self.settings);
        self
    }

    /// Insists on hires. By default multicolour is chosen when the picture needs it.
    pub fn hires(self) -> Self {
        self.with(|settings| settings.mode = Some(Mode::Hires))
    }

    /// Insists on multicolour.
    pub fn multicolour(self) -> Self {
        self.with(|settings| settings.mode = Some(Mode::Multicolour))
    }

    /// Sets the background, which for sprites is the colour that stands for transparent.
    pub fn background(self, colour: Colour) -> Self {
        self.with(|settings| settings.background = Some(colour))
    }

    /// Says which palette the picture is drawn in, or is to be dithered to.
    pub fn palette(self, palette: Palette) -> Self {
        self.with(|settings| settings.palette = Some(palette))
    }

    /// Says how many times the picture is enlarged. By default 2, 3 and 4 are recognised.
    pub fn scale(self, times: usize) -> Self {
        self.with(|settings| settings.scale = Some(times))
    }

    /// Says that each pixel of the picture is one multicolour pixel, to be shown twice as wide.
    pub fn narrow(self) -> Self {
        self.with(|settings| settings.narrow = true)
    }

    /// Fits a picture that cannot be shown exactly, such as a photograph, in place of failing.
    pub fn dither(self) -> Self {
        self.with(|settings| settings.dither = true)
    }

    /// Names the module. The default is the file's stem, in lower case with `_` between words.
    pub fn name(self, name: impl Into<String>) -> Self {
        Self {
            name: Some(name.into()),
            ..self
        }
    }

    /// Places the pixels at `address`, as a [`c64_graphics::Placed`]. By default they are
    /// [`c64_graphics::Aligned`], wherever the linker likes.
    pub fn at(self, address: u16) -> Self {
        self.with(|settings| settings.storage = Storage::Placed(address))
    }

    /// Leaves the pixels unaligned, for a program that copies them.
    pub fn plain(self) -> Self {
        self.with(|settings| settings.storage = Storage::Plain)
    }

    /// Reads the file and converts it.
    pub fn convert(&self) -> Result<Converted<A>, Error> {
        let bytes = read::read_file(&self.path).map_err(|error| error.in_file(&self.path))?;
        self.convert_bytes(&bytes)
    }

    /// Converts `bytes` as if they were the file's contents.
    pub fn convert_bytes(&self, bytes: &[u8]) -> Result<Converted<A>, Error> {
        let outcome = pipeline::run(bytes, &self.path, &self.settings);
        let pipeline::Outcome {
            asset,
            palette,
            notes,
        } = outcome.map_err(|error| error.in_file(&self.path))?;
        Ok(Converted {
            asset,
            palette,
            notes,
            path: self.path.clone(),
            settings: self.settings.clone(),
        })
    }

    /// Converts the file in a build script, for `c64_graphics::assets!` to include.
    ///
    /// Cargo runs the script again when the file changes. An error ends the script with its
    /// message; a colour clash also writes the marked picture, and names it.
    pub fn build(self) {
        println!("cargo::rerun-if-changed={}", self.path.display());
        let name = script::claim_module(self.name.as_deref(), &self.path);
        let converted = self.convert().unwrap_or_else(|error| {
            let path = script::output_path(&format!("{name}.clash.png"));
            match error.marked_png().map(|png| std::fs::write(&path, png)) {
                Some(Ok(())) => {
                    script::fail(format!("{error}\nThey are marked in {}", path.display()))
                }
                _ => script::fail(error),
            }
        });
        for note in converted.notes() {
            println!("cargo::warning={}: {note}", self.path.display());
        }
        script::write_module(
            &name,
            &converted.rust().unwrap_or_else(|error| script::fail(error)),
        );
    }
}

impl Conversion<Bitmap> {
    /// Places the bytes of a [`picture`](crate::picture()) just below `address`. At the end of the
    /// engine's bitmap they take none of the program's memory, and can be shown only first.
    pub fn packed_below(self, address: u16) -> Self {
        self.with(|settings| settings.packed_end = Some(address))
    }

    /// Takes a piece of a screen: any number of whole cells, stored row by row with no gaps.
    pub fn part(self) -> Self {
        self.with(|settings| settings.part = true)
    }

    /// Places `SCREEN` at `address`. By default it is plain data, to be copied.
    pub fn screen_at(self, address: u16) -> Self {
        self.with(|settings| settings.screen_storage = Storage::Placed(address))
    }
}

impl Conversion<Charset> {
    /// Sets the colours of $D022 and $D023, for bit pairs 01 and 10.
    pub fn shared(self, first: Colour, second: Colour) -> Self {
        self.with(|settings| settings.shared = Some([first, second]))
    }

    /// Takes every cell of the picture, even if it looks like a screenshot with a border.
    pub fn part(self) -> Self {
        self.with(|settings| settings.part = true)
    }

    /// Places `MAP` at `address`. By default it is plain data, to be copied.
    pub fn screen_at(self, address: u16) -> Self {
        self.with(|settings| settings.screen_storage = Storage::Placed(address))
    }
}

impl Conversion<SpriteSheet> {
    /// Sets the colours of $D025 and $D026, for bit pairs 01 and 11. Sheets that are on the screen
    /// together need the same ones.
    pub fn shared(self, first: Colour, second: Colour) -> Self {
        self.with(|settings| settings.shared = Some([first, second]))
    }

    /// Sets the size of a frame in hires pixels. A frame larger than 24 x 21 is a figure of
    /// several sprites, and a smaller one lies in the top left corner of its sprite.
    pub fn frame(self, width: usize, height: usize) -> Self {
        self.with(|settings| settings.frame = Some((width, height)))
    }

    /// Follows each sprite with a hires overlay, which adds one colour in single pixels.
    pub fn overlay(self) -> Self {
        self.with(|settings| settings.overlay = true)
    }

    /// As [`overlay`](Self::overlay), and says which colour the overlays have.
    pub fn overlay_colour(self, colour: Colour) -> Self {
        self.overlay()
            .with(|settings| settings.overlay_colour = Some(colour))
    }
}

/// The result of a conversion. It dereferences to the asset.
#[derive(Clone, Debug)]
pub struct Converted<A> {
    asset: A,
    palette: Palette,
    notes: Vec<String>,
    path: PathBuf,
    settings: Settings,
}

impl<A: Asset> Converted<A> {
    /// The bytes as the VIC-II reads them: 64 for each sprite; 8 for each character; or a bitmap's
    /// pixels and its screen, then in multicolour its colour RAM and one byte of background.
    pub fn bytes(&self) -> Vec<u8> {
        self.asset.bytes()
    }

    /// What the VIC-II shows for those bytes, laid out as the source was.
    pub fn preview(&self) -> Picture {
        self.asset.preview()
    }

    /// The palette that the picture was found to be in.
    pub fn palette(&self) -> &Palette {
        &self.palette
    }

    /// The guesses made and the liberties taken, which the user should hear of.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The body of a Rust module with the asset's constants. It fails for an address that the
    /// VIC-II cannot use, and for data too large for a static.
    pub fn rust(&self) -> Result<String, Error> {
        self.asset
            .rust(&self.settings)
            .map_err(|error| error.in_file(&self.path))
    }
}

impl<A> Deref for Converted<A> {
    type Target = A;

    fn deref(&self) -> &A {
        &self.asset
    }
}
