//! Every text format, in every way that people save it.

pub(crate) mod samples;

use kulisse_resource::Severity;

use self::samples::{SAMPLES, TILE, outcome, surroundings};

/// The file as it is saved in one way; `None` if its format does not have that.
type Way = fn(&str) -> Option<Vec<u8>>;
/// A path as it is spelt in one way.
type Spelling = fn(&str) -> String;

const WAYS: [(&str, Way); 12] = [
    ("a byte order mark", |text| Some(format!("\u{feff}{text}").into())),
    ("CRLF", |text| Some(text.replace('\n', "\r\n").into())),
    ("UTF-16", |text| Some(utf_16(&declared("UTF-16", text).unwrap_or(text.to_owned()), u16::to_le_bytes))),
    ("UTF-16, big-endian", |text| Some(utf_16(text, u16::to_be_bytes))),
    ("UTF-8 that declares UTF-16", |text| declared("UTF-16", text).map(Vec::from)),
    ("declared Latin-1", |text| declared("ISO-8859-1", text).map(|text| latin_1(&text))),
    ("blank lines first", |text| Some(format!("\r\n \n{}", declared("UTF-8", text).unwrap_or(text.to_owned())).into())),
    ("blank lines before Latin-1", |text| declared("windows-1252", text).map(|text| latin_1(&format!("\n{text}")))),
    ("spaces around numbers", |text| changed(text, text.replace("0.25", " 0.25\t").replace("\"2\"", "\" 2 \""))),
    ("exponents", |text| changed(text, text.replace("0.25", "2.5E-01").replace("\"2\"", "\"2e+0\""))),
    ("no-break spaces", |text| Some(pasted(text).into())),
    ("no-break spaces in UTF-16", |text| Some(utf_16(&pasted(text), u16::to_le_bytes))),
];

const SPELLINGS: [(&str, Spelling); 4] = [
    ("backslashes", |path| path.replace('/', "\\")),
    ("an upper-case extension", |path| match path.rsplit_once('.') {
        Some((stem, extension)) => format!("{stem}.{}", extension.to_uppercase()),
        None => format!("{path}.MURLRES"),
    }),
    ("upper case", str::to_uppercase),
    ("accents as marks of their own", |path| path.replace('ü', "u\u{308}")),
];

fn declared(encoding: &str, text: &str) -> Option<String> {
    text.starts_with('<').then(|| format!("<?xml version=\"1.0\" encoding=\"{encoding}\"?>\n{text}"))
}

fn utf_16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(order).collect()
}

fn latin_1(text: &str) -> Vec<u8> {
    text.chars().map(|sign| sign.try_into().unwrap()).collect()
}

fn changed(clean: &str, text: String) -> Option<Vec<u8>> {
    (text != clean).then(|| text.into())
}

/// With a no-break space first, and for every space outside of quotes.
fn pasted(text: &str) -> String {
    let respaced = |(index, part): (usize, &str)| part.replace(' ', ["\u{a0}", " "][index % 2]);
    format!("\u{a0}{}", Vec::from_iter(text.split('"').enumerate().map(respaced)).join("\""))
}

#[test]
fn each_format_loads_the_same_however_it_was_saved() {
    let (setting, mut failures) = (surroundings(), Vec::new());
    for (name, clean) in SAMPLES {
        let (expected, faults) = outcome(&setting, clean.as_bytes());
        assert!(faults.is_empty() && !expected.is_empty(), "{name}: {faults}");
        let saved = WAYS.iter().filter_map(|(way, save)| Some((way, save(clean)?, TILE.to_owned())));
        let respelt = SPELLINGS.iter().filter_map(|(way, spell)| {
            let escaped = |path: String| if name.ends_with(".gltf") { path.replace('\\', "\\\\") } else { path };
            let parts =
                clean.split('"').map(|it| if it.starts_with("art/") { escaped(spell(it)) } else { it.to_owned() });
            Some((way, changed(clean, Vec::from_iter(parts).join("\""))?, spell(TILE)))
        });
        for (way, bytes, tile) in saved.chain(respelt) {
            let (found, faults) = outcome(&setting, &bytes);
            // An image keeps the name that its model calls it by.
            if !faults.is_empty() || found.replace(&format!("{tile:?}"), &format!("{TILE:?}")) != expected {
                failures.push(format!("{name} with {way}: {faults}"));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn a_decimal_comma_is_an_error_that_names_it() {
    let (setting, mut failures) = (surroundings(), Vec::new());
    for (name, clean) in SAMPLES {
        let typed = clean.match_indices("0.25").map(|(at, _)| format!("{}0,25{}", &clean[..at], &clean[at + 4..]));
        // An exporter that heeds the locale.
        let exported = name.ends_with(".x").then(|| clean.replace(".0", ",000000").replace(".25", ",250000"));
        for text in typed.chain(exported) {
            let faults = outcome(&setting, text.as_bytes()).1;
            let mut errors = faults.iter().filter(|fault| fault.severity() == Severity::Error);
            if !errors.any(|error| error.to_string().contains("decimal comma")) {
                failures.push(format!("{name}: {faults}\n{text}"));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn a_no_break_space_in_a_value_stays() {
    for (name, clean) in
        SAMPLES.into_iter().filter(|(name, _)| ["graph.xml", "skeleton.xml", "model.gltf"].contains(name))
    {
        let (found, faults) = outcome(&surroundings(), pasted(&clean.replace("Tür", "T\u{a0}r")).as_bytes());
        assert!(found.contains("T\u{a0}r") || found.contains(r"T\u{a0}r"), "{name}: {faults}");
    }
}
