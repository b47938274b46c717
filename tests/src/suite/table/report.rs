//! Prints results as Markdown tables.

pub(super) fn mark(is_missed: bool) -> &'static str {
    if is_missed { " MISS" } else { "" }
}

/// A [`figure`] with its [`mark`].
pub(super) fn verdict(value: Option<f64>, is_missed: bool) -> String {
    figure(value) + mark(is_missed)
}

/// About three significant digits.
pub(super) fn figure(value: Option<f64>) -> String {
    let decimals = |value: f64| if value == 0.0 { 0 } else { (2.0 - value.log10().floor()).clamp(0.0, 6.0) as usize };
    value.map_or(String::new(), |value| format!("{value:.*}", decimals(value)))
}

pub(super) fn print_table(header: &[&str], rows: Vec<Vec<String>>) {
    let header: Vec<_> = header.iter().copied().map(str::to_owned).collect();
    let rows = [vec![header], rows].concat();
    println!();
    let width = |column: usize| rows.iter().map(|row| row[column].len()).max().unwrap_or(0);
    for (number, row) in rows.iter().enumerate() {
        let cells: Vec<_> = row.iter().enumerate().map(|(column, cell)| format!("{cell:0$}", width(column))).collect();
        println!("| {} |", cells.join(" | "));
        if number == 0 {
            println!("|{}|", cells.iter().map(|cell| "-".repeat(cell.len() + 2)).collect::<Vec<_>>().join("|"));
        }
    }
    println!();
}
