//! What must hold for content of other shapes than the peers' workloads.

use std::path::Path;

use super::checks::{Check, Figures, Target};

pub(super) fn checks(figures: &Figures) -> Vec<Check> {
    let all = std::thread::available_parallelism().map_or(1, Into::into);
    let mut checks = Vec::new();
    let mut at_most =
        |what: &str, figures, most| checks.push(Check { what: what.into(), figures, target: Target::AtMost(most) });

    let alone = |command: &str| figures.time(&format!("{command} --threads 1"));
    let (tidy, variant) = (alone("hierarchy"), |name| alone(&format!("hierarchy --variant {name}")));
    at_most("An untidy tree, against the tidy one", [variant("untidy"), tidy], 2.0);
    at_most("Childless roots, against it", [variant("roots"), tidy], 1.0);
    let scalar = figures.best("hierarchy --variant chain --threads 1", "scalar_ms");
    at_most("A chain, against a scalar loop", [variant("chain"), scalar], 2.0);
    at_most("One call a node, against a selection", [variant("single"), tidy], 2.5);
    at_most("A frame at rest, against hierarchy", [variant("rest"), tidy], 0.01);
    at_most("Authored keys, against keyframes", [alone("authored"), alone("keyframes")], 2.5);
    if Path::new(env!("KULISSE_CORPUS")).is_dir() {
        at_most("The Fox's clips, against crowd", [alone("foxes"), alone("crowd")], 2.0);
    }

    let still = "cubes --variant rest --frames 10";
    let uploads = [figures.get(still, "uploaded_instances"), figures.get(still, "nodes")];
    at_most("Instances uploaded at rest, of all cubes", uploads, 0.0);
    for threads in [1, all] {
        let plain = figures.time(&format!("limit hierarchy --variant plain --threads {threads}"));
        for (name, most) in [("cubes", 1.0), ("cubes --moving", 4.0)] {
            let own = figures.time(&format!("{name} --variant own --frames 30 --threads {threads}"));
            at_most(&format!("Own share of {name}, against limit plain; threads: {threads}"), [own, plain], most);
        }
    }

    for threads in [1, all] {
        for (name, yardstick) in [
            ("hierarchy", "hierarchy"),
            ("sparse", "hierarchy"),
            ("keyframes", "keyframes"),
            ("crowd", "keyframes"),
            ("loading", "hierarchy"),
        ] {
            let ours = figures.spread(&format!("{name} --frames 1000 --threads {threads}"));
            let theirs = figures.spread(&format!("limit {yardstick} --frames 1000 --threads {threads}"));
            at_most(
                &format!("p99 over the median of {name}, against 2 or limit's; threads: {threads}"),
                [ours, theirs.max(2.0)],
                1.0,
            );
        }
    }
    checks
}
