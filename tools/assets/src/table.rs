//! Reads tables of facts in a build script, and writes the module that is made from them.
//!
//! A table is a CSV file. Its first line names its format and version, and other lines that start
//! with `#` are comments:
//!
//! ```text
//! # peaks 1
//! # Source: ...
//! name,metres
//! "Everest, Mount",8849
//! ```
//!
//! ```no_run
//! use c64_assets::table;
//!
//! table::build("peaks", || {
//!     let mut heights = Vec::new();
//!     for row in table::read("peaks.csv", "peaks 1", &["name", "metres"])?.rows() {
//!         heights.push(row.parse::<u16>("metres")?);
//!     }
//!     Ok(format!("pub static HEIGHTS: &[u16] = &{heights:?};"))
//! });
//! ```

mod numeral;
#[cfg(test)]
mod tests;

use std::fmt::{self, Display};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use crate::script;
use numeral::Mark;

const MOST_BYTES: usize = 1 << 20;

/// For build scripts: writes the code that `make` returns as the module that
/// `c64_graphics::assets!(name)` includes, or prints its error and fails the build.
pub fn build(name: &str, make: impl FnOnce() -> Result<String, Error>) {
    let code = make().unwrap_or_else(|error| script::fail(error));
    script::write_module(&script::claim_module(Some(name), Path::new(name)), &code);
}

/// Reads a table whose first line is `# FORMAT`, and which has at least these columns, in any
/// order. In a build script, a change to the file runs the script again.
pub fn read(path: impl AsRef<Path>, format: &str, columns: &[&str]) -> Result<Table, Error> {
    let path = path.as_ref();
    if std::env::var_os("OUT_DIR").is_some() && std::env::var_os("TARGET").is_some() {
        println!("cargo::rerun-if-changed={}", path.display());
    }
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(|cause| Error::new(path, None, format!("cannot read it: {cause}")))?;
    if bytes.len() > MOST_BYTES {
        return Err(Error::new(path, None, "a table may be 1 MiB at most"));
    }
    Table::parse(&encoding_rs::UTF_8.decode(&bytes).0, path, format, columns)
}

/// The rows of a file, under its header.
#[derive(Debug)]
pub struct Table {
    path: PathBuf,
    header: Vec<String>,
    separator: u8,
    /// The decimal mark, if the table's numbers show it.
    mark: Option<Mark>,
    /// Each with the number of its line.
    records: Vec<(usize, Vec<String>)>,
}

impl Table {
    fn parse(text: &str, path: &Path, format: &str, columns: &[&str]) -> Result<Self, Error> {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        // A quote that is never closed takes in this last comment.
        let text = text.replace(['\u{feff}', '\u{1a}'], "") + "\n#\n";
        let mut lines = (1..)
            .zip(text.lines())
            .skip_while(|(_, line)| bare(line).is_empty() || line.starts_with("sep="));

        let (number, first) = lines.next().filter(|it| it.1 != "#").unwrap_or((1, ""));
        let words = bare(first).trim_start_matches('#').split_whitespace();
        if !words
            .collect::<Vec<_>>()
            .join(" ")
            .eq_ignore_ascii_case(format)
        {
            let message =
                format!("the first line must be `# {format}`, the format and its version");
            return Err(Error::new(path, Some(number), message));
        }

        let is_header =
            |&(_, line): &(usize, &str)| bare(line).chars().next().is_some_and(|it| it != '#');
        let (number, header) = lines.find(is_header).unwrap_or((number, ""));
        let count = |mark: &u8| header.bytes().filter(|byte| byte == mark).count();
        let separator = b"\t;,".iter().copied().max_by_key(count).unwrap_or(b',');
        let header = fields(&header.to_lowercase(), separator).0;
        for column in columns {
            if header.iter().filter(|name| name == column).count() != 1 {
                let all = columns.join(", ");
                let message = format!("the header must name `{column}` once; it needs {all}");
                return Err(Error::new(path, Some(number), message));
            }
        }

        let mut records = Vec::new();
        while let Some((number, line)) = lines.find(|(_, line)| !bare(line).is_empty()) {
            if let Some(comment) = line.trim_start().strip_prefix('#') {
                // A spreadsheet saves a name such as `#1 Dog` with no quotes.
                let is_numbered = comment.starts_with(|it: char| it.is_ascii_digit());
                let (fields, _) = fields(line, separator);
                let is_number =
                    |it: &String| Mark::Point.read(it).or(Mark::Comma.read(it)).is_some();
                let is_like_a_row = (columns.len().max(2)..=header.len()).contains(&fields.len())
                    && fields[1..].iter().any(is_number);
                if is_numbered && is_like_a_row {
                    let message = "this could be a row or a comment; put its first field between \
                                   double quotes, or a space after the `#`";
                    return Err(Error::new(path, Some(number), message));
                }
                continue;
            }
            let rest = text[line.as_ptr().addr() - text.as_ptr().addr()..].trim_start_matches(' ');
            let (record, length) = fields(rest, separator);
            if length == rest.len() {
                return Err(Error::new(path, Some(number), "a quote is never closed"));
            }
            let further_lines = rest[..length].lines().count() - 1;
            lines.by_ref().take(further_lines).for_each(drop);
            // A spreadsheet may put a comment between quotes, or after empty fields.
            let filled: Vec<_> = record.iter().filter(|field| !field.is_empty()).collect();
            if matches!(filled[..], [only] if only.starts_with('#') && header.len() > 1) {
                continue;
            }
            if record.len() > header.len() {
                let (has, wanted, mark) = (record.len(), header.len(), char::from(separator));
                let message = format!(
                    "this row has {has} fields and the header {wanted}; \
                     put a field with {mark:?} in it between double quotes"
                );
                return Err(Error::new(path, Some(number), message));
            }
            records.push((number, record));
        }
        Ok(Self {
            path: path.into(),
            header,
            separator,
            mark: Mark::shown_by(records.iter().flat_map(|(_, fields)| fields)),
            records,
        })
    }

    /// The rows, in the file's order.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = Row<'_>> {
        self.records.iter().map(|(line, fields)| Row {
            table: self,
            line: *line,
            fields,
        })
    }

    /// An error about the whole file.
    pub fn error(&self, message: impl Display) -> Error {
        Error::new(&self.path, None, message)
    }
}

/// A line without the quotes and the empty fields that a spreadsheet puts round it.
fn bare(line: &str) -> &str {
    line.trim_matches(|mark: char| mark.is_whitespace() || "\",;".contains(mark))
}

/// The fields of the first record in `text`, and its length. They are trimmed, and the empty ones at
/// the end are left out.
fn fields(text: &str, separator: u8) -> (Vec<String>, usize) {
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .delimiter(separator)
        .from_reader(text.trim_start_matches(' ').as_bytes());
    let record = reader.records().flatten().next().unwrap_or_default();
    let tidy = |field: &str| field.trim().replace('\n', " ");
    let mut fields: Vec<String> = record.iter().map(tidy).collect();
    while fields.pop_if(|field| field.is_empty()).is_some() {}
    (fields, reader.position().byte() as usize)
}

/// One line of a [`Table`].
#[derive(Clone, Copy, Debug)]
pub struct Row<'a> {
    table: &'a Table,
    line: usize,
    fields: &'a [String],
}

impl<'a> Row<'a> {
    /// The field in this column, which is empty if the row or the header has none.
    pub fn text(&self, column: &str) -> &'a str {
        let place = self.table.header.iter().position(|name| name == column);
        (place.and_then(|place| self.fields.get(place))).map_or("", String::as_str)
    }

    /// The field in this column, as a number or any other value that can be parsed. A number is
    /// first made [plain](Self::plain).
    pub fn parse<T: FromStr<Err: Display>>(&self, column: &str) -> Result<T, Error> {
        let field = self.text(column);
        match field.parse() {
            // A type that takes commas has its own use for them.
            Ok(value) if field.contains(',') || !field.contains('.') => Ok(value),
            _ => (self.plain(column)?.parse())
                .map_err(|cause| self.error(format!("{column} cannot be `{field}`: {cause}"))),
        }
    }

    /// The field in this column. If it is a number, its digits are ungrouped, and a decimal comma is
    /// a point.
    ///
    /// `1,500` and `1.500` are read as the table's other numbers are written. If those do not settle
    /// it, that is an error, but for `1.500` in a file that has no semicolons between its fields.
    pub fn plain(&self, column: &str) -> Result<String, Error> {
        let (field, table) = (self.text(column), self.table);
        match (Mark::Point.read(field), Mark::Comma.read(field)) {
            (Some(by_point), Some(by_comma)) if by_point != by_comma => match table.mark {
                Some(Mark::Point) => Ok(by_point),
                Some(Mark::Comma) => Ok(by_comma),
                None if field.contains('.') && table.separator != b';' => Ok(by_point),
                None => {
                    let whole = field.replace(['.', ','], "");
                    Err(self.error(format!(
                        "{column} `{field}` may have decimals or thousands; \
                         write `{field}0` for the one, or `{whole}` for the other"
                    )))
                }
            },
            (by_point, by_comma) => Ok(by_point.or(by_comma).unwrap_or_else(|| field.into())),
        }
    }

    /// An error about this line.
    pub fn error(&self, message: impl Display) -> Error {
        Error::new(&self.table.path, Some(self.line), message)
    }
}

/// What is wrong with a table. It prints as `FILE:LINE: cause`.
#[derive(Debug)]
pub struct Error(String);

impl Error {
    fn new(path: &Path, line: Option<usize>, message: impl Display) -> Self {
        let line = line.map(|line| format!(":{line}")).unwrap_or_default();
        Self(format!("{}{line}: {message}", path.display()))
    }
}

impl Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for Error {}
