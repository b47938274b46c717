//! The parsers of single values, which promise more than not to panic.

use kulisse::formats::resource_locations;
use kulisse::glam::Vec4;
use kulisse::resource::conditions::{Condition, Profile};
use kulisse::resource::config::ConfigValue;
use kulisse::resource::render::Capabilities;
use kulisse::resource::vfs::VirtualPath;
use kulisse::resource::{Color, File, value};

/// Reads each line as every type of value, and the whole as a `resources.cfg`. No input counts as an error.
pub fn values(input: &[u8]) -> bool {
    let file = File::new("resources.cfg", input.to_vec());
    resource_locations(&file).for_each(drop);
    let (profile, capabilities) = (Profile::default(), Capabilities::default());
    for line in file.source().text().lines() {
        let colors = [value::color(line), Color::from_text(line)].into_iter().flatten();
        let components = colors.flat_map(|color| Vec4::from(color).to_array());
        let listed = value::list(line, value::real).unwrap_or_default();
        let mut numbers = components.chain(listed).chain(value::real(line)).chain(value::angle(line));
        assert!(numbers.all(f32::is_finite), "{line:?} is read as a number that is not finite");
        _ = (value::boolean(line), value::integer(line), value::unsigned(line), value::bit_mask(line));

        if let Ok(path) = line.parse::<VirtualPath>() {
            assert!(path.path().split(['/', '\\']).all(|part| part != ".."), "{line:?} leaves its mount");
        }
        for condition in Condition::NAMES.iter().filter_map(|name| Condition::named(name)) {
            _ = (condition.passes(line, &profile, &capabilities), condition.unknown_names(line).next());
        }
    }
    true
}
