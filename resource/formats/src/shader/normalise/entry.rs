//! What runs before and after the shader's own entry point.

use kulisse_resource::shader::spirv::{BuiltIn, Decoration, Id, Module, Op, Slot, StorageClass, Wrapper};
use kulisse_resource::shader::{Port, ROW_LOCATION, Scalar};

/// Works out the number of the row and hands it on, and gives points a size.
pub(super) fn vertex(module: &mut Module, row: Option<Id>) {
    let block = detach_built_ins(module);
    let [float, unsigned] = [Scalar::Float, Scalar::Unsigned].map(|scalar| module.vector(scalar, 1));
    let vector = module.vector(Scalar::Float, 4);
    let mut main = Wrapper::new(module);

    let (instance, ty) = built_in(&mut main, StorageClass::Input, BuiltIn::InstanceIndex, unsigned);
    let instance = main.value(Op::Load, ty, &[instance]);
    let [first] = push_constants(&mut main, 0, [unsigned]);
    let number = main.value(Op::IAdd, unsigned, &[first, instance]);
    let output = main.module.add_port(StorageClass::Output, unsigned, ROW_LOCATION, &[Decoration::Flat]);
    row.into_iter().chain([output]).for_each(|variable| main.effect(Op::Store, &[variable, number]));

    let outputs = [(BuiltIn::Position, vector), (BuiltIn::PointSize, float)].map(|(which, ty)| {
        let output = built_in(&mut main, StorageClass::Output, which, ty).0;
        let member = block.iter().find(|it| it.0 == which as u32);
        (
            output,
            ty,
            member.map_or(output, |&(_, block, member)| main.part(StorageClass::Private, ty, block, &[member])),
        )
    });
    let [(position, ..), (.., size)] = outputs;
    // Each pass must arrive at the same depth.
    main.module.decorate((position, None), Decoration::Invariant, &[]);
    let one = main.module.number(Scalar::Float, 1);
    main.effect(Op::Store, &[size, one]);
    main.call_entry();
    for (output, ty, written) in outputs.into_iter().filter(|it| it.0 != it.2) {
        let value = main.value(Op::Load, ty, &[written]);
        main.effect(Op::Store, &[output, value]);
    }
    main.finish();
}

/// Makes `gl_PerVertex` an ordinary variable, since Mesa warns of an invariant member. Gives the built-in, the variable
/// and the number of each member.
fn detach_built_ins(module: &mut Module) -> Vec<(u32, Id, u32)> {
    let mut members = Vec::new();
    for block in module.variables(StorageClass::Output) {
        let targets: Vec<_> = module.decorated(Decoration::BuiltIn).into_iter().filter(|it| it.0 == block.ty).collect();
        for &target in &targets {
            let found = module.decoration(target, Decoration::BuiltIn).zip(target.1);
            members.extend(found.map(|(which, member)| (which, block.id, member)));
            module.undecorate(target, Decoration::BuiltIn);
        }
        if !targets.is_empty() {
            module.make_private(&[block]);
        }
    }
    members
}

/// Takes the number of the row, gives each colour four components, and tests the alpha of the first.
pub(super) fn fragment(module: &mut Module, row: Option<Id>, colors: &[Slot]) -> Vec<Port> {
    let [float, vector] = [1, 4].map(|width| module.vector(Scalar::Float, width));
    let mut main = Wrapper::new(module);
    if let Some(row) = row {
        let unsigned = main.module.vector(Scalar::Unsigned, 1);
        let input = main.module.add_port(StorageClass::Input, unsigned, ROW_LOCATION, &[Decoration::Flat]);
        let number = main.value(Op::Load, unsigned, &[input]);
        main.effect(Op::Store, &[row, number]);
    }
    main.call_entry();

    let mut alpha = main.module.number(Scalar::Float, 1);
    for color in colors {
        let value = main.read(color, 4);
        let output = main.module.add_port(StorageClass::Output, vector, color.location, &[]);
        main.effect(Op::Store, &[output, value]);
        if color.location == 0 {
            alpha = main.value(Op::CompositeExtract, float, &[value, 3]);
        }
    }
    test_alpha(&mut main, alpha);
    main.finish();
    colors.iter().map(|color| Port::new(color.location)).collect()
}

fn test_alpha(main: &mut Wrapper<'_>, alpha: Id) {
    let [float, unsigned] = [Scalar::Float, Scalar::Unsigned].map(|scalar| main.module.vector(scalar, 1));
    let (truth, zero) = (main.module.intern(Op::TypeBool, &[]), main.module.number(Scalar::Unsigned, 0));
    let is_on = main.module.declare(Op::SpecConstantFalse, &[truth]);
    main.module.decorate((is_on, None), Decoration::SpecId, &[0]);

    let [low, high, outside] = push_constants(main, 1, [float, float, unsigned]);
    let bounds = [[low, alpha], [alpha, high]].map(|pair| main.value(Op::FOrdLessThanEqual, truth, &pair));
    let is_inside = main.value(Op::LogicalAnd, truth, &bounds);
    let keeps_outside = main.value(Op::INotEqual, truth, &[outside, zero]);
    let fails = main.value(Op::LogicalEqual, truth, &[is_inside, keeps_outside]);
    let is_discarded = main.value(Op::LogicalAnd, truth, &[is_on, fails]);

    let (discard, keep) = (main.module.new_id(), main.module.new_id());
    main.effect(Op::SelectionMerge, &[keep, 0]);
    main.effect(Op::BranchConditional, &[is_discarded, discard, keep]);
    main.effect(Op::Label, &[discard]);
    main.effect(Op::Kill, &[]);
    main.effect(Op::Label, &[keep]);
}

/// The variable of a built-in, and its type, which is `ty` unless the shader declares it itself.
fn built_in(main: &mut Wrapper<'_>, class: StorageClass, which: BuiltIn, ty: Id) -> (Id, Id) {
    match main.module.built_in(class, which) {
        Some(variable) => (variable.id, variable.ty),
        None => {
            let variable = main.module.add_variable(class, ty);
            main.module.decorate((variable, None), Decoration::BuiltIn, &[which as u32]);
            (variable, ty)
        }
    }
}

/// Declares and reads those from the word `first` on.
fn push_constants<const N: usize>(main: &mut Wrapper<'_>, first: u32, types: [Id; N]) -> [Id; N] {
    let block = main.module.declare(Op::TypeStruct, &types);
    main.module.decorate((block, None), Decoration::Block, &[]);
    let variable = main.module.add_variable(StorageClass::PushConstant, block);
    std::array::from_fn(|index| {
        let member = index as u32;
        main.module.decorate((block, Some(member)), Decoration::Offset, &[(first + member) * 4]);
        let pointer = main.part(StorageClass::PushConstant, types[index], variable, &[member]);
        main.value(Op::Load, types[index], &[pointer])
    })
}
