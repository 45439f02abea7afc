//! The command line of `x64sc`.

use std::ffi::OsString;

use crate::{Roms, Setup, Sid, Video};

const FIXED: [&str; 6] = [
    // The user's settings are neither read nor written. `-logfile -` would crash VICE 3.9.
    "-default -console +saveres",
    // reSID stays, since programs read its third voice; the cheapest sampling restarts fastest.
    "-warp -residsamp 0 -soundrate 8000 +refreshonbreak",
    // Open ROMs has no ROM for a drive.
    "-drive8type 0 +drive8truedrive +drive9truedrive +drive10truedrive +drive11truedrive",
    "-autostartprgmode 1 -autostart-delay 1 +autostart-delay-random +autostart-warp",
    // A JAM then stops the machine and tells the monitor.
    "-jamaction 0",
    "-binarymonitor -remotemonitor",
];

/// With the `dummy` device the third voice stands still, and a program that waits on its noise hangs.
const SOUND: &str = match cfg!(windows) {
    true => "-sounddev dump -soundarg NUL",
    false => "-sounddev dump -soundarg /dev/null",
};

pub fn list(roms: &Roms, setup: &Setup, binary_port: u16, text_port: u16) -> Vec<OsString> {
    // The later VIC-IIs draw a grey dot where a colour is written, which moves with the compiler.
    let video = match setup.video {
        Video::Pal => "-pal -VICIImodel 6569",
        Video::Ntsc => "-ntsc -VICIImodel 6567",
        Video::NtscOld => "-ntscold -VICIImodel 6567r56a",
    };
    let sid = match setup.sid {
        Sid::Mos6581 => "-sidenginemodel 256",
        Sid::Mos8580 => "-sidenginemodel 257",
    };
    let ram = match setup.random_ram {
        Some(seed) => format!(
            "-seed {seed} -raminitrandomchance 0 -raminitstartrandom 256 -raminitrepeatrandom 256"
        ),
        None => "-seed 1 -raminitrandomchance 0".into(),
    };
    let adapter = match setup.four_players {
        true => "-userportdevice 3",
        false => "",
    };
    let monitors = format!(
        "-binarymonitoraddress ip4://127.0.0.1:{binary_port} \
         -remotemonitoraddress ip4://127.0.0.1:{text_port}"
    );
    // The addresses come first, or the monitors would listen on their default ports for a moment.
    let groups = [FIXED[0], &monitors]
        .into_iter()
        .chain(FIXED.into_iter().skip(1));
    let groups = groups.chain([SOUND, video, sid, &ram, adapter]);
    let mut arguments: Vec<_> = groups
        .flat_map(str::split_whitespace)
        .map(OsString::from)
        .collect();
    for (option, path) in [
        ("-kernal", &roms.kernal),
        ("-basic", &roms.basic),
        ("-chargen", &roms.chargen),
    ] {
        arguments.extend([option.into(), path.into()]);
    }
    arguments
}
