//! Threads, progress, cancelling, and loaders of the application's own.

use std::sync::Barrier;

use kulisse_resource::{Code, Diagnostic, File, LoadContext, Loader, Package, Progress, Resource, ResourceType, Text};

use crate::support::*;

struct Cue(String);

impl ResourceType for Cue {
    const KIND: &'static str = "cue";
}

/// `cue meet` waits for another of its kind, and `cue stop` cancels the load.
struct Cues;

static MEETING: Barrier = Barrier::new(2);

impl Loader for Cues {
    fn recognises(&self, file: &File) -> bool {
        file.bytes().starts_with(b"cue ")
    }

    fn load(&self, file: &File, context: &mut LoadContext<'_>) -> Result<Resource, Diagnostic> {
        let cue = &file.source().text()[4..];
        match cue {
            "meet" => _ = MEETING.wait(),
            "stop" => context.progress().cancel(),
            _ => context.report(Diagnostic::warning(Code::new("cue"), file.name()).at(file.location())),
        }
        Ok(Resource::new(Cue(cue.to_owned())))
    }
}

/// A package of these cues, each under its index.
fn cues(cues: &[&str]) -> (Setting, String) {
    let setting = Setting { extra: Some(|loaders| _ = loaders.add(Cues)), ..Setting::default() };
    let entries: String = (0..cues.len()).map(|index| format!("<Resource id='{index}' fileName='{index}'/>")).collect();
    let setting = cues
        .iter()
        .enumerate()
        .fold(setting, |setting, (index, cue)| setting.with(&index.to_string(), format!("cue {cue}")));
    (setting, package_xml(&[&entries]))
}

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

#[test]
fn entries_are_loaded_at_the_same_time() {
    let (setting, xml) = cues(&["meet", "meet"]);
    let package = on_threads(2, || setting.faultless::<Package>(xml));
    assert_eq!(entry::<Cue>(&package, "1").0, "meet");
}

#[test]
fn results_and_faults_keep_their_order_and_every_entry_is_a_step() {
    let ((setting, xml), progress) = (cues(&["go"; 200]), Progress::new());
    let (package, diagnostics, dependencies) = setting.run(xml, |context, main| {
        let mut context = context.with_progress(progress.clone());
        (on_threads(4, || context.load_path(main)).unwrap(), context.take_diagnostics(), context.dependencies().len())
    });
    let ids = package.get::<Package>().unwrap().entries().iter().map(|entry| format!("test:/{}", entry.id));
    let expected: Vec<_> = (0..200).map(|index| format!("test:/{index}")).collect();
    assert_eq!(ids.collect::<Vec<_>>(), expected);
    assert_eq!(diagnostics.iter().map(Diagnostic::message).collect::<Vec<_>>(), expected);
    assert_eq!((progress.done(), progress.total(), progress.fraction(), dependencies), (200, 200, 1.0, 201));
}

#[test]
fn a_cancelled_load_stops_with_one_error() {
    let ((setting, xml), progress) = (cues(&["go", "go", "stop", "go", "go"]), Progress::new());
    let (error, diagnostics) = setting.run(xml, |context, main| {
        let mut context = context.with_progress(progress.clone());
        (on_threads(1, || context.load_path(main)).unwrap_err(), context.take_diagnostics())
    });
    assert_eq!((error.code(), diagnostics.len(), progress.done(), progress.total()), (Code::CANCELLED, 0, 3, 5));
}

#[test]
fn one_entry_can_be_had_without_the_others() {
    let xml = package_xml(&[
        "<Resource id='in' fileName='never-opened'/>",
        "<Package id='inner'><Resource id='a' fileName='never-opened'/><Text id='b' value='B'/></Package>",
    ]);
    let package = Setting::default().run(xml, |context, main| {
        let mut context = context.with_only_entry("inner/b");
        context.load_path(main).inspect(|_| assert!(context.take_diagnostics().is_empty())).unwrap()
    });
    let package = package.get::<Package>().unwrap();
    assert_eq!((package.all_entries().len(), entry::<Text>(package, "inner:b").as_str()), (2, "B"));
}
