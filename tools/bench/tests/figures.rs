//! The kernels and the games: their results, and their cost against `bench/recorded.tsv`.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use anyhow::Result;
use c64_bench::{Bench, Group, Kernel, Measured, Record};
use c64_codegen::{Goal, Options};
use c64_harness::Vice;

static BENCH: LazyLock<Bench> = LazyLock::new(|| Bench::open(&root()).unwrap());
static KERNELS: LazyLock<Vec<Kernel>> = LazyLock::new(|| BENCH.all_kernels().unwrap());
static MEASURED: LazyLock<Measured> = LazyLock::new(|| Measured::new(&KERNELS).unwrap());

/// Stops the KERNAL's interrupt and the screen, and waits until the VIC-II has noticed.
const QUIET_START: &str = "
define void @main() {
start:
  store volatile i8 127, ptr inttoptr (i16 -9203 to ptr)
  store volatile i8 11, ptr inttoptr (i16 -12271 to ptr)
  br label %wait
wait:
  %count = phi i16 [ 4000, %start ], [ %next, %wait ]
  %acknowledged = load volatile i8, ptr inttoptr (i16 -9203 to ptr)
  %next = add i16 %count, -1
  %done = icmp eq i16 %next, 0
  br i1 %done, label %run, label %wait
run:
  call void @kernel()
  ret void
}
";

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// Requires the host's results, and costs no worse than those recorded.
fn check(bench: &Bench, measured: &Measured) -> Result<()> {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("host");
    let mut cargo = Command::new(env!("CARGO"));
    cargo
        .args(["build", "--quiet", "--target-dir"])
        .arg(&folder);
    cargo.args(bench.kernels.iter().map(|name| format!("--bin={name}")));
    assert!(cargo.current_dir(bench.folder()).status()?.success());
    assert_eq!(measured.results.len(), bench.kernels.len());
    for (name, result) in bench.kernels.iter().zip(&measured.results) {
        let printed = Command::new(folder.join("debug").join(name))
            .output()?
            .stdout;
        let expected = u32::from_str_radix(String::from_utf8(printed)?.trim(), 16)?;
        assert_eq!(result, &expected.to_le_bytes(), "{name}");
    }
    let mut now = Record::default();
    measured.add_to(&mut now, &bench.kernels);
    now.hold_to(&Record::read(&bench.record_path())?)
}

fn check_group(group: Group) -> Result<()> {
    let bench = Bench::of(&root(), group)?;
    check(&bench, &Measured::new(&bench.all_kernels()?)?)
}

#[test]
fn the_kernels_are_right_and_no_worse_than_recorded() -> Result<()> {
    check(&BENCH, &MEASURED)
}

#[test]
fn the_tuning_half_is_right_and_no_worse_than_recorded() -> Result<()> {
    check_group(Group::TUNING)
}

#[test]
fn the_held_out_half_is_right_and_no_worse_than_recorded() -> Result<()> {
    check_group(Group::HELD_OUT)
}

#[test]
#[ignore = "long"]
fn the_programs_on_crates_are_right_and_no_worse_than_recorded() -> Result<()> {
    check_group(Group::CRATES)
}

#[test]
#[ignore = "long"]
fn no_game_is_worse_than_recorded() -> Result<()> {
    let mut now = Record::default();
    BENCH.add_games(&Vice::locate()?, &mut now)?;
    assert_ne!(now, Record::default());
    now.hold_to(&Record::read(&BENCH.record_path())?)
}

#[test]
fn the_simulator_counts_as_vice_does() -> Result<()> {
    let vice = Vice::locate()?;
    for (kernel, result) in KERNELS.iter().zip(&MEASURED.results) {
        let ir = kernel.ir.replace("@main(", "@kernel(") + QUIET_START;
        let built = c64_codegen::compile(&ir, &Options::default())?;
        let simulated = c64_simulator::run(&built.prg, &built.symbols)?;
        let program = c64_harness::Program::from_prg(built.prg)?.with_symbols(built.symbols);
        let exit = vice.run_to_exit(&program, 1000)?;
        assert_eq!(
            (exit.cycles, &exit.output),
            (Some(simulated.cycles), result),
            "{}",
            kernel.name
        );
    }
    Ok(())
}

#[test]
fn a_profile_accounts_for_every_cycle() -> Result<()> {
    let profile = KERNELS[0].profile(Goal::Size)?;
    let (listing, summary) = profile.rsplit_once('\n').unwrap();
    let numbers = |line: &str| Vec::<u64>::from_iter(line.split(' ').flat_map(str::parse));
    let spent = listing
        .lines()
        .flat_map(|line| numbers(line.get(..10).unwrap_or("")));
    let [cycles, start_up, _] = numbers(summary)[..] else {
        panic!("{summary}");
    };
    assert_eq!(cycles, MEASURED.columns[1].costs[0].cycles);
    assert_eq!(spent.sum::<u64>(), cycles + start_up);
    Ok(())
}

#[test]
#[ignore = "needs cc65"]
fn cc65_gives_about_its_recorded_figures() -> Result<()> {
    let now = BENCH.cc65(Path::new("cl65"), &MEASURED)?;
    let recorded = BENCH.peers.iter().find(|peer| peer.name == "cc65").unwrap();
    // Releases differ a little.
    let near = |a: u64, b: u64| a.abs_diff(b) * 4 < b;
    for (now, old) in now.costs.iter().zip(&recorded.costs) {
        assert!(
            near(now.cycles, old.cycles) && near(now.bytes, old.bytes),
            "{now:?}, {old:?}"
        );
    }
    Ok(())
}
