//! Where the parts of the workspace lie as the tool is built.

use std::fs;
use std::path::{Path, PathBuf};

use crate::fail;

/// What belongs to no member. `cargo package` follows the links to them in `workspace/`.
const SHARED: [&str; 6] = [
    "Cargo.toml",
    "Cargo.lock",
    "LICENSE",
    "rust-toolchain.toml",
    "assets",
    "docs",
];
/// Ends a link's name, since cargo leaves out any folder that has a `Cargo.toml`.
pub const LINK: &str = ".link";
/// Where `cargo package` keeps a manifest as it was written.
const ORIGINAL: &str = ".orig";

pub enum Origin {
    /// The root of a checkout.
    Checkout(PathBuf),
    /// The tool's unpacked package, with those of the other members beside it.
    Package(PathBuf),
}

impl Origin {
    /// For the folder of the tool's manifest.
    pub fn of(tool: PathBuf) -> Self {
        match tool.ancestors().nth(2) {
            Some(root) if !tool.join(format!("Cargo.toml{ORIGINAL}")).exists() => {
                Self::Checkout(root.into())
            }
            _ => Self::Package(tool),
        }
    }

    pub fn checkout(&self) -> Option<&Path> {
        match self {
            Self::Checkout(root) => Some(root),
            Self::Package(_) => None,
        }
    }

    /// Each part's place in the workspace, and where it is now.
    pub fn parts(&self) -> Vec<(String, PathBuf)> {
        let path = self.shared("Cargo.toml");
        let manifest = fs::read_to_string(&path).unwrap_or_else(|cause| fail(&path, cause));
        let list = manifest.split_once("members = [").unwrap_or_default().1;
        let list = list.split_once(']').unwrap_or_default().0;
        let members = list.split('"').skip(1).step_by(2);
        (members.map(|place| (place.into(), self.member(place))))
            .chain(SHARED.map(|place| (place.into(), self.shared(place))))
            .collect()
    }

    /// Undoes what `cargo package` did to a member's files.
    pub fn name_in_workspace(&self, name: String) -> Option<String> {
        match self {
            Self::Checkout(_) => Some(name),
            _ if name.ends_with("/Cargo.toml") || name.ends_with("/Cargo.lock") => None,
            _ => Some(name.strip_suffix(ORIGINAL).unwrap_or(&name).into()),
        }
    }

    fn shared(&self, place: &str) -> PathBuf {
        match self {
            Self::Checkout(root) => root.join(place),
            Self::Package(tool) => tool.join(format!("workspace/{place}{LINK}")),
        }
    }

    fn member(&self, place: &str) -> PathBuf {
        let tool = match self {
            Self::Checkout(root) => return root.join(place),
            Self::Package(tool) => tool,
        };
        // A package is named after its folders, but for the first.
        let name = place.split_once('/').map_or(place, |(_, rest)| rest);
        let name = name.replace('/', "-");
        let package = format!("{name}-{}", env!("CARGO_PKG_VERSION"));
        let beside = ["", "c64-", "parlour64-"].map(|it| format!("{it}{package}"));
        let mut beside = beside.into_iter().map(|it| tool.with_file_name(it));
        beside.find(|it| it.is_dir()).unwrap_or_else(|| {
            let advice = "is missing; unpack all of the workspace's packages into one folder";
            fail(&tool.with_file_name(package), advice)
        })
    }
}
