//! Lays linked programs out on disks and on a cartridge.

use c64_media::{Disk, cartridge_with_data, crunch};

use super::catalogue::{Catalogue, ON_CARTRIDGE};
use super::{Release, ReleasedFile, ReleasedGame};
use crate::{Error, Program};

pub const LONGEST_NAME: usize = 16;
/// Kept free on each side.
const BLOCKS_FOR_SAVES: usize = 40;

/// A game, and the files that go on its side of the disk.
pub struct Contents {
    pub name: String,
    pub linked: Program,
    /// These two are crunched.
    pub lone: Option<Program>,
    pub on_disk: Program,
}

impl Contents {
    pub fn new(name: &str, linked: Program) -> Result<Self, Error> {
        let on_disk = linked.on_disk().crunched()?;
        Ok(Self {
            name: name.into(),
            lone: match on_disk.is_lone {
                true => Some(on_disk.clone()),
                false => linked.lone().map(Program::crunched).transpose()?,
            },
            on_disk,
            linked,
        })
    }

    /// Adds it all to a disk, and leaves `spare` blocks free.
    fn add_to(&self, disk: &mut Disk, spare: usize) -> Result<(), Error> {
        let mut add = || {
            disk.add_prg(&self.name, &self.on_disk.prg)?;
            self.on_disk
                .disk_files
                .iter()
                .try_for_each(|it| it.add_to(disk))
        };
        let cause = match add() {
            Ok(()) if disk.free_blocks() >= spare => return Ok(()),
            Ok(()) => format!("it leaves fewer than {BLOCKS_FOR_SAVES} blocks for saves"),
            Err(cause) => cause.to_string(),
        };
        let name = &self.name;
        Err(Error::Request(format!(
            "`{name}` does not go on a disk: {cause}"
        )))
    }
}

pub fn pack(
    name: &str,
    title: &str,
    menu: Option<&Program>,
    mut games: Vec<Contents>,
) -> Result<Release, Error> {
    // A menu is on every side and in the cartridge, so it keeps any parts in its own file.
    let too_large = || Error::Request("the menu's parts must fit in memory".into());
    let menu = menu.map(|it| it.lone().ok_or_else(too_large)).transpose()?;
    let menu = menu.as_ref();
    let catalogue = menu.map(Catalogue::read).transpose()?;
    if let Some(catalogue) = &catalogue {
        // One that is not offered is refused as the catalogue is filled in.
        games.sort_by_key(|game| catalogue.position(&game.name).ok());
    }
    let (disks, sides) = disks(title, catalogue.as_ref(), &games)?;
    let disks = disks.iter().enumerate().map(|(side, disk)| ReleasedFile {
        name: match side {
            0 => format!("{name}.d64"),
            _ => format!("{name}-side{}.d64", side + 1),
        },
        bytes: disk.as_bytes().into(),
    });

    let numbers = (games.iter().zip(ON_CARTRIDGE + 1..=u8::MAX)).map(|(it, at)| (&*it.name, at));
    let symbols = menu.map(|it| (it.name.clone(), it.symbols.clone()));
    let menu = catalogue.map(|it| it.fill_in(numbers)).transpose()?;
    let mut data = Vec::new();
    let programs = games.iter().map(|it| it.linked.on_cartridge(&mut data));
    let programs = Vec::from_iter(menu.iter().cloned().chain(programs));
    let programs = Vec::from_iter(programs.iter().map(Vec::as_slice));
    let cartridge =
        (menu.is_some() || games.len() == 1).then(|| cartridge_with_data(title, &programs, &data));
    let cartridge = cartridge.transpose().map_err(plainly)?;

    let games = games.into_iter().zip(sides);
    Ok(Release {
        games: Vec::from_iter(games.map(|(game, disk)| ReleasedGame {
            name: game.name,
            lone: game.lone,
            on_disk: game.on_disk,
            extras: game.linked.disk_files,
            disk,
        })),
        menu: symbols,
        disks: disks.collect(),
        cartridge: cartridge.map(|bytes| ReleasedFile {
            name: format!("{name}.crt"),
            bytes,
        }),
    })
}

/// The sides, and the index of each game's.
fn disks(
    title: &str,
    catalogue: Option<&Catalogue>,
    games: &[Contents],
) -> Result<(Vec<Disk>, Vec<usize>), Error> {
    let blank = |side: usize, menu: &Option<(&str, Vec<u8>)>| {
        // A 1541 tells disks apart by their ids.
        let mut disk = Disk::titled(title, &format!("{:02}", side + 1)).map_err(plainly)?;
        if let Some((name, prg)) = menu {
            disk.add_prg(name, prg).map_err(plainly)?;
        }
        Ok::<_, Error>(disk)
    };
    let menu_for = |sides: &[usize]| {
        let Some(catalogue) = catalogue else {
            return Ok(None);
        };
        let places = (games.iter().zip(sides)).map(|(game, &side)| (&*game.name, side as u8 + 1));
        let prg = crunch(&catalogue.fill_in(places)?)?.prg;
        Ok::<_, Error>(Some((&*catalogue.file_name, prg)))
    };

    // The menu says where the games are, so they are first tried beside one that does not, with a
    // block to spare for the difference.
    let (menu, mut trials, mut sides) = (menu_for(&[])?, Vec::<Disk>::new(), Vec::new());
    for game in games {
        let with_game = |mut disk| game.add_to(&mut disk, BLOCKS_FOR_SAVES + 1).map(|()| disk);
        let mut fitting = trials.iter().cloned().map(with_game).enumerate();
        match fitting.find_map(|(side, disk)| Some((side, disk.ok()?))) {
            Some((side, disk)) => {
                trials[side] = disk;
                sides.push(side);
            }
            None => {
                sides.push(trials.len());
                trials.push(with_game(blank(trials.len(), &menu)?)?);
            }
        }
    }

    let menu = menu_for(&sides)?;
    let disks = (0..trials.len()).map(|side| blank(side, &menu));
    let mut disks = disks.collect::<Result<Vec<_>, _>>()?;
    for (game, &side) in games.iter().zip(&sides) {
        game.add_to(&mut disks[side], BLOCKS_FOR_SAVES)?;
    }
    Ok((disks, sides))
}

/// These errors say all there is to say.
fn plainly(cause: c64_media::Error) -> Error {
    Error::Request(cause.to_string())
}
