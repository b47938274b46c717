//! Merges objects with their parents.

use kulisse_resource::{Code, Diagnostic, LoadContext};

use super::parse::Entry;
use super::{Budget, Files, Object, Place, Word, fits, is_program, variables};

/// Parents of parents and blocks in blocks, together.
const DEEPEST: usize = 64;

impl Files {
    /// The object with its parents and its variables in it. Its faults are reported.
    pub(in crate::script) fn resolve(&mut self, place: Place, context: &mut LoadContext<'_>) -> Option<Object> {
        let granted = self.budget.min(Budget::EACH);
        self.follow_imports(place.file, &mut Vec::new(), context);
        let room = self.check_room(context.limits());
        let mut heir = Heir { files: self, context, budget: Budget(granted), way: Vec::new() };
        let (object, mut budget) = (room.and_then(|()| heir.entry(place, 0)), heir.budget);
        let object = object.and_then(|mut object| {
            variables::expand(&mut object, place.file, &self.parsed, &mut budget, context).map(|()| object)
        });
        self.budget = self.budget.saturating_sub(granted - budget.0);
        self.count_words(granted - budget.0);
        object.map_err(|error| context.report(error.at(self.object(place).label().location()))).ok()
    }
}

struct Heir<'a, 'b> {
    files: &'a mut Files,
    context: &'a mut LoadContext<'b>,
    budget: Budget,
    /// The objects whose parents are being looked for.
    way: Vec<Place>,
}

impl Heir<'_, '_> {
    fn entry(&mut self, place: Place, depth: usize) -> Result<Object, Diagnostic> {
        let Entry { object, faults, .. } = self.files.entry(place);
        self.budget.spend(object.size() + faults.len(), object.label())?;
        faults.iter().for_each(|fault| self.context.report(fault.clone()));
        let object = object.clone();
        self.way.push(place);
        let object = self.inherit(object, depth);
        self.way.pop();
        object
    }

    fn inherit(&mut self, mut object: Object, depth: usize) -> Result<Object, Diagnostic> {
        if depth == DEEPEST {
            return Err(object.label().error(Code::LIMIT, format!("parents go more than {DEEPEST} levels deep")));
        }
        let children = std::mem::take(&mut object.children).into_iter();
        object.children = children.map(|child| self.inherit(child, depth + 1)).collect::<Result<_, _>>()?;
        let mut base = None;
        for name in std::mem::take(&mut object.parents) {
            self.budget.spend(8, &name)?;
            let Some(place) = self.parent(&name, &object.class) else { continue };
            let parent = self.entry(place, depth + 1)?;
            base = Some(match base {
                Some(base) => merge(base, parent, &mut self.budget)?,
                None => parent,
            });
        }
        match base {
            Some(base) => merge(base, object, &mut self.budget),
            None => Ok(object),
        }
    }

    /// An object may have the name of its parent, which is then another's.
    fn parent(&mut self, name: &Word, class: &str) -> Option<Place> {
        let Self { files, context, way, .. } = self;
        let is_other = |place| way.last() != Some(&place);
        let found = files.find_where(name, Some(name), |at, it| is_other(at) && *it.object.class == *class, context);
        let fault = match found.or_else(|| files.find_where(name, Some(name), |_, _| true, context)) {
            Some(place) if way.contains(&place) => {
                let names = way.iter().skip_while(|&&step| step != place).chain([&place]);
                let names: Vec<_> = names.map(|&step| &*files.object(step).name).collect();
                name.error(Code::CYCLE, format!("`{name}` inherits from itself: {}", names.join(" -> ")))
            }
            Some(place) => {
                let other = &files.object(place).class;
                if **other == *class || is_program(other) && is_program(class) {
                    return Some(place);
                }
                name.error(Code::WRONG_KIND, format!("the parent `{name}` is a `{other}`, not a `{class}`"))
            }
            None => files.missing("parent", name, |other| other == class, context),
        };
        context.report(fault);
        None
    }
}

fn merge(parent: Object, mut child: Object, budget: &mut Budget) -> Result<Object, Diagnostic> {
    let pairs = parent.children.len() * child.children.len();
    budget.spend(pairs + parent.properties.len() + parent.variables.len(), child.label())?;
    child.properties.splice(..0, parent.properties);
    child.variables.splice(..0, parent.variables);
    if is_program(&child.class) && child.header.len() == 1 {
        child.header.extend(parent.header.into_iter().skip(1));
    }

    // For each of the parent's objects, the child's that go over it.
    let (inherited, own) = (parent.children, std::mem::take(&mut child.children));
    let (mut overlays, mut unpaired) = (vec![Vec::new(); inherited.len()], Vec::new());
    let mut is_taken = vec![false; inherited.len()];
    for (number, object) in own.iter().enumerate() {
        let mut alike = inherited.iter().enumerate().filter(|(_, it)| *it.class == *object.class);
        if object.name.contains('*') {
            let fitting =
                alike.filter(|(_, it)| object.name == "*" || !it.name.is_empty() && fits(&object.name, &it.name));
            fitting.for_each(|(place, _)| overlays[place].push(number));
        } else if let Some((place, _)) = alike.find(|(_, it)| !it.name.is_empty() && it.name == object.name) {
            overlays[place].push(number);
        } else {
            unpaired.push(number);
        }
    }
    unpaired.retain(|&number| {
        let is_free = |&place: &usize| {
            !is_taken[place] && inherited[place].name.is_empty() && *inherited[place].class == *own[number].class
        };
        let Some(place) = (0..inherited.len()).find(is_free) else { return true };
        is_taken[place] = true;
        overlays[place].push(number);
        false
    });

    for (mut object, mut numbers) in inherited.into_iter().zip(overlays) {
        numbers.sort_unstable();
        for number in numbers {
            budget.spend(own[number].size(), child.label())?;
            let mut overlay = own[number].clone();
            if overlay.name.is_empty() || overlay.name.contains('*') {
                (overlay.name, overlay.header) = (object.name.clone(), object.header.clone());
            }
            object = merge(object, overlay, budget)?;
        }
        child.children.push(object);
    }
    child.children.extend(unpaired.into_iter().map(|number| own[number].clone()));
    Ok(child)
}
