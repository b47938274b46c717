//! Checks and lists what a stage reads and gives. What it declares and never touches is dropped.

use kulisse_resource::Diagnostic;
use kulisse_resource::render::TARGET_COLORS;
use kulisse_resource::shader::spirv::{Decoration, Module, Slot, StorageClass, Variable};
use kulisse_resource::shader::{Port, ROW_LOCATION, Scalar, VertexAttribute};

use crate::fault::unsupported;
use crate::shader::Compiled;

pub(super) fn attributes(module: &mut Module) -> Result<Vec<Port>, Diagnostic> {
    let mut ports = Vec::<Port>::new();
    for (variable, slots) in used(module, StorageClass::Input)? {
        let location = slots[0].location;
        let is_taken = ports.iter().any(|port| port.location == location);
        if slots.len() > 1 || is_taken || VertexAttribute::at(location).is_none() {
            let help = "each is a number or a vector with a location of its own, from 0 to 15".to_owned();
            let what = format!("the vertex input `{}` at location {location}", name(module, variable));
            return Err(unsupported(what).with_help(help));
        }
        ports.push(port(&slots[0]));
    }
    Ok(ports)
}

pub(super) fn varyings(module: &mut Module, class: StorageClass, compiled: &Compiled) -> Result<Vec<Port>, Diagnostic> {
    let mut ports = Vec::new();
    for (variable, slots) in used(module, class)? {
        let mut port = port(&slots[0]);
        let note = compiled.note(name(module, variable));
        port.name = note.filter(|note| note.links_by_name).map(|note| note.name.clone());
        // Both stages make room for the number of the row in the same way.
        if port.location >= ROW_LOCATION {
            port.location = port.location.saturating_add(1);
            let members = (0..slots.len() as u32).map(|member| (variable.ty, Some(member)));
            for target in members.chain([(variable.id, None)]) {
                if let Some(location) = module.decoration(target, Decoration::Location) {
                    module.decorate(target, Decoration::Location, &[location.saturating_add(1)]);
                }
            }
        }
        ports.push(port);
    }
    Ok(ports)
}

/// They become ordinary variables, so that what is not written is 0.
pub(super) fn colors(module: &mut Module) -> Result<Vec<Slot>, Diagnostic> {
    let mut colors = Vec::<Slot>::new();
    for (variable, slots) in used(module, StorageClass::Output)? {
        let is_taken = |slot: &Slot| colors.iter().any(|color| color.location == slot.location);
        if slots[0].location as usize >= TARGET_COLORS
            || slots.iter().any(|it| it.scalar != Scalar::Float || is_taken(it))
        {
            let help = format!("each is of floats, with a location of its own below {TARGET_COLORS}");
            return Err(unsupported(format_args!("the output `{}`", name(module, variable))).with_help(help));
        }
        module.make_private(&[variable]);
        colors.extend(slots.into_iter().filter(|slot| (slot.location as usize) < TARGET_COLORS));
    }
    Ok(colors)
}

fn used(module: &mut Module, class: StorageClass) -> Result<Vec<(Variable, Vec<Slot>)>, Diagnostic> {
    let pointers = module.used_pointers();
    let (used, unused): (Vec<_>, Vec<_>) = module.ports(class).into_iter().partition(|it| pointers.contains(&it.id));
    module.make_private(&unused);
    let refuse = |it| unsupported(format_args!("the type or the layout of the {class:?} `{}`", name(module, it)));
    used.into_iter().map(|it| Ok((it, module.slots(it).ok_or_else(|| refuse(it))?))).collect()
}

fn name(module: &Module, variable: Variable) -> &str {
    module.name((variable.id, None)).unwrap_or_default()
}

fn port(slot: &Slot) -> Port {
    let mut port = Port::new(slot.location);
    port.scalar = slot.scalar;
    port
}
