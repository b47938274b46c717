//! The XSD, held against real files by xmllint.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::files;

/// What xmllint has against the files, if anything.
fn objections(xml: &[PathBuf]) -> Option<String> {
    let schema = tempfile::NamedTempFile::new().unwrap();
    fs::write(&schema, kulisse::Files::new().schema()).unwrap();
    let mut xmllint = Command::new("xmllint");
    let output = xmllint.args(["--noout", "--nonet", "--schema"]).arg(schema.path()).args(xml).output().unwrap();
    (!output.status.success()).then(|| String::from_utf8_lossy(&output.stderr).into_owned())
}

fn xml_in(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| xml_in(&entry.unwrap().path())).collect(),
        Err(_) => path.extension().filter(|ending| *ending == "xml").map(|_| path.to_owned()).into_iter().collect(),
    }
}

corpus_tests! {
    fn the_schema_takes_all_xml_of_the_corpus() {
        let all = xml_in(&files::path(""));
        assert!(all.iter().any(|file| file.ends_with("startup.murlres/graph.xml")));
        assert_eq!(objections(&all), None);
    }

    fn the_schema_refuses_the_startup_graph_with_a_slip() {
        let graph = String::from_utf8(files::bytes("murl/startup/startup.murlres/graph.xml")).unwrap();
        let slipped = tempfile::NamedTempFile::new().unwrap();
        fs::write(&slipped, graph.replace("posY", "posx")).unwrap();
        assert!(objections(&[slipped.path().to_owned()]).unwrap().contains("'posx' is not allowed"));
    }
}
