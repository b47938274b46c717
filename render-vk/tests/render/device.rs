//! Choosing a device, and the pipeline cache.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use glam::UVec2;
use kulisse_render_vk::{CacheLocation, DeviceChoice, VulkanError, VulkanRenderer, devices};

use crate::stage::*;

#[test]
fn a_listed_device_can_be_chosen_by_index_or_name() {
    let (mut options, _silence) = options();
    let all = devices(&options).unwrap();
    let index = all.iter().position(|device| device.unusable.is_none()).unwrap();
    let mut open = |choice| {
        options.device = choice;
        VulkanRenderer::offscreen(UVec2::ONE, &options).map(|renderer| renderer.device().clone())
    };
    assert_eq!(open(DeviceChoice::Index(index)).unwrap(), all[index]);
    assert_eq!(open(DeviceChoice::Name(all[index].name.to_uppercase())).unwrap().name, all[index].name);
    let absent = open(DeviceChoice::Index(all.len()));
    assert!(matches!(absent, Err(VulkanError::DeviceChoice(message)) if message.contains(&all[index].name)));
}

fn draw_with_cache(folder: &Path) {
    let mut stage = Stage::with_options(1, |options| options.cache = CacheLocation::Folder(folder.into()));
    stage.add(at_z(0.0), RED);
    assert_eq!(stage.picture().sketch(), "R");
}

fn only_file(folder: &Path) -> PathBuf {
    let [file] = <[_; 1]>::try_from(fs::read_dir(folder).unwrap().collect::<Vec<_>>()).unwrap();
    file.unwrap().path()
}

/// Whether a run writes the cache file anew.
fn is_rewritten(folder: &Path) -> bool {
    File::options().write(true).open(only_file(folder)).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
    draw_with_cache(folder);
    only_file(folder).metadata().unwrap().modified().unwrap() != SystemTime::UNIX_EPOCH
}

#[test]
fn the_pipeline_cache_is_written_once_and_again_when_it_is_corrupt() {
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().join("cache");
    draw_with_cache(&folder);
    assert!(!is_rewritten(&folder));

    let whole = fs::read(only_file(&folder)).unwrap();
    for corrupt in [&whole[..5], &[&whole[..], b"tail"].concat(), &vec![0xab; whole.len()]] {
        fs::write(only_file(&folder), corrupt).unwrap();
        assert!(is_rewritten(&folder));
    }
    assert!(!is_rewritten(&folder));
}

#[test]
fn a_cache_that_cannot_be_written_is_harmless() {
    let not_a_folder = tempfile::NamedTempFile::new().unwrap();
    draw_with_cache(not_a_folder.path());
    assert!(fs::read(not_a_folder.path()).unwrap().is_empty());
}
