//! The sheets of an .xlsx or .ods workbook, as CSV whose rows and columns are numbered the same.

use std::collections::BTreeMap;
use std::io::Cursor;

use calamine::{Data, Ods, Reader, SheetType, Xlsx};
use quick_xml::events::{BytesStart, Event};

use super::Input;
use super::archive::{Allowance, Fault, few_enough};

/// The cells that are not empty, by row and column.
#[derive(Default)]
struct Grid(BTreeMap<u32, BTreeMap<u32, String>>);

impl Grid {
    fn put(
        &mut self,
        (row, column): (u32, u32),
        value: &Data,
        allowance: &mut Allowance,
    ) -> Result<(), Fault> {
        let text = match value {
            Data::DateTime(moment) => {
                let (year, month, day, hour, minute, second, milli) = moment.to_ymd_hms_milli();
                let clock = format!("{hour:02}:{minute:02}:{second:02}.{milli:03}");
                let clock = clock.trim_end_matches(".000");
                let is_clock = moment.as_f64() < 1.0 && moment.as_f64() > 0.0;
                if is_clock { clock.to_owned() } else { format!("{year}-{month:02}-{day:02} {clock}") }
            }
            // OpenDocument writes a time of day as PT18H01M00S.
            Data::DurationIso(span) => span.replace(['H', 'M'], ":").replace(['P', 'T', 'S'], ""),
            other => other.to_string().replace('\r', " "),
        };
        if !text.is_empty() {
            allowance.spend(text.len() as u64)?;
            self.0.entry(row).or_default().insert(column, text);
        }
        Ok(())
    }

    fn into_sheet(self, name: String, allowance: &mut Allowance) -> Result<Input, Fault> {
        let last = |cells: &BTreeMap<u32, String>| cells.last_key_value().map_or(0, |(&column, _)| column);
        // Each empty cell takes a comma, and each row a line ending.
        let commas: u64 = self.0.values().map(|cells| u64::from(last(cells))).sum();
        allowance.spend(commas + self.0.last_key_value().map_or(0, |(&row, _)| u64::from(row)))?;
        let (mut csv, mut next) = (Vec::new(), 0);
        for (row, cells) in self.0 {
            csv.resize(csv.len() + (row - next) as usize, b'\n');
            let mut writer = csv::Writer::from_writer(&mut csv);
            let record = (0..=last(&cells)).map(|column| cells.get(&column).map_or("", String::as_str));
            writer.write_record(record).map_err(Fault::unreadable)?;
            next = row.saturating_add(1);
        }
        Ok(Input { name, text: String::from_utf8(csv).map_err(Fault::unreadable)? })
    }
}

fn xlsx(bytes: &[u8], allowance: &mut Allowance) -> Result<Vec<Input>, Fault> {
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(Fault::unreadable)?;
    let mut sheets = book.sheets_metadata().to_vec();
    sheets.retain(|sheet| sheet.typ == SheetType::WorkSheet);
    few_enough(sheets.len())?;
    let read = |sheet: calamine::Sheet| {
        // A whole range would take memory for every empty cell up to the farthest one.
        let mut cells = book.worksheet_cells_reader(&sheet.name).map_err(Fault::unreadable)?;
        let mut grid = Grid::default();
        while let Some(cell) = cells.next_cell_with_formula().map_err(Fault::unreadable)? {
            let value = match (Data::from(cell.value), cell.formula) {
                // A formula that was saved without its result must not pass for an empty cell.
                (Data::Empty, Some(formula)) => Data::String(format!("={formula}")),
                (value, _) => value,
            };
            grid.put(cell.pos, &value, allowance)?;
        }
        grid.into_sheet(sheet.name, allowance)
    };
    sheets.into_iter().map(read).collect()
}

fn repeats(tag: &BytesStart, attribute: &str) -> u64 {
    let value = tag.try_get_attribute(attribute).ok().flatten();
    value.and_then(|value| value.value.parse().ok()).unwrap_or(1)
}

/// OpenDocument says how often a row, a cell or a space repeats, and the reader makes every copy.
/// So a small file can stand for a huge sheet, which this finds out first.
fn measure_ods(content: &[u8], allowance: &mut Allowance) -> Result<(), Fault> {
    let mut xml = quick_xml::Reader::from_reader(content);
    xml.config_mut().expand_empty_elements = true;
    let (mut rows, mut columns, mut height, mut width) = (0u64, 0u64, 0u64, 0u64);
    let (mut row_copies, mut copies, mut area) = (1, 0, 0);
    loop {
        let bytes = match xml.read_event().map_err(Fault::unreadable)? {
            Event::Eof => return Ok(()),
            Event::Text(text) => text.len() as u64,
            Event::Start(tag) => match tag.local_name().as_ref() {
                "table" => {
                    (rows, height, width, area) = (0, 0, 0, 0);
                    0
                }
                "table-row" => {
                    row_copies = repeats(&tag, "table:number-rows-repeated");
                    (rows, columns) = (rows.saturating_add(row_copies), 0);
                    0
                }
                "table-cell" | "covered-table-cell" => {
                    let column_copies = repeats(&tag, "table:number-columns-repeated");
                    columns = columns.saturating_add(column_copies);
                    let mut keys = tag.attributes().flatten().map(|attribute| attribute.key.into_inner());
                    let is_filled = keys.any(|key| key.starts_with("office:") || key == "table:formula");
                    copies = if is_filled { row_copies.saturating_mul(column_copies) } else { 0 };
                    if is_filled {
                        (height, width) = (rows, width.max(columns));
                    }
                    tag.len() as u64
                }
                "s" => repeats(&tag, "text:c"),
                _ => 1,
            },
            Event::End(tag) if tag.local_name().as_ref().ends_with("table-cell") => {
                copies = 0;
                0
            }
            _ => 1,
        };
        let grown = height.saturating_mul(width).saturating_mul(size_of::<Data>() as u64);
        allowance.spend(bytes.saturating_mul(copies).saturating_add(grown - area))?;
        area = grown;
    }
}

fn ods(bytes: &[u8], content: &[u8], allowance: &mut Allowance) -> Result<Vec<Input>, Fault> {
    measure_ods(content, allowance)?;
    let sheets = Ods::new(Cursor::new(bytes)).map_err(Fault::unreadable)?.worksheets();
    few_enough(sheets.len())?;
    let read = |(name, range): (String, calamine::Range<Data>)| {
        let (mut grid, (top, left)) = (Grid::default(), range.start().unwrap_or_default());
        for (row, column, value) in range.used_cells() {
            grid.put((top + row as u32, left + column as u32), value, allowance)?;
        }
        grid.into_sheet(name, allowance)
    };
    sheets.into_iter().map(read).collect()
}

/// `files` are what `bytes` unpack to. `None` if they are not a workbook's.
pub fn sheets(
    bytes: &[u8],
    files: &[(String, Vec<u8>)],
    allowance: &mut Allowance,
) -> Result<Option<Vec<Input>>, Fault> {
    let find = |wanted: &str| files.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted));
    match find("content.xml") {
        Some((_, content)) => ods(bytes, content, allowance).map(Some),
        None if find("xl/workbook.xml").is_some() => xlsx(bytes, allowance).map(Some),
        None => Ok(None),
    }
}
