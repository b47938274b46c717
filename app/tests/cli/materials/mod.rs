//! Pictures of script materials, shaders and frame buffers, whose pixels follow by arithmetic.

mod blending;
mod deferred;
mod frame_buffers;
mod lights;
mod nodes;
mod programs;
mod units;

use crate::support::*;

/// A package `p` with a graph and the script `look`. The other files lie beside them, and are not listed.
fn package(graph: &str, script: &str, beside: &[(&str, &[u8])]) -> Desk {
    let desk = Desk::new();
    desk.package("p", &[("main.xml", graph.as_bytes()), ("look.material", script.as_bytes())]);
    for (name, contents) in beside {
        desk.write(format!("p.murlres/{name}"), contents);
    }
    desk
}

/// Geometry in a material of that script.
fn dressed(material: &str, geometry: &str) -> String {
    format!(r#"<ScriptMaterial materialResourceId="look" name="{material}">{geometry}</ScriptMaterial>"#)
}

/// Opens and closes a pass, with a line for each of the statements that `;` divides.
fn pass(statements: &str) -> String {
    format!("pass\n{{\n{}\n}}\n", statements.replace(';', "\n"))
}

/// Statements that give a colour whatever the lights.
fn glowing([r, g, b, a]: [f32; 4]) -> String {
    format!("ambient 0 0 0; diffuse 0 0 0 {a}; emissive {r} {g} {b}")
}

/// Up to 64 techniques, each on a square of 10 by 10 pixels that faces the camera.
#[derive(Default)]
struct Swatches<'a> {
    /// Nodes that come before the squares.
    state: &'a str,
    /// What comes before the materials in the script.
    declarations: &'a str,
    beside: &'a [(&'a str, &'a [u8])],
    arguments: &'a str,
}

impl Swatches<'_> {
    fn draw(&self, techniques: impl IntoIterator<Item = impl AsRef<str>>) -> Picture {
        let (mut script, mut nodes) = (self.declarations.to_owned(), self.state.to_owned());
        // At 16:9, where graphs are checked, the camera would otherwise see nothing of the first row.
        nodes += r#"<FixedParameters diffuseColor="0, 0, 0"><PlaneGeometry posZ="-1"/></FixedParameters>"#;
        for (index, passes) in techniques.into_iter().enumerate() {
            script += &format!("\nmaterial M{index}\n{{\ntechnique\n{{\n{}}}\n}}\n", passes.as_ref());
            let (x, y) = ((index % 8) as f32 - 3.5, 3.5 - (index / 8) as f32);
            nodes += &dressed(&format!("M{index}"), &format!(r#"<PlaneGeometry posX="{x}" posY="{y}"/>"#));
        }
        package(&flat_graph(&nodes), &script, self.beside).render(&format!("p --size 80x80 {}", self.arguments))
    }

    /// Checks the middle of each square.
    #[track_caller]
    fn expect(&self, cases: &[(String, [f32; 3])]) {
        let picture = self.draw(cases.iter().map(|(passes, _)| passes));
        for (index, (passes, expected)) in cases.iter().enumerate() {
            let (found, expected) = (picture.at(index % 8 * 10 + 5, index / 8 * 10 + 5), expected.map(|it| it * 255.0));
            let is_near = found.iter().zip(expected).all(|(&found, it)| (f32::from(found) - it).abs() <= 2.0);
            assert!(is_near, "square {index} is {found:?}, not {expected:?}, with\n{passes}");
        }
    }
}
