//! Mounts on mounts, and files in memory.

use std::io::{ErrorKind, Read, Seek, SeekFrom, Write};
use std::sync::mpsc;
use std::time::Duration;

use super::*;

fn path(text: &str) -> VirtualPath {
    text.parse().unwrap()
}

fn text(vfs: &Vfs, file: &str) -> String {
    io::read_to_string(vfs.open(&path(file), 100).unwrap()).unwrap()
}

#[test]
fn links_build_on_each_other_and_follow_a_replaced_mount() {
    let mut vfs = Vfs::new();
    vfs.link("tree", path("model:trees")).unwrap();
    vfs.link("model", path("media:/models")).unwrap();
    assert_eq!(vfs.read(&path("tree:oak"), 9).unwrap_err().to_string(), "nothing is mounted as `media`");
    for contents in ["first", "second"] {
        vfs.mount("media", EmbeddedFiles::from_iter([("models/trees/oak", contents), ("models/rock", "")]));
        assert_eq!(text(&vfs, "tree:oak"), contents);
    }
    assert_eq!(vfs.list(&path("model:")).unwrap(), ["rock"]);
    assert_eq!(vfs.display_name(&path("tree:oak")), "media:/models/trees/oak");
    assert!(path("tree:oak").sibling("../rock").is_err());
    assert!(vfs.read(&path("mdeia:x"), 9).unwrap_err().to_string().ends_with("did you mean `media`?"));
    assert!(vfs.unmount("media") && !vfs.unmount("media") && !vfs.is_file(&path("tree:oak")));
}

#[test]
fn a_cycle_of_links_is_refused_and_changes_nothing() {
    let mut vfs = Vfs::new();
    vfs.mount("one", EmbeddedFiles::from_iter([("a/b/file", "here")]));
    vfs.link("two", path("one:a")).unwrap();
    vfs.link("three", path("two:b")).unwrap();
    let refusal = vfs.link("one", path("three:c")).unwrap_err();
    assert_eq!(refusal.to_string(), "the mounts form a cycle: one -> three -> two -> one");
    assert!(vfs.link("self", path("self:x")).is_err());
    assert_eq!(text(&vfs, "three:file"), "here");
}

#[test]
fn the_standard_mounts_reach_the_working_directory_and_the_executable() {
    let (vfs, program) = (Vfs::standard(), std::env::current_exe().unwrap());
    for file in [
        "Cargo.toml",
        "cwd:/Cargo.toml",
        "media:Cargo.toml",
        &format!("app:{}", program.file_name().unwrap().display()),
    ] {
        assert!(vfs.is_file(&path(file)), "{file}");
    }
    assert!(!vfs.is_file(&path("cwd:/src")) && !vfs.is_file(&path("memory:/Cargo.toml")));
}

#[test]
fn a_writer_excludes_all_others_and_leaves_its_data() {
    let file = MemoryFile::from(b"abcdef".to_vec());
    let (before, mut writer) = (file.contents().unwrap(), file.writer().unwrap());
    let refusals = [file.reader().map(drop), file.writer().map(drop), file.contents().map(drop)];
    assert_eq!(refusals.map(|refusal| refusal.unwrap_err().kind()), [ErrorKind::ResourceBusy; 3]);
    writer.set_size(4);
    writer.seek(SeekFrom::End(-1)).unwrap();
    writer.write_all(b"XY").unwrap();
    drop(writer);
    assert_eq!((&*before, &*file.contents().unwrap()), (&b"abcdef"[..], &b"abcXY"[..]));

    let mut reader = file.reader().unwrap();
    assert_eq!((reader.size(), reader.seek(SeekFrom::Start(9)).unwrap(), reader.read(&mut [0]).unwrap()), (5, 9, 0));
    assert!(reader.seek(SeekFrom::Current(-10)).is_err());
}

#[test]
fn waiting_ends_when_the_last_other_stream_goes() {
    let (file, (sender, written)) = (MemoryFile::new(), mpsc::channel());
    let (first, second) = (file.reader().unwrap(), file.reader().unwrap());
    std::thread::scope(|scope| {
        scope.spawn(|| {
            let mut writer = file.wait_for_writer();
            sender.send(()).unwrap();
            writer.write_all(b"late").unwrap();
        });
        drop(first);
        assert!(written.recv_timeout(Duration::from_millis(30)).is_err());
        drop(second);
        written.recv().unwrap();
        assert_eq!(io::read_to_string(file.wait_for_reader()).unwrap(), "late");
    });
}

#[test]
fn the_archive_in_memory_has_folders_and_names() {
    let archive = MemoryArchive::new();
    let refusal = |path| archive.create(path).unwrap_err().kind();
    assert_eq!(refusal("dir/file"), ErrorKind::NotFound);
    archive.create_folder("dir").unwrap();
    archive.create_folder("dir\\sub").unwrap();
    archive.create("/dir/file").unwrap().write_all(b"kept").unwrap();
    assert_eq!(["dir/file", "dir", "../x", "dir/file/x"].map(refusal), {
        use ErrorKind::*;
        [AlreadyExists, AlreadyExists, InvalidInput, NotFound]
    });
    assert_eq!(
        (archive.list("dir").unwrap(), archive.list_folders("dir").unwrap()),
        (vec!["file".into()], vec!["sub".into()])
    );

    let open = archive.open("dir/file", 0).unwrap();
    archive.remove("dir").unwrap();
    assert!(!archive.contains("dir/file") && archive.remove("dir").is_err());
    assert_eq!(io::read_to_string(open).unwrap(), "kept");
}
