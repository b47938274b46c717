//! Content of hostile size. None of it is timed: done the naive way, each case would not end or not fit in memory.

use kulisse_graph::{NodeBuilder, SceneOptions};
use kulisse_resource::{Code, GraphDescription};

use crate::support::*;

const MANY: usize = 100_000;

#[track_caller]
fn assert_refused(nodes: &str, code: Code) {
    let mut stage = Stage::empty();
    let faults = faults(stage.try_add(nodes));
    assert_eq!(faults.iter().map(|fault| fault.code()).collect::<Vec<_>>(), [code], "{faults}");
    assert!(faults[0].location().is_some());
    assert_eq!(stage.scene.children(stage.scene.root()).unwrap().count(), 0);
}

fn lines(count: usize, line: impl Fn(usize, usize) -> String) -> String {
    (0..count).map(|n| line(n, n + 1) + "\n").collect()
}

#[test]
fn references_that_double_sixty_times_are_refused() {
    let level =
        |n, next| format!(r#"<Node id="n{next}"><Reference targetId="n{n}"/><Reference targetId="n{n}"/></Node>"#);
    assert_refused(&format!(r#"<Node id="n0"/>{}"#, lines(60, level)), Code::LIMIT);
}

#[test]
fn instances_that_double_sixty_times_are_refused_before_they_are_made() {
    for twice in [
        r#"<Instance templateId="@" p="{p}a"/><Instance templateId="@" p="{p}b"/>"#,
        r#"<Instance templateId="@" replications="2"/>"#,
    ] {
        let level = |n, next| format!(r#"<Template id="t{next}">{}</Template>"#, twice.replace('@', &format!("t{n}")));
        // The innermost pattern has a fault, which is only reported if a copy of it is made.
        let innermost = r#"<Template id="t0"><Transform posX="reached"/></Template>"#;
        assert_refused(&format!(r#"{innermost}{}<Instance templateId="t60"/>"#, lines(60, level)), Code::LIMIT);
    }
}

#[test]
fn four_billion_replications_are_refused_unless_they_are_empty() {
    let nodes = |pattern| {
        format!(r#"<Template id="t">{pattern}</Template><Instance templateId="t" replications="4000000000"/>"#)
    };
    assert_refused(&nodes("<Node/>"), Code::LIMIT);
    Stage::empty().add(&nodes(""));
}

#[test]
fn a_graph_that_instances_itself_is_refused_however_its_parameters_change() {
    assert_refused(r#"<Instance graphResourceId="main"/>"#, Code::CYCLE);
    assert_refused(r#"<Instance graphResourceId="main" p="{p}x"/>"#, Code::LIMIT);
    assert_refused(r#"<Instance graphResourceId="main" p="x{p}{p}"/>"#, Code::LIMIT);
    assert_refused(
        r#"<Instance graphResourceId="main" p="{p}a"/><Instance graphResourceId="main" p="{p}b"/>"#,
        Code::LIMIT,
    );
}

#[test]
fn a_long_chain_of_references_is_refused() {
    assert_refused(
        &(lines(MANY, |n, next| format!(r#"<Reference id="n{n}" targetId="n{next}"/>"#))
            + &format!(r#"<Node id="n{MANY}"/>"#)),
        Code::LIMIT,
    );
}

#[test]
fn deep_nesting_is_refused_and_needs_no_stack_where_it_is_allowed() {
    let mut description = GraphDescription::builder();
    (0..MANY).for_each(|_| _ = description.open("Transform").attribute("posX", "1"));
    description.open("Node").attribute("id", "bottom");
    let (description, mut options) = (description.finish(), SceneOptions::default());
    let spawn = |stage: &mut Stage| {
        let graph = stage.scene.library_mut().insert("deep", description.clone());
        stage.scene.spawn(stage.scene.root(), &NodeBuilder::new("Instance").with("graphResourceId", graph))
    };
    assert_eq!(faults(spawn(&mut Stage::empty()))[0].code(), Code::LIMIT);

    options.limits.nesting = u32::MAX;
    let mut stage = Stage::with_options(options);
    let top = spawn(&mut stage).unwrap();
    assert_near(stage.position_after(0.0, "bottom"), [MANY as f32, 0.0, 0.0]);
    stage.scene.remove(top).unwrap();
}

#[test]
fn edits_keep_the_limits_too() {
    let mut options = SceneOptions::default();
    (options.limits.nodes, options.limits.nesting) = (9, 4);
    let mut stage = Stage::with_options(options);
    stage.add(r#"<Node id="a"><Node id="b"/></Node><Node id="c"><Node/></Node>"#);
    let [a, b, c] = ["a", "b", "c"].map(|id| stage.node(id));
    assert_eq!(faults(stage.scene.reparent(c, b))[0].code(), Code::LIMIT);
    stage.scene.spawn(stage.scene.root(), &NodeBuilder::new("Reference").with("targetId", b)).unwrap();
    // One more node fits, but not one that the reference would show as well.
    assert_eq!(faults(stage.scene.spawn(b, &NodeBuilder::new("Node")))[0].code(), Code::LIMIT);
    stage.scene.spawn(a, &NodeBuilder::new("Node")).unwrap();
}

#[test]
fn a_long_parameter_cannot_be_copied_without_end() {
    let mut options = SceneOptions::default();
    options.limits.decoded_bytes = 1 << 20;
    let nodes = |copies| {
        let (pattern, long) = (r#"<Template id="t"><Template p="{p}"/></Template>"#, "x".repeat(50_000));
        format!(r#"{pattern}<Instance templateId="t" replications="{copies}" p="{long}"/>"#)
    };
    let mut stage = Stage::with_options(options);
    assert_eq!(faults(stage.try_add(&nodes(1_000_000)))[0].code(), Code::LIMIT);
    stage.add(&nodes(10));
}

#[test]
fn long_tags_and_braces_that_leave_nothing_count_as_copied() {
    let mut options = SceneOptions::default();
    options.limits.decoded_bytes = 1 << 20;
    let mut stage = Stage::with_options(options);
    for pattern in [format!(r#"<Node id="{}"/>"#, "{a}".repeat(10_000)), format!("<{}/>", "N".repeat(30_000))] {
        let nodes = format!(r#"<Template id="t">{pattern}</Template><Instance templateId="t" replications="40"/>"#);
        assert!(faults(stage.try_add(&nodes)).iter().any(|fault| fault.code() == Code::LIMIT));
    }
}

#[test]
fn every_one_of_many_broken_links_is_reported() {
    let half = |tag: &str| lines(MANY / 2, |n, _| format!(r#"<{tag}="node_{n}x" id="node_{n}{}"/>"#, tag.len()));
    let faults = faults(Stage::empty().try_add(&(half("Reference targetId") + &half("Instance templateId"))));
    assert_eq!(faults.iter().filter(|fault| fault.code() == Code::MISSING_NODE).count(), MANY);
    assert!(faults[0].help().is_some());
}

#[test]
fn every_one_of_many_unknown_attributes_is_reported() {
    let mut stage = Stage::empty();
    stage.try_add(&lines(MANY, |n, _| format!(r#"<Transform pos{n}="1"/>"#))).unwrap();
    assert_eq!(stage.scene.take_diagnostics().len(), MANY);
}

#[test]
fn templates_that_come_out_of_each_other_take_one_pass() {
    let mut stage = Stage::empty()
        .with("link", r#"<Graph><Template id="t{n}"><Instance graphResourceId="link" n="{n}"/></Template></Graph>"#);
    let chain = lines(MANY / 5, |n, next| format!(r#"<Instance templateId="t{n}" n="{next}"/>"#));
    stage.add(&format!(r#"<Instance graphResourceId="link" n="0"/>{chain}"#));
    stage.node(&format!("t{}", MANY / 5));
}
