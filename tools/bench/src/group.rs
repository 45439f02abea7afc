//! The sets of programs that are measured and reported together.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Group {
    /// What `--group` calls it.
    pub name: &'static str,
    pub title: &'static str,
    /// Its package, with any C in the folder `c`.
    pub(crate) folder: &'static str,
    /// The table in that folder that names its programs.
    pub(crate) peers: &'static str,
}

impl Group {
    pub const KERNELS: Self = Self {
        name: "kernels",
        title: "The twelve kernels",
        folder: "bench",
        peers: "peers.tsv",
    };
    pub const TUNING: Self = Self {
        name: "tuning",
        title: "Game kernels, the tuning half",
        folder: "bench",
        peers: "game-peers.tsv",
    };
    pub const HELD_OUT: Self = Self {
        name: "held-out",
        title: "Game kernels, the held-out half",
        folder: "bench/held-out",
        peers: "peers.tsv",
    };
    pub const CRATES: Self = Self {
        name: "crates",
        title: "Programs on crates.io crates",
        folder: "bench/crates",
        peers: "peers.tsv",
    };
    pub const ALL: [Self; 4] = [Self::KERNELS, Self::TUNING, Self::HELD_OUT, Self::CRATES];
}
