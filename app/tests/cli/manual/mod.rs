//! What the manual shows must work.

mod rust;
mod tutorial;
mod xml;

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::support::*;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

/// A fenced block of a page.
struct Snippet {
    page: String,
    language: String,
    text: String,
}

/// Each page's name and text.
fn pages() -> Vec<(String, String)> {
    let names = fs::read_dir(format!("{ROOT}/docs")).unwrap().map(|it| it.unwrap().file_name().into_string().unwrap());
    let read = |name: String| (name.clone(), fs::read_to_string(format!("{ROOT}/docs/{name}")).unwrap());
    names.filter(|name| name.ends_with(".md")).chain(["../README.md".into()]).map(read).collect()
}

/// Those of one page are in their order.
fn snippets() -> Vec<Snippet> {
    let of_page = |(page, text): (String, String)| {
        let blocks = text.split("\n```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap());
        Vec::from_iter(blocks.map(|(language, text)| Snippet {
            page: page.clone(),
            language: language.into(),
            text: text.into(),
        }))
    };
    pages().into_iter().flat_map(of_page).collect()
}

/// The first on that page in that language.
fn snippet(page: &str, language: &str) -> String {
    snippets().into_iter().find(|it| it.page == page && it.language == language).unwrap().text
}

fn asset(path: &str) -> Vec<u8> {
    fs::read(format!("{ROOT}/assets/{path}")).unwrap()
}

/// The program in `snippets/`.
fn program(desk: &Desk, snippet: &str) -> Command {
    let mut command = desk.command_of(example("manual"));
    command.env("SNIPPET", snippet).env("WINIT_X11_SCALE_FACTOR", "0.5");
    command
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let slug = |heading: &str| {
        let kept = heading.trim_start_matches(['#', ' ']).chars().filter(|c| c.is_alphanumeric() || " -_".contains(*c));
        String::from_iter(kept).to_lowercase().replace(' ', "-")
    };
    let mut broken = Vec::new();
    for (page, text) in pages() {
        let page = Path::new(ROOT).join("docs").join(page);
        let prose = String::from_iter(text.split("\n```").step_by(2));
        for link in
            prose.split("](").skip(1).map(|rest| rest.split(')').next().unwrap()).filter(|link| !link.contains("://"))
        {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let file = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_heading =
                || fs::read_to_string(&file).unwrap().lines().any(|line| line.starts_with('#') && slug(line) == anchor);
            if !(file.exists() && (anchor.is_empty() || has_heading())) {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert_eq!(broken, [""; 0]);
}
