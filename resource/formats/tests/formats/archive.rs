//! Packing, and loading what was packed.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read, Seek, SeekFrom, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use kulisse_formats::{Archive, ImageFile, PackOptions, pack};
use kulisse_resource::conditions::{GpuFamily, Language};
use kulisse_resource::vfs::{Bytes, FileSystem, RandomAccess, Stream, Vfs};
use kulisse_resource::{
    Binary, Code, Diagnostics, Image, ImageLayout, LoadContext, Loaders, Package, PixelFormat, Text,
};
use zip::write::SimpleFileOptions;

use crate::support::*;

const ENTRIES: &[&str] = &[
    "<Resource id='logo' fileName='logo.pvr' includeForGpus='POWERVR'/>",
    "<Resource id='logo' fileName='gfx/de.png' includeForLanguages='GERMAN' includeForFeatures='FLAT_COLOR_TEXTURES'/>",
    "<Resource id='logo' fileName='gfx/logo.png'/>",
    "<Resource id='matted' fileName='gfx/logo.png' matteColor='FF00FFh' matteThreshold='40'/>",
    "<Resource id='lossy' fileName='gfx/logo.png' outputStreamFormat='WEBP' outputCompressionQuality='40' matteColor='0h'/>",
    "<Resource id='photo' fileName='gfx/logo.png' outputStreamFormat='JPG'/>",
    "<Resource id='exact' fileName='gfx/de.png' outputCompressionType='LOSSLESS'/>",
    "<Resource id='mix' fileName='gfx/mix.xml'/>",
    "<Resource id='far' fileName='media:/far.png'/>",
    "<Resource id='raw' fileName='gfx/mix.xml' type='BINARY'/>",
    "<Package id='sub' fileName='sub'/>",
    "<Package id='inline'><Resource id='flat' fileName='gfx/logo.png' outputPixelFormat='R8_G8_B8'/></Package>",
    "<Text id='title' value='Fish'/>",
];
const IMAGES: [&str; 9] = ["logo", "matted", "lossy", "photo", "exact", "mix", "far", "sub:icon", "inline:flat"];
const MIX: &str = "<Image><Source id='s' imageFileName='logo.png'/><Destination destinationComponent='RED' sourceId='s' sourceComponent='ALPHA'/></Image>";

fn folder() -> Setting {
    let logo = picture(16, 8, |x, y| [x as u8 * 8, 100 + x as u8 * 4, 50, y as u8 * 30]);
    let pvrtc = Image::new(ImageLayout::new(PixelFormat::Pvrtc4BppRgba, 8, 8), vec![0x55; 32]).unwrap();
    Setting::default()
        .with("logo.pvr", written(&pvrtc, ImageFile::Pvr))
        .with("gfx/logo.png", written(&logo, ImageFile::Png))
        .with("gfx/de.png", png(&[[255, 0, 0, 255]; 3]))
        .with("gfx/mix.xml", MIX)
        .with("media:far.png", png(&[[9; 4]]))
        .with(
            "sub/package.xml",
            "<Package id='sub'><Resource id='icon' fileName='icon.tga' outputStreamFormat='PNG'/></Package>",
        )
        .with("sub/icon.tga", written(&logo, ImageFile::Tga))
        .with("unlisted.txt", "stays out")
}

fn try_pack(
    folder: &Setting,
    entries: &[&str],
    bc_variants: bool,
    writer: impl Write + Seek,
) -> Result<Diagnostics, Diagnostics> {
    let mut options = PackOptions::default();
    options.bc_variants = bc_variants;
    folder.run(package_xml(entries), |context, main| pack(main, &options, &context, writer))
}

fn packed(entries: &[&str], bc_variants: bool) -> Vec<u8> {
    let mut archive = Cursor::new(Vec::new());
    let warnings = try_pack(&folder(), entries, bc_variants, &mut archive).unwrap();
    assert!(warnings.is_empty(), "{warnings}");
    archive.into_inner()
}

fn zipped(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(contents.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn an_archive_loads_as_its_folder_does_under_every_condition() {
    let archive = packed(ENTRIES, false);
    assert!(archive == packed(ENTRIES, false) && packed(ENTRIES, true) == packed(ENTRIES, true));
    for (language, family, width) in [
        (Language::English, GpuFamily::Generic, 16),
        (Language::German, GpuFamily::Generic, 3),
        (Language::German, GpuFamily::PowerVr, 8),
    ] {
        let [mut loose, mut alone] = [folder(), Setting::default()];
        for setting in [&mut loose, &mut alone] {
            (setting.profile.language, setting.capabilities.family) = (language, family);
        }
        let (expected, found) =
            (loose.faultless::<Package>(package_xml(ENTRIES)), alone.faultless::<Package>(&archive));
        assert_eq!(entry::<Image>(&found, "logo").layout().width, width);
        IMAGES.into_iter().for_each(|id| assert_eq!(entry::<Image>(&found, id), entry::<Image>(&expected, id), "{id}"));
        assert_eq!(
            (&**entry::<Binary>(&found, "raw").bytes(), entry::<Text>(&found, "title").as_str()),
            (MIX.as_bytes(), "Fish")
        );
    }
}

#[test]
fn conversions_are_made_once_and_only_what_is_listed_goes_in() {
    let mut zip = zip::ZipArchive::new(Cursor::new(packed(ENTRIES, false))).unwrap();
    let mut names: Vec<_> = zip.file_names().map(|name| name.unwrap().into_owned()).collect();
    names.sort();
    let expected = "gfx/de.png gfx/logo.png gfx/mix.xml kulisse-converted/12-logo.png kulisse-converted/4-logo.webp \
        kulisse-converted/5-logo.jpg kulisse-converted/7-mix.png kulisse-manifest.xml kulisse-mounts/media/far.png logo.pvr \
        package.xml sub/kulisse-converted/11-icon.png sub/package.xml";
    assert_eq!(names.join(" "), expected);
    let listing = io::read_to_string(zip.by_name("package.xml").unwrap()).unwrap();
    assert!(!listing.contains("outputStream") && listing.lines().count() == ENTRIES.len() + 2, "{listing}");
}

#[test]
fn variants_are_picked_by_capability_and_the_authors_own_come_first() {
    let archive = packed(ENTRIES, true);
    let shapes = |setting: &Setting| {
        let package = setting.faultless::<Package>(&archive);
        ["logo", "photo", "exact", "sub:icon"]
            .map(|id| *entry::<Image>(&package, id).layout())
            .map(|one| (one.format, one.levels))
    };
    let (plain, mut handheld) = ((PixelFormat::Rgba8, 1), Setting::sampling_all(false));
    assert_eq!(
        shapes(&Setting::default()),
        [(PixelFormat::Bc3, 5), (PixelFormat::Bc1Rgb, 5), plain, (PixelFormat::Bc3, 5)]
    );
    assert_eq!(shapes(&handheld), [plain; 4]);
    handheld.capabilities = handheld.capabilities.with_all(true);
    handheld.capabilities.family = GpuFamily::PowerVr;
    assert_eq!(shapes(&handheld)[0], (PixelFormat::Pvrtc4BppRgba, 1));

    let mut german = Setting::default();
    german.profile.language = Language::German;
    assert_eq!(entry::<Image>(&german.faultless::<Package>(&archive), "logo").layout().level_size(0), [3, 1, 1]);
}

#[test]
fn every_variant_must_be_sound_to_be_packed() {
    let entries = [
        "<Resource id='a' fileName='gone.png' includeForLanguages='KOREAN'/>",
        "<Resource id='b' fileName='../up'/>",
        "<Resource id='c' fileName='unlisted.txt'/>",
    ];
    let faults = try_pack(&folder(), &entries, false, Cursor::new(Vec::new())).unwrap_err();
    assert_eq!(
        summary(&faults),
        ["2:28 error unreadable-file", "3:28 error bad-path", "test:/unlisted.txt error unknown-format"]
    );
    let code =
        |entries, room| try_pack(&folder(), entries, false, Cursor::new(&mut vec![0; room][..])).unwrap_err()[0].code();
    assert_eq!(
        (code(&["<Package id='a' fileName='main'/>"], 999), code(ENTRIES, 300)),
        (Code::CYCLE, Code::UNWRITABLE_FILE)
    );
}

#[test]
fn no_flipped_bit_and_no_cut_changes_what_is_loaded() {
    let entries = [
        "<Resource id='a' fileName='gfx/de.png' type='BINARY'/>",
        "<Resource id='b' fileName='gfx/mix.xml' type='BINARY'/>",
    ];
    let (whole, mut refused) = (packed(&entries, false), 0);
    for bit in 0..whole.len() * 8 {
        let mut flipped = whole.clone();
        flipped[bit / 8] ^= 1 << (bit % 8);
        match Setting::default().load(flipped) {
            (Some(package), faults) if faults.is_empty() => {
                let bytes = |id| entry::<Binary>(package.get().unwrap(), id).bytes().to_vec();
                assert_eq!([bytes("a"), bytes("b")], [png(&[[255, 0, 0, 255]; 3]), MIX.into()], "bit {bit}");
            }
            (_, faults) => {
                assert!(faults.has_errors() && faults.to_string().contains("test:/main"), "bit {bit}: {faults}");
                refused += 1;
            }
        }
    }
    // The others lie in times, permissions and copies that nothing reads.
    assert!(refused > whole.len() * 4, "{refused}");
    (4..whole.len()).for_each(|length| assert_eq!(only_fault(&whole[..length]).code(), Code::CORRUPT_FILE));
}

#[test]
fn a_zipped_folder_loads_but_reaches_nothing_outside() {
    let listing = |file| package_xml(&[&format!("<Resource id='a' type='BINARY' fileName='{file}'/>")]);
    let archive = |file| zipped(&[("package.xml", &listing(file)), ("dir\\a.txt", "inside"), ("../evil", "outside")]);
    assert_eq!(&**entry::<Binary>(&faultless::<Package>(archive("dir/a.txt")), "a").bytes(), b"inside");
    let faults = ["../evil", "media:/far.png"].map(|file| summary(&[folder().only_fault(archive(file))]).remove(0));
    assert_eq!(faults, ["bad-path", "unreadable-file"].map(|code| format!("test:/main/package.xml:2:42 error {code}")));
    assert!(only_fault(zipped(&[("readme", "")])).message().contains("no `package.xml`"));
}

#[test]
fn a_manifest_of_version_1_is_held_to_and_a_later_one_refused() {
    // The CRC-32 of `123456789` is the check value of its definition.
    let archive = |version, sum| {
        let manifest = format!(
            "<Manifest version='{version}'><Mount name='art'/><File name='kulisse-mounts/art/n' size='9' crc32='{sum}'/></Manifest>"
        );
        let listing = package_xml(&["<Resource id='a' type='BINARY' fileName='art:/n'/>"]);
        zipped(&[("package.xml", &listing), ("kulisse-mounts/art/n", "123456789"), ("kulisse-manifest.xml", &manifest)])
    };
    assert_eq!(&**entry::<Binary>(&faultless::<Package>(archive(1, "0xcbf43926")), "a").bytes(), b"123456789");
    assert_eq!(only_fault(archive(1, "0xcbf43927")).code(), Code::CORRUPT_FILE);
    assert!(only_fault(archive(2, "what next")).message().contains("format version 2"));
}

/// A file that keeps only its small writes, reads as zeros elsewhere, and counts what is read.
#[derive(Default)]
struct Sparse {
    bytes: BTreeMap<u64, u8>,
    position: u64,
    size: u64,
    read: Arc<AtomicU64>,
}

impl Write for Sparse {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes.extend((self.position..).zip(bytes.iter().copied()).take(if bytes.len() < 1 << 16 {
            usize::MAX
        } else {
            0
        }));
        self.position += bytes.len() as u64;
        self.size = self.size.max(self.position);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Seek for Sparse {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.position = match to {
            SeekFrom::Start(offset) => offset,
            SeekFrom::Current(offset) => self.position.wrapping_add_signed(offset),
            SeekFrom::End(offset) => self.size.wrapping_add_signed(offset),
        };
        Ok(self.position)
    }
}

impl RandomAccess for Sparse {
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<usize> {
        self.read.fetch_add(buffer.len() as u64, Ordering::Relaxed);
        (offset..).zip(buffer.iter_mut()).for_each(|(at, byte)| *byte = self.bytes.get(&at).copied().unwrap_or(0));
        Ok(buffer.len())
    }
}

/// The source of a huge package, and then its archive.
struct Huge(Bytes, Option<Stream>);

impl FileSystem for Huge {
    fn read(&self, path: &str, limit: u64) -> io::Result<Bytes> {
        let filler = (0..33).map(|index| format!("<Resource id='{index}' fileName='{index}' type='BINARY'/>"));
        let listing = package_xml(&[&filler.collect::<String>().replace("fileName='16'", "fileName='note'")]);
        Ok(match path {
            "package.xml" => Bytes::new(listing),
            "note" => Bytes::new("the needle"),
            _ => kulisse_resource::vfs::check_size(self.0.len() as u64, limit).map(|()| self.0.clone())?,
        })
    }

    fn open(&self, _: &str, _: u64) -> io::Result<Stream> {
        Ok(self.1.clone().unwrap_or_else(|| self.0.clone().into()))
    }

    fn list(&self, _: &str) -> io::Result<Vec<String>> {
        Ok(Vec::new())
    }
}

#[test]
fn one_resource_of_a_gigabyte_is_fetched_without_reading_the_rest() {
    let noise = (0..1_u64 << 16).map(|index| {
        ((index ^ index << 9).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(23).wrapping_mul(0xBF58_476D_1CE4_E5B9)
            >> 56) as u8
    });
    let filler = Bytes::new(noise.collect::<Vec<_>>().repeat(512));
    let (mut loaders, mut vfs, mut file) = (Loaders::new(), Vfs::new(), Sparse::default());
    kulisse_formats::register(&mut loaders);
    vfs.mount("huge", Huge(filler.clone(), None));
    pack(&"huge:package.xml".parse().unwrap(), &PackOptions::default(), &LoadContext::new(&loaders, &vfs), &mut file)
        .unwrap();

    let (size, read) = (file.size, file.read.clone());
    let stream = Stream::new(file, size);
    vfs.mount("huge", Huge(filler, Some(stream.clone())));
    let package =
        LoadContext::new(&loaders, &vfs).with_only_entry("16").load_path(&"huge:all.kpkg".parse().unwrap()).unwrap();
    assert_eq!(&**entry::<Binary>(package.get().unwrap(), "16").bytes(), b"the needle");

    let mut mounted = String::new();
    Archive::open("all.kpkg", stream).unwrap().open("note", 99).unwrap().read_to_string(&mut mounted).unwrap();
    let read = read.load(Ordering::Relaxed);
    assert!(mounted == "the needle" && size > 1 << 30 && read < 1 << 18, "{read} of {size} bytes were read");
}
