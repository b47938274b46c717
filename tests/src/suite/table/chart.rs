//! The lead on the peers as bars, on a logarithmic scale.

use super::Results;
use super::report::figure;

const LEFT: f64 = 190.0;
const TOP: f64 = 44.0;
const ROW: f64 = 24.0;
const FONT: &str = r#"font-family="sans-serif" font-size="13""#;
const DECADE: f64 = 240.0;

pub(super) fn draw(table: &[Results]) -> String {
    let bars: Vec<_> = table.iter().flat_map(|it| it.thread_counts.iter().map(move |&threads| (it, threads))).collect();
    let (x, bottom) = (|lead: f64| LEFT + DECADE * lead.clamp(1.0, 100.0).log10(), TOP + ROW * bars.len() as f64);
    let (width, height) = (x(100.0) + 40.0, bottom + 30.0);
    let mut lines = vec![
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" {FONT}>"#),
        r#"<rect width="100%" height="100%" fill="white"/>"#.to_owned(),
        r#"<text x="12" y="24" font-weight="bold">Times as fast as the fastest peer. The black mark is the target.</text>"#.to_owned(),
    ];
    for lead in [1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0] {
        let (x, y) = (x(lead), bottom + 18.0);
        lines.push(format!(r#"<path d="M{x:.1} {TOP}V{bottom}" stroke="gainsboro"/>"#));
        lines.push(format!(r#"<text x="{x:.1}" y="{y}" text-anchor="middle">{lead}</text>"#));
    }
    for (row, (results, threads)) in bars.into_iter().enumerate() {
        let (y, lead, name) = (TOP + ROW * (row as f64 + 0.5), results.lead(threads), results.case.name);
        let (end, target, base) = (x(lead.unwrap_or(1.0)), x(results.least_lead()), y + 4.5);
        let threads = if threads == 1 { "1 thread".to_owned() } else { format!("{threads} threads") };
        lines.extend([
            format!(r#"<text x="{}" y="{base}" text-anchor="end">{name}, {threads}</text>"#, LEFT - 8.0),
            format!(r#"<path d="M{LEFT} {y}H{end:.1}" stroke="steelblue" stroke-width="16"/>"#),
            format!(r#"<path d="M{target:.1} {}v22" stroke="black" stroke-width="2"/>"#, y - 11.0),
            format!(r#"<text x="{:.1}" y="{base}">{}</text>"#, end.max(target) + 6.0, figure(lead)),
        ]);
    }
    lines.join("\n") + "\n</svg>\n"
}
