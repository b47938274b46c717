//! Generates `docs/nodes.md` from the attribute tables, and fails when that page is out of date.

use std::fmt::Write;

use kulisse_graph::Registry;
use kulisse_graph::node::{Attribute, NodeType, Value, ValueKind};

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/nodes.md");
const COMMAND: &str = "KULISSE_REGENERATE=1 cargo test -p kulisse-graph --test scene node_reference";

/// Each shared set: its name, a type that has it, and its first and last attribute there.
const SETS: [(&str, &str, &str, &str); 5] = [
    ("Common", "Node", "id", "marginY"),
    ("Placement", "Transform", "depthOrder", "angle"),
    ("Subtree", "Transform", "subtreeScaleX", "subtreeScaleZ"),
    ("Scaling", "CubeGeometry", "scaleFactorX", "scaleFactor"),
    ("Slots", "CubeGeometry", "materialSlot", "textureSlots"),
];

#[test]
fn the_node_reference_is_up_to_date() {
    let page = page(&Registry::with_built_in_nodes());
    if std::env::var_os("KULISSE_REGENERATE").is_some() {
        std::fs::write(PAGE, &page).unwrap();
    }
    let stored = std::fs::read_to_string(PAGE).unwrap();
    assert!(stored.lines().eq(page.lines()), "docs/nodes.md is out of date. Run: {COMMAND}");
}

fn page(registry: &Registry) -> String {
    let mut page = format!(
        "# Nodes\n\n<!-- Generated from the attribute tables: {COMMAND} -->\n\n\
        Every node type, with its attributes. [The scene graph](graph.md) says how they work together, and\n\
        [Packages](packages.md#values) gives the syntax of values. **Keys** names the [animation](animation.md) keys\n\
        that write an attribute; position, rotation and scaling keys also drive Placement and Scaling as a whole.\n\n\
        ## Shared sets\n"
    );
    let sets = SETS.map(|(name, tag, first, last)| {
        let attributes = registry.find(tag).unwrap().attributes();
        let [first, last] = [first, last].map(|name| attributes.iter().position(|one| one.name() == name).unwrap());
        (name, &attributes[first..=last])
    });
    for (name, attributes) in sets {
        write!(page, "\n### {name}\n{}", table(&Vec::from_iter(attributes))).unwrap();
    }
    page += "\n## Types\n";
    registry.types().for_each(|node_type| page += &section(node_type, &sets));
    page
}

fn section(node_type: &NodeType, sets: &[(&str, &[Attribute])]) -> String {
    let (mut own, mut links) = (Vec::from_iter(node_type.attributes()), Vec::new());
    for (name, set) in sets {
        let is_set = |window: &[&Attribute]| window.iter().map(|one| one.name()).eq(set.iter().map(Attribute::name));
        if let Some(start) = own.windows(set.len()).position(is_set) {
            own.drain(start..start + set.len());
            links.push(format!("[{name}](#{})", name.to_lowercase()));
        }
    }
    let (tag, name, purpose) = (node_type.tag(), node_type.name(), node_type.documentation());
    assert!(!purpose.is_empty(), "{name} needs a line of documentation");
    format!("\n### {tag}\n\n{purpose}\n\n`{name}`. Takes {}.\n{}", links.join(", "), table(&own))
}

fn table(attributes: &[&Attribute]) -> String {
    if attributes.is_empty() {
        return String::new();
    }
    let has_keys = attributes.iter().any(|one| one.channel().is_some());
    let keys = |cell: &str| if has_keys { format!("{cell}|") } else { String::new() };
    let mut table =
        format!("\n| Attribute | Type | Default | Meaning |{}\n|---|---|---|---|{}\n", keys(" Keys "), keys("---"));
    for attribute in attributes {
        let default = match attribute.default() {
            _ if attribute.is_required() => "required".to_owned(),
            value if *value == Value::Unset || value.to_string().is_empty() => "none".to_owned(),
            value if matches!(attribute.kind(), ValueKind::BitMask) && *value == u32::MAX.into() => {
                "all bits".to_owned()
            }
            value => format!("`{value}`"),
        };
        let channel = keys(&attribute.channel().map_or(" ".to_owned(), |channel| format!(" `{}` ", channel.name())));
        let (name, kind, meaning) = (attribute.name(), kind(attribute.kind()), attribute.documentation());
        writeln!(table, "| `{name}` | {kind} | {default} | {meaning} |{channel}").unwrap();
    }
    table
}

fn kind(kind: &ValueKind) -> String {
    match kind {
        ValueKind::Bool => "bool".to_owned(),
        ValueKind::Int(least, most) if *most < i32::MAX.into() => format!("{least} to {most}"),
        ValueKind::Int(0, _) => "integer from 0".to_owned(),
        ValueKind::Int(..) => "integer".to_owned(),
        ValueKind::BitMask => "bit mask".to_owned(),
        ValueKind::Real(least) if *least > f32::MIN => format!("real from {least}"),
        ValueKind::Real(_) => "real".to_owned(),
        ValueKind::Angle => "angle".to_owned(),
        ValueKind::Color => "colour".to_owned(),
        ValueKind::Text => "text".to_owned(),
        ValueKind::Keyword(words) => format!("`{}`", words.join(" ")),
        ValueKind::Node(None) => "node".to_owned(),
        ValueKind::Node(Some(definition)) => format!("{definition:?} node").to_lowercase(),
        ValueKind::Resource(resource) => format!("{} resource", resource.name()),
        ValueKind::List(item) => format!("list: {}", self::kind(item)),
        other => panic!("{other:?} needs a name on this page"),
    }
}
