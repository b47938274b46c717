use kulisse_resource::conditions::{GpuFamily, Language, TargetClass};
use kulisse_resource::{Package, Text};

use crate::support::*;

#[track_caller]
fn passes(setting: &Setting, conditions: &str) -> bool {
    let package = setting.faultless::<Package>(package_xml(&[&format!("<Text id='a' {conditions}/>")]));
    !package.entries().is_empty()
}

fn tablet() -> Setting {
    let mut setting = Setting::sampling_all(true);
    let profile = &mut setting.profile;
    (profile.language, profile.target_class, profile.prescale_factor) =
        (Language::German, TargetClass::HandheldTablet, 2);
    (profile.target_device, profile.operating_system) = (Some("IPAD_AIR_2".into()), "IOS_12_1".into());
    (profile.user_configurations, profile.features) = (vec!["demo".into()], vec!["HAPTICS".into()]);
    setting.capabilities.family = GpuFamily::PowerVrGx;
    setting
}

#[test]
fn every_subject_includes_and_excludes() {
    let (mut desktop, tablet) = (Setting::default(), tablet());
    desktop.profile.operating_system = "LINUX".into();
    // Whether it matches on the desktop, and on the tablet.
    let cases = [
        ("Languages", "FRENCH, german", [false, true]),
        ("Languages", "ENGLISH", [true, false]),
        ("Languages", "DEFAULT", [false, false]),
        ("TargetClasses", "HANDHELD", [false, true]),
        ("TargetClasses", "HANDHELD_SMARTPHONE,COMPUTER_DESKTOP", [true, false]),
        ("TargetDevices", "IPAD", [false, true]),
        ("TargetDevices", "IPAD_AIR_1,DEFAULT", [true, false]),
        ("TargetHosts", "NATIVE", [true, true]),
        ("TargetHosts", "BROWSER", [false, false]),
        ("OperatingSystems", "IOS", [false, true]),
        ("OperatingSystems", "IOS_12,IOS_12_0,LINUX", [true, false]),
        ("Gpus", "POWERVR", [false, true]),
        ("Gpus", "POWERVR_SGX,GENERIC", [true, false]),
        ("VideoApis", "GLES20", [true, true]),
        ("AudioApis", "DX11", [false, false]),
        ("PrescaleFactors", "2,4", [false, true]),
        ("Features", "SEPARATE_BLEND_FUNCTION,TEXTURE_COMPRESSION_BC", [true, true]),
        ("Features", "SEPARATE_BLEND_FUNCTION,TEXTURE_COMPRESSION_PVRTC,HAPTICS", [false, true]),
        ("Features", "FROM_THE_FUTURE,SEPARATE_BLEND_FUNCTION", [false, false]),
        ("UserConfigurations", "full,demo", [false, true]),
        ("UserConfigurations", "Demo", [false, false]),
        ("Condition", "yes", [true, true]),
        ("Condition", "0", [false, false]),
    ];
    for (subject, list, matches) in cases {
        let verdicts =
            |verb| [&desktop, &tablet].map(|setting| passes(setting, &format!("{verb}For{subject}='{list}'")));
        assert_eq!((verdicts("include"), verdicts("exclude")), (matches, matches.map(|one| !one)), "{subject} {list}");
    }
    assert!(!passes(&tablet, "includeForLanguages='GERMAN' excludeForGpus='POWERVR'"));
}

#[test]
fn the_first_entry_that_passes_wins_and_the_others_are_not_opened() {
    let xml = package_xml(&[
        "<Resource id='title' fileName='never-opened' includeForLanguages='FRENCH'/>",
        "<Text id='title' value='Fisch' includeForLanguages='GERMAN'/>",
        "<Text id='title' value='Tablet' includeForTargetClasses='HANDHELD'/>",
        "<Text id='title' value='Fish'/>",
        "<Instance graphResourceId='big' excludeForTargetClasses='HANDHELD'/>",
    ]);
    for (setting, title, instances) in [(Setting::default(), "Fish", 1), (tablet(), "Fisch", 0)] {
        let package = setting.faultless::<Package>(&xml);
        assert_eq!((package.entries().len(), entry::<Text>(&package, "title").as_str()), (1, title));
        let attributes = package.instances().root().children().map(|instance| instance.attributes().count());
        assert_eq!(attributes.collect::<Vec<_>>(), vec![1; instances]);
    }
}

#[test]
fn an_unknown_name_warns_and_matches_nothing() {
    let (package, diagnostics) = Setting::default().load(package_xml(&[
        "<Text id='a' includeForLanguages='ENGLSH'/>",
        "<Text id='b' excludeForGpus='MALI'/>",
        "<Text id='c' includeForPrescaleFactors='one'/>",
    ]));
    assert_eq!(summary(&diagnostics), ["2:35 warning bad-value", "3:30 warning bad-value", "4:41 error bad-value"]);
    assert_eq!(diagnostics[0].help(), Some("did you mean `ENGLISH`?"));
    assert_eq!(
        package.unwrap().get::<Package>().unwrap().entries().iter().map(|one| &one.id).collect::<Vec<_>>(),
        ["b"]
    );
}
