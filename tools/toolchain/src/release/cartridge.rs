//! Puts a release's programs, their parts and their files in a cartridge.

use c64_media::Cartridge;
use c64_memory::medium;

use super::catalogue::{Catalogue, ON_CARTRIDGE, offset};
use super::media::{Contents, plainly};
use crate::Error;

/// `offer` is [`medium::FLASH`], or 0 to leave all files to a disk.
pub fn make(
    title: &str,
    catalogue: Option<&Catalogue>,
    games: &[Contents],
    offer: u8,
) -> Result<Vec<u8>, Error> {
    let (mut cartridge, mut programs, mut files) = (Cartridge::default(), Vec::new(), Vec::new());
    for it in catalogue.map(|it| it.menu).into_iter().chain(games) {
        let with_parts = it
            .linked
            .parts
            .as_ref()
            .map(|it| it.on_cartridge(&mut cartridge, true));
        let mut prg = with_parts.unwrap_or_else(|| it.linked.prg.clone());
        if let Some(medium) = it.medium(offer) {
            prg[offset(medium.address)] = medium.value;
        }
        programs.push(prg);
        for file in it
            .linked
            .disk_files
            .iter()
            .filter(|_| offer == medium::FLASH)
        {
            // Games may share a file.
            if !files.contains(file) {
                files.push(file.clone());
            }
        }
    }
    if let Some(catalogue) = catalogue {
        let numbers = games.iter().zip(ON_CARTRIDGE + 1..=u8::MAX);
        let places = numbers.map(|(game, place)| (&*game.name, place));
        catalogue.fill_in(&mut programs[0], ON_CARTRIDGE, places)?;
    }
    let programs = Vec::from_iter(programs.iter().map(Vec::as_slice));
    cartridge.finish(title, &programs, &files).map_err(plainly)
}
