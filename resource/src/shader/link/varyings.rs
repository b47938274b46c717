//! Gives both stages the same varyings.
//!
//! Those that they declare become ordinary variables, and new entry points copy each location that is both written and
//! read. So widths may differ, an array may meet single vectors, and nothing is left that only one stage knows.

use super::LinkError;
use crate::shader::spirv::{Module, Op, Slot, StorageClass, Wrapper};
use crate::shader::{Port, ROW_LOCATION};

/// What a slot finds its partner by.
#[derive(PartialEq)]
enum Label<'a> {
    Row,
    Location(u32),
    Name(&'a str, usize),
}

pub(super) fn connect(
    (vertex, outputs): (&mut Module, &[Port]),
    (fragment, inputs): (&mut Module, &[Port]),
) -> Result<(), LinkError> {
    let written = detach(vertex, StorageClass::Output, outputs)?;
    let read = detach(fragment, StorageClass::Input, inputs)?;
    let (mut vertex, mut fragment) = (Wrapper::new(vertex), Wrapper::new(fragment));
    let mut free = 0..ROW_LOCATION;

    vertex.call_entry();
    for (label, to) in &read {
        let Some((_, from)) = written.iter().find(|it| it.0 == *label) else { continue };
        if from.scalar != to.scalar {
            return Err(LinkError::Varying(match label {
                Label::Name(name, _) => format!("`{name}`"),
                _ => format!("at location {}", to.location),
            }));
        }
        let location =
            if *label == Label::Row { ROW_LOCATION } else { free.next().ok_or(LinkError::TooManyVaryings)? };

        let (value, ty) = (vertex.read(from, to.width), vertex.module.vector(to.scalar, to.width));
        let output = vertex.module.add_port(StorageClass::Output, ty, location, &to.interpolation);
        vertex.effect(Op::Store, &[output, value]);

        let ty = fragment.module.vector(to.scalar, to.width);
        let input = fragment.module.add_port(StorageClass::Input, ty, location, &to.interpolation);
        let value = fragment.value(Op::Load, ty, &[input]);
        let pointer = fragment.part(StorageClass::Private, ty, to.variable, &to.path);
        fragment.effect(Op::Store, &[pointer, value]);
    }
    fragment.call_entry();

    vertex.finish();
    fragment.finish();
    Ok(())
}

fn detach<'a>(
    module: &mut Module,
    class: StorageClass,
    ports: &'a [Port],
) -> Result<Vec<(Label<'a>, Slot)>, LinkError> {
    let (variables, mut labelled) = (module.ports(class), Vec::new());
    for &variable in &variables {
        let slots = module.slots(variable).ok_or(LinkError::Malformed)?;
        let first = slots[0].location;
        let name = ports.iter().find(|port| port.location == first).and_then(|port| port.name.as_deref());
        labelled.extend(slots.into_iter().enumerate().map(|(index, slot)| match name {
            _ if first == ROW_LOCATION => (Label::Row, slot),
            Some(name) => (Label::Name(name, index), slot),
            None => (Label::Location(slot.location), slot),
        }));
    }
    module.make_private(&variables);
    Ok(labelled)
}
