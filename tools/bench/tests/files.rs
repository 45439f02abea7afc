//! The two tables that the benchmark reads, and those that it prints.

use anyhow::Result;
use c64_bench::{Bench, Group, Record};

const RECORD: &str = "version\t1\nprogram\tgoal\tfigure\tvalue\nsort\tspeed\tcycles\t1000\n";
const PEERS: &str = "kernel\tone cycles\tone bytes\ttwo cycles\ttwo bytes\n\
                     sort\t100\t10\t200\t10\nlife\t100\t10\t800\t40\n";

fn record(text: &str) -> Result<Record> {
    let file = tempfile::NamedTempFile::new()?;
    std::fs::write(&file, text)?;
    Record::read(file.path())
}

fn bench(peers: &str) -> Result<Bench> {
    let root = tempfile::tempdir()?;
    std::fs::create_dir(root.path().join("bench"))?;
    std::fs::write(root.path().join("bench/peers.tsv"), peers)?;
    Bench::open(root.path())
}

fn refusal<T>(outcome: Result<T>) -> String {
    format!("{:#}", outcome.map(drop).unwrap_err())
}

fn untidy(text: &str) -> String {
    format!("\u{feff}{}", text.replace('\n', " \t\r\n\r\n").trim_end())
}

#[test]
fn one_percent_more_passes_and_no_more() -> Result<()> {
    let recorded = record(RECORD)?;
    let judge = |program, cycles| {
        let mut now = Record::default();
        now.insert(program, "speed", "cycles", cycles);
        now.hold_to(&recorded)
    };
    judge("sort", 500)?;
    judge("sort", 1010)?;
    let (slower, new) = (refusal(judge("sort", 1011)), refusal(judge("life", 1)));
    assert!(slower.contains("sort for speed, cycles: 1011 is 1.1% above the recorded 1000"));
    assert!(new.contains("is not recorded") && new.contains("cargo c64 bench --record"));
    Ok(())
}

#[test]
fn a_record_is_written_as_it_was_read_however_it_was_saved() -> Result<()> {
    let file = tempfile::NamedTempFile::new()?;
    record(&untidy(RECORD))?.write(file.path())?;
    assert_eq!(std::fs::read_to_string(&file)?, RECORD);
    Ok(())
}

#[test]
fn a_damaged_table_is_refused_with_its_cause() {
    for (found, cause) in [
        (refusal(record("")), "does not start with `version`"),
        (
            refusal(record(&RECORD.replace("\t1\n", "\t2\n"))),
            "version 2",
        ),
        (refusal(record(&RECORD.replace("goal", "aim"))), "heading"),
        (
            refusal(record(&RECORD.replace("1000", "1,000"))),
            "line 3 has `1,000`",
        ),
        (
            refusal(record(&RECORD.replace("\tspeed", ""))),
            "line 3 has 3 cells",
        ),
        (
            refusal(record(&format!("{RECORD}sort\tspeed\tcycles\t5"))),
            "line 4 repeats",
        ),
        (refusal(record(&RECORD.repeat(20_000))), "over 1 MB"),
        (refusal(bench("")), "empty"),
        (
            refusal(bench("kernel\tone cycles\nsort\t1")),
            "`NAME bytes`",
        ),
        (refusal(bench(&PEERS.replace("800", "0"))), "line 3 has `0`"),
    ] {
        assert!(found.contains(cause), "{found}");
    }
}

#[test]
fn ratios_and_their_geometric_mean() -> Result<()> {
    let bench = bench(&untidy(PEERS))?;
    let table = bench.comparison(&bench.peers[1..]);
    let words = table.split_whitespace().collect::<Vec<_>>().join(" ");
    assert_eq!(
        words,
        "cycles two sort 200 2.00 life 800 8.00 geometric mean 4.000 \
         bytes two sort 10 1.00 life 40 4.00 geometric mean 2.000 Ratios are to one."
    );
    Ok(())
}

#[test]
fn the_held_out_half_shows_only_its_means() -> Result<()> {
    let mut bench = bench(PEERS)?;
    bench.group = Group::HELD_OUT;
    let table = bench.comparison(&bench.peers[1..]);
    assert_eq!(
        table.split_whitespace().collect::<Vec<_>>().join(" "),
        "cycles two geometric mean 4.000 bytes two geometric mean 2.000 Ratios are to one."
    );
    Ok(())
}

#[test]
fn an_update_keeps_the_other_figures() -> Result<()> {
    let both = format!("{RECORD}life\tsize\tbytes\t7\n");
    let updated = record(&both)?.updated(record(&RECORD.replace("1000", "900"))?);
    assert_eq!(updated, record(&both.replace("1000", "900"))?);
    Ok(())
}
