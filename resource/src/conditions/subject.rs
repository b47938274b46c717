//! What a condition asks about, and when one listed name matches.

use super::{GpuFamily, Language, Profile, TargetClass};
use crate::render::{Capabilities, Compression};
use crate::value::{self, Keyword, ValueError};

macro_rules! subjects {
    ($($variant:ident = $word:literal,)*) => {
        crate::keywords! {
            pub(super) enum Subject { $($variant = $word),* }
        }

        pub(super) const ATTRIBUTES: &[&str] = &[$(concat!("includeFor", $word), concat!("excludeFor", $word)),*];
    };
}

subjects! {
    AudioApis = "AudioApis",
    Condition = "Condition",
    Features = "Features",
    Gpus = "Gpus",
    Languages = "Languages",
    OperatingSystems = "OperatingSystems",
    PrescaleFactors = "PrescaleFactors",
    TargetClasses = "TargetClasses",
    TargetDevices = "TargetDevices",
    TargetHosts = "TargetHosts",
    UserConfigurations = "UserConfigurations",
    VideoApis = "VideoApis",
}

const HOSTS: &[&str] = &[
    "NATIVE",
    "NATIVE_GENERIC",
    "BROWSER",
    "BROWSER_GENERIC",
    "BROWSER_CHROME",
    "BROWSER_EDGE",
    "BROWSER_FIREFOX",
    "BROWSER_IE",
    "BROWSER_OPERA",
    "BROWSER_PHANTOM",
    "BROWSER_SAFARI",
];

/// What any device with Vulkan 1.3 has, in the dialect's words.
const BASELINE_FEATURES: &[&str] = &[
    "SEPARATE_BLEND_FUNCTION",
    "SEPARATE_BLEND_EQUATION",
    "INDEX_BUFFER_FORMAT_UINT16",
    "INDEX_BUFFER_FORMAT_UINT32",
    "LIMITED_NON_POWER_OF_TWO_TEXTURES",
    "FULL_NON_POWER_OF_TWO_TEXTURES",
    "LIMITED_NON_POWER_OF_TWO_FRAMEBUFFERS",
    "FULL_NON_POWER_OF_TWO_FRAMEBUFFERS",
    "FLAT_COLOR_TEXTURES",
    "FLAT_ARRAY_COLOR_TEXTURES",
    "CUBE_MAP_COLOR_TEXTURES",
    "VOLUME_COLOR_TEXTURES",
    "FLAT_DEPTH_TEXTURES",
    "TEXTURE_FILTER_HALF_FLOAT_LINEAR",
];

impl Subject {
    /// The names that are known; none where any text will do.
    pub(super) fn names(self) -> &'static [&'static str] {
        match self {
            Self::AudioApis => &["DUMMY", "AL11", "SLES10", "DX11"],
            Self::Gpus => GpuFamily::NAMES,
            Self::Languages => Language::NAMES,
            Self::OperatingSystems => &["OSX", "IOS", "WINDOWS", "ANDROID", "LINUX", "TVOS"],
            Self::TargetClasses => TargetClass::NAMES,
            Self::TargetDevices => &["IPHONE", "IPAD", "IPOD", "APPLETV"],
            Self::TargetHosts => HOSTS,
            Self::VideoApis => &["DUMMY", "GLES11", "GLES20", "GLES30", "DX90", "DX111"],
            Self::Condition | Self::Features | Self::PrescaleFactors | Self::UserConfigurations => &[],
        }
    }

    pub(super) fn knows(self, item: &str) -> bool {
        // Models and versions keep coming, so only their group is checked.
        let name = if matches!(self, Self::OperatingSystems | Self::TargetDevices) { group_of(item) } else { item };
        self.names().is_empty() || self.names().iter().chain(&["DEFAULT"]).any(|known| known.eq_ignore_ascii_case(name))
    }

    pub(super) fn matches(self, item: &str, profile: &Profile, gpu: &Capabilities) -> Result<bool, ValueError> {
        let running = match self {
            Self::Condition => return value::boolean(item),
            Self::Features => return Ok(has_feature(item, profile, gpu)),
            Self::PrescaleFactors => return Ok(value::unsigned(item)? == profile.prescale_factor),
            Self::UserConfigurations => return Ok(profile.user_configurations.iter().any(|set| set == item)),
            Self::Gpus => gpu.family.keyword(),
            Self::Languages => profile.language.keyword(),
            Self::OperatingSystems => &profile.operating_system,
            Self::TargetClasses => profile.target_class.keyword(),
            Self::TargetDevices => profile.target_device.as_deref().unwrap_or("DEFAULT"),
            Self::TargetHosts => "NATIVE_GENERIC",
            // The dialect has no words for Vulkan and cpal. Content for these two is what plays here.
            Self::VideoApis => "GLES20",
            Self::AudioApis => "AL11",
        };
        Ok(item.eq_ignore_ascii_case(running) || item.eq_ignore_ascii_case(group_of(running)))
    }
}

fn group_of(name: &str) -> &str {
    name.split_once('_').map_or(name, |(group, _)| group)
}

fn has_feature(name: &str, profile: &Profile, gpu: &Capabilities) -> bool {
    let compression = Compression::VALUES.iter().filter(|&&family| gpu.has(family)).map(|family| family.feature());
    let anisotropy = (gpu.max_anisotropy > 1.0).then_some("TEXTURE_FILTER_ANISOTROPIC");
    let mut built_in = BASELINE_FEATURES.iter().copied().chain(compression).chain(anisotropy);
    let is_named = |feature: &str| feature.eq_ignore_ascii_case(name);
    built_in.any(is_named) || profile.features.iter().any(|feature| is_named(feature))
}
