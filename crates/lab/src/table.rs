//! Tables for the terminal.

/// Lays out rows in columns, the first aligned left and the rest right. The first row is the head.
pub(crate) fn table(rows: &[Vec<String>]) -> String {
    let width = |column: usize| {
        let cells = rows.iter().filter_map(|row| row.get(column));
        cells.map(|cell| cell.chars().count()).max().unwrap_or(0)
    };
    let line = |row: &Vec<String>| {
        let cells = row.iter().enumerate().map(|(column, cell)| match column {
            0 => format!("{cell:<0$}", width(0)),
            _ => format!("  {cell:>0$}", width(column)),
        });
        cells.collect::<String>().trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}

/// A table's first row, from its headings separated by commas.
pub(crate) fn head(headings: &str) -> Vec<String> {
    headings.split(',').map(String::from).collect()
}

/// A row that has a name and then these cells.
pub(crate) fn row(name: impl ToString, cells: impl IntoIterator<Item: ToString>) -> Vec<String> {
    let cells = cells.into_iter().map(|cell| cell.to_string());
    [name.to_string()].into_iter().chain(cells).collect()
}
