//! A revised scene is the one that a fresh load would give, and a refused revision leaves no trace.

use kulisse_graph::glam::Vec3;
use kulisse_graph::{Changes, NodeBuilder, Revision, SceneError};
use kulisse_resource::Resource;

use crate::support::*;

const SLIDE: &str = r#"<Animation><PositionKey time="0"/><PositionKey time="10" posX="10"/></Animation>"#;

fn graph(nodes: &str) -> String {
    format!("<Graph>\n{nodes}</Graph>")
}

fn stage(part: &str, nodes: &str) -> Stage {
    Stage::empty().with("slide", SLIDE).with("part", &graph(part)).showing(nodes)
}

impl Stage {
    fn revise(&mut self, id: &str, xml: &str) -> Result<Changes, SceneError> {
        self.scene.revise(Revision::new().insert(id, parse(&format!("{id}.xml"), xml)))
    }
}

#[test]
fn instances_are_made_again_in_place_with_their_parameters() {
    let nodes = r#"<PlaneGeometry posX="1"/>
        <Instance graphResourceId="part" x="10" replications="2"><PlaneGeometry id="own" posX="2"/></Instance>
        <Instance graphResourceId="part" x="20"/><PlaneGeometry id="last" posX="3"/>"#;
    let mut stage = stage(r#"<PlaneGeometry posX="{x + replication}"/>"#, nodes);
    assert_eq!(stage.xs(), [1.0, 10.0, 11.0, 2.0, 20.0, 3.0]);
    let others = ["own", "last"].map(|id| stage.node(id));

    let more = graph(r#"<PlaneGeometry posX="{0 - x}"/><PlaneGeometry posX="{x + replication}"/>"#);
    let changes = stage.revise("part", &more).unwrap();
    assert_eq!(stage.xs(), [1.0, -10.0, 10.0, -10.0, 11.0, 2.0, -20.0, 20.0, 3.0]);
    assert_eq!((changes.created.len(), changes.changed.len(), changes.removed), (3, 0, 0));
    assert_eq!((changes.resources, others), (vec!["part".to_owned()], ["own", "last"].map(|id| stage.node(id))));
}

#[test]
fn a_node_keeps_its_id_its_clock_its_guests_and_what_was_set_unless_it_is_rewritten() {
    let part = |tag: &str, x: u8| {
        format!(
            r#"<Timeline startOnActivate="yes" endTime="1{x}"><PlaneGeometry controller.animationResourceId="slide"/></Timeline>
               <PlaneGeometry id="moved"/><PlaneGeometry id="edited" posX="{x}"/><{tag} id="host"/>"#
        )
    };
    let mut stage = stage(&part("Node", 1), r#"<Instance graphResourceId="part"/>"#);
    let [moved, edited, host] = ["moved", "edited", "host"].map(|id| stage.node(id));
    stage.scene.set_translations([moved, edited].map(|node| (node, Vec3::X * 50.0))).unwrap();
    stage.scene.spawn(host, &NodeBuilder::new("PlaneGeometry").with("posX", 60)).unwrap();
    stage.scene.update(4.0);

    let changes = stage.revise("part", &graph(&part("Transform", 2))).unwrap();
    assert_eq!((changes.created.len(), &changes.changed[1..], changes.removed), (0, &[edited, host][..], 0));
    stage.scene.set_translation(host, Vec3::X).unwrap();
    stage.scene.update(1.0);
    assert_eq!(stage.xs(), [5.0, 50.0, 2.0, 61.0]);

    // Without its track, the first is where its file puts it.
    stage.revise("slide", r#"<Animation><ScalingKey time="0"/></Animation>"#).unwrap();
    assert_eq!(stage.xs(), [0.0, 50.0, 2.0, 61.0]);
}

#[test]
fn seeking_back_keeps_an_edit_to_a_node_that_keys_have_moved() {
    let part = |x: u8| {
        format!(
            r#"<Timeline startOnActivate="yes" endTime="9"><PlaneGeometry posX="{x}" controller.animationResourceId="slide"/></Timeline>"#
        )
    };
    let mut stage = stage(&part(20), r#"<Instance graphResourceId="part"/>"#);
    stage.scene.keep_history();
    stage.scene.seek(0.0);
    stage.revise("part", &graph(&part(30))).unwrap();
    stage.scene.update(2.0);
    stage.revise("part", &graph(r#"<Timeline><PlaneGeometry posX="40"/></Timeline>"#)).unwrap();
    stage.scene.seek(1.0);
    assert_eq!(stage.xs(), [40.0]);
}

#[test]
fn links_from_outside_hold_or_refuse() {
    let part = |tag: &str, id: &str| {
        format!(
            r#"<{tag} id="{id}"/><Template id="pattern"><PlaneGeometry posX="{0}"/></Template>
               <Node visible="no"><PlaneGeometry id="shape" posX="-{0}"/></Node>"#,
            tag.len()
        )
    };
    let nodes = r#"<Instance graphResourceId="part"/>
        <ParametersState parametersId="look"/><Instance templateId="pattern"/><Reference targetId="shape"/>"#;
    let mut stage = stage(&part("FixedParameters", "look"), nodes);
    let before = stage.draw();

    let gone = faults(stage.revise("part", &graph(&part("FixedParameters", "other"))));
    assert_eq!((gone.len(), gone[0].message()), (1, "there is no node `look`"));
    assert_eq!(gone[0].location().unwrap().file_name(), "main.xml");
    let misfit = faults(stage.revise("part", &graph(&part("Node", "look"))));
    assert!(misfit[0].message().contains("is a <Node>"), "{misfit}");
    assert_eq!(stage.draw(), before);

    let dark = part("Graph::FixedParameters", r#"look" diffuseColor="0.5f, 0f, 0f, 1f"#);
    stage.revise("part", &graph(&dark)).unwrap();
    assert_eq!((stage.xs(), stage.reds()), (vec![22.0, -22.0], vec![0.5; 2]));
}

#[test]
fn only_the_texture_that_is_replaced_is_uploaded_and_one_in_use_cannot_go() {
    let mut stage = Stage::empty();
    ["a", "b"].into_iter().zip(1..).for_each(|(id, mark)| _ = stage.scene.library_mut().insert(id, image(mark)));
    let textured = |id| format!(r#"<FlatTexture imageResourceId="{id}"><PlaneGeometry/></FlatTexture>"#);
    let mut stage = stage.showing(&[textured("a"), textured("b")].concat());
    let marks = |stage: &mut Stage| Vec::from_iter(stage.draw().iter().map(|it| it.textures[0].unwrap().0));
    assert_eq!(marks(&mut stage), [1, 2]);

    let uploads = stage.renderer.uploads;
    stage.scene.revise(Revision::new().insert("b", Resource::new(image(3)))).unwrap();
    assert_eq!((marks(&mut stage), stage.renderer.uploads - uploads), (vec![1, 3], 1));

    let refusal = faults(stage.scene.revise(Revision::new().remove("a").insert("b", Resource::new(image(4)))));
    assert_eq!((refusal[0].message(), marks(&mut stage)), ("there is no resource `a`", vec![1, 3]));
    assert!(faults(stage.revise("a", SLIDE))[0].message().contains("of type animation, not image"));
}

/// An element of a random graph.
#[derive(Clone)]
struct Sketch {
    /// Its tag, and its attributes but the id.
    head: String,
    id: Option<usize>,
    children: Vec<Sketch>,
}

const IDS: usize = 12;

impl Sketch {
    fn new(random: &mut Random, is_main: bool) -> Self {
        let id = random.one_in(3).then(|| random.below(IDS));
        Self { head: Self::head(random, is_main), id, children: Vec::new() }
    }

    fn head(random: &mut Random, is_main: bool) -> String {
        let (number, target) = (random.below(3), random.below(IDS));
        match random.below(20) {
            0 => format!(r#"Transform posY="{number}""#),
            1 => format!(r#"ScaleTransform scaleFactor="1.{number}" angleZ="{number}""#),
            2 => format!(r#"Node visible="{}""#, number > 0),
            3 => "Namespace".to_owned(),
            4 => "SubState".to_owned(),
            5 => format!(r#"Switch index="{number}""#),
            6 => format!(r#"MaterialState materialId="/{}""#, random.pick(&["opaque", "glass"])),
            7 => format!(r#"FixedParameters diffuseColor="0.{number}f, 0f, 0f, 1f""#),
            8 => format!(r#"ParametersState parametersId="/n{target}""#),
            9 | 10 => format!(r#"Reference targetId="/n{target}""#),
            11 => "Template".to_owned(),
            12 => format!(r#"Instance templateId="/n{target}" x="{number}""#),
            13..=15 if is_main => {
                format!(r#"Instance graphResourceId="part" x="{number}" replications="{}""#, 1 + target / 9)
            }
            16 => r#"Aligner"#.to_owned(),
            _ => format!(r#"PlaneGeometry posX="{{x}}{number}""#),
        }
    }

    fn spell(all: &[Self]) -> String {
        let one = |it: &Self| {
            let (id, tag) = (it.id.map(|id| format!(r#" id="n{id}""#)), it.head.split(' ').next().unwrap());
            format!("<{}{}>{}</{tag}>\n", it.head, id.unwrap_or_default(), Self::spell(&it.children))
        };
        all.iter().map(one).collect()
    }

    /// Some list of siblings.
    fn somewhere<'a>(all: &'a mut Vec<Self>, random: &mut Random) -> &'a mut Vec<Self> {
        if all.is_empty() || random.one_in(2) {
            return all;
        }
        let index = random.below(all.len());
        Self::somewhere(&mut all[index].children, random)
    }

    fn edit(all: &mut Vec<Self>, random: &mut Random, is_main: bool) {
        let siblings = Self::somewhere(all, random);
        let index = random.below(siblings.len().max(1));
        let inserted = match random.below(8) {
            0 if !siblings.is_empty() => return drop(siblings.remove(index)),
            1 if !siblings.is_empty() => return siblings[index].head = Self::head(random, is_main),
            2 if !siblings.is_empty() => siblings.remove(index),
            _ => Self::new(random, is_main),
        };
        let siblings = Self::somewhere(all, random);
        siblings.insert(random.below(siblings.len() + 1), inserted);
    }
}

#[test]
fn any_edit_gives_what_a_fresh_load_gives_or_changes_nothing() {
    let texts = |[main, part]: &[Vec<Sketch>; 2]| {
        [graph(&(SETTING.to_owned() + &Sketch::spell(main))), graph(&Sketch::spell(part))]
    };
    let load = |[main, part]: &[String; 2]| {
        let mut stage = Stage::empty().with("main", main).with("part", part);
        let instance = NodeBuilder::new("Instance").with("graphResourceId", "main");
        stage.scene.spawn(stage.scene.root(), &instance).map(|_| stage)
    };
    let outcome = |stage: &mut Stage| (xml_of(&stage.scene.describe()), stage.draw());
    let (mut kept, mut refused, mut drawn) = (0, 0, 0);
    for seed in 0..12 {
        let (mut random, mut good) = (Random(seed), [Vec::new(), Vec::new()]);
        let mut stage = load(&texts(&good)).unwrap();
        for step in 0..120 {
            let mut edited = good.clone();
            for _ in 0..=random.below(2) {
                let file = random.below(2);
                Sketch::edit(&mut edited[file], &mut random, file == 0);
            }
            let (old, new, mut revision) = (texts(&good), texts(&edited), Revision::new());
            for (file, id) in ["main", "part"].into_iter().enumerate().filter(|&(file, _)| old[file] != new[file]) {
                revision.insert(id, parse(&format!("{id}.xml"), &new[file]));
            }
            let (before, result) = (outcome(&mut stage), stage.scene.revise(&revision));
            let story =
                || format!("seed {seed}, step {step}: {result:?}\nfrom {}\nto {}", old.join("\n"), new.join("\n"));
            let fresh = load(&new);
            assert_eq!(result.is_ok(), fresh.is_ok(), "{:?}\n{}", fresh.as_ref().err(), story());
            let expected = match fresh {
                Ok(mut fresh) => {
                    (good, kept) = (edited, kept + 1);
                    outcome(&mut fresh)
                }
                Err(_) => {
                    refused += 1;
                    before
                }
            };
            let found = outcome(&mut stage);
            assert_eq!(found.0, expected.0, "{}", story());
            assert!(found.1 == expected.1, "{}", story());
            drawn += expected.1.len();
        }
    }
    assert!(kept > 300 && refused > 100 && drawn > 1000, "{kept} {refused} {drawn}");
}
