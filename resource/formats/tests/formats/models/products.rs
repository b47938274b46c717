//! Small files in which two counts multiply into work that leaves little in memory.

use kulisse_resource::Code;

use crate::support::*;

/// `file` makes one with counts of a given size. With 2 it loads, and with 300 it passes a limit of 1 MiB.
#[track_caller]
fn assert_is_bounded(file: impl Fn(usize) -> String) {
    let mut setting = Setting::default();
    setting.limits.decoded_bytes = 1 << 20;
    let [few, many] = [2, 300].map(|count| setting.load(file(count)).1);
    assert!(!few.has_errors(), "{few}");
    assert_eq!(many.last().map(|fault| fault.code()), Some(Code::LIMIT), "{many}");
}

#[test]
fn links_of_a_skeleton_times_its_size() {
    let link = r#"<animationlink skeletonName="main"/>"#;
    assert_is_bounded(|count| format!("<skeleton><animationlinks>{}</animationlinks></skeleton>", link.repeat(count)));
}

#[test]
fn submeshes_times_clips() {
    assert_is_bounded(|count| {
        let [submeshes, clips] =
            [r#"<submesh usesharedvertices="no"/>"#, r#"<animation name="a" length="1"/>"#].map(|it| it.repeat(count));
        format!("<mesh><submeshes>{submeshes}</submeshes><animations>{clips}</animations></mesh>")
    });
}

#[test]
fn the_elements_of_a_vertex_are_few() {
    let element = [&[0x10, 0x51, 16, 0, 0, 0][..], &[0; 10]].concat();
    let file = |count| [&b"\0\x10[MeshSerializer_v1.100]\n"[..], &element.repeat(count)].concat();
    assert!(!Setting::default().load(file(256)).1.has_errors());
    assert!(only_fault(file(257)).message().contains("more than 256 elements"));
}

#[test]
fn holders_of_a_mesh_times_its_bones() {
    assert_is_bounded(|count| {
        let bones = r#"SkinWeights { "Top"; 0; 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1; }"#.repeat(count);
        let holders = "{Sail}".repeat(count);
        format!(
            "xof 0303txt 0032 Mesh Sail {{ 3; 0;0;0; 0;1;0; 1;0;0; 1; 3;0,1,2; {bones} }} Frame Top {{ {holders} }}"
        )
    });
}

#[test]
fn nodes_times_the_extras_of_their_empty_mesh() {
    assert_is_bounded(|count| {
        let (nodes, extras) = (vec![r#"{"mesh":0}"#; count].join(","), "a".repeat(20 * count));
        format!(r#"{{"asset":{{"version":"2.0"}},"nodes":[{nodes}],"meshes":[{{"extras":"{extras}"}}]}}"#)
    });
}

#[test]
fn the_length_of_a_name_times_its_users() {
    let gltf = |nodes: &str, rest: &str| format!(r#"{{"asset":{{"version":"2.0"}},"nodes":[{nodes}],{rest}}}"#);
    let (name, list) = (|count: usize| "a".repeat(20 * count), |item: &str, count: usize| vec![item; count].join(","));
    assert_is_bounded(|count| {
        let camera = r#""type":"perspective","perspective":{"yfov":1,"znear":1}"#;
        gltf(&list(r#"{"camera":0}"#, count), &format!(r#""cameras":[{{"name":"{}",{camera}}}]"#, name(count)))
    });
    assert_is_bounded(|count| {
        let lights = format!(r#"{{"lights":[{{"name":"{}","type":"point"}}]}}"#, name(count));
        let nodes = list(r#"{"extensions":{"KHR_lights_punctual":{"light":0}}}"#, count);
        gltf(&nodes, &format!(r#""extensions":{{"KHR_lights_punctual":{lights}}}"#))
    });
    assert_is_bounded(|count| {
        let channel = r#"{"sampler":0,"target":{"node":0,"path":"other"}}"#;
        let clips = list(&format!(r#"{{"channels":[{channel}],"samplers":[{{"input":0,"output":0}}]}}"#), count);
        let accessors = r#""accessors":[{"type":"SCALAR","componentType":5126,"count":1}]"#;
        gltf(&format!(r#"{{"name":"{}"}}"#, name(count)), &format!(r#"{accessors},"animations":[{clips}]"#))
    });
}
