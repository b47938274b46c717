//! The scripts that have been read, and where a name is looked for: in its own file, in the imports, then in all others.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use kulisse_resource::{Code, Diagnostic, File, LoadContext};

use super::parse::{Entry, Script, parse};
use super::words::Origin;
use super::{Budget, Object, Word};

/// A hundred times the largest of Ogre's samples. A word takes many times its length.
const MOST_BYTES: usize = 16 << 20;
const DEEPEST_IMPORT: usize = 32;
/// Each warning counts the columns of a line, which may be the whole script.
const MOST_DUPLICATES: usize = 256;

/// An object at the top of a script.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::script) struct Place {
    pub(super) file: usize,
    entry: usize,
}

pub(in crate::script) struct Files {
    from: File,
    pub(super) parsed: Vec<Arc<Script>>,
    by_name: Vec<HashMap<String, Vec<Place>>>,
    /// For each file whose imports have been followed: what each asks for, and of which file.
    imported: HashMap<usize, Vec<(Word, usize)>>,
    numbers: HashMap<String, usize>,
    /// The objects of all scripts that can be seen, once a name has called for them.
    around: Option<HashMap<String, Vec<Place>>>,
    /// Why some of those could not be read.
    unread: Vec<Diagnostic>,
    pub(super) budget: usize,
    /// The bytes of all that has been resolved and built.
    pub(super) made: u64,
}

impl Files {
    pub(in crate::script) fn seen_from(from: &File) -> Self {
        let (parsed, by_name, imported, numbers, around, unread) = Default::default();
        Self { from: from.clone(), parsed, by_name, imported, numbers, around, unread, budget: Budget::ALL, made: 0 }
    }

    /// Reads a script for its own sake, so that all its faults are reported. Gives its objects that are not abstract.
    pub(in crate::script) fn open(&mut self, context: &mut LoadContext<'_>) -> Result<Vec<Place>, Diagnostic> {
        let file = self.add(self.from.clone())?;
        let script = self.parsed[file].clone();
        script.faults().for_each(|fault| context.report(fault.clone()));
        self.follow_imports(file, &mut Vec::new(), context);

        let (mut own, mut firsts) = (Vec::new(), HashMap::<_, &Object>::default());
        let mut duplicates = 0..MOST_DUPLICATES;
        for (entry, Entry { object, is_abstract, .. }) in script.entries.iter().enumerate() {
            let Object { class, name, .. } = object;
            if name.is_empty() {
                context.report(class.error(Code::BAD_SCRIPT, format!("this `{class}` has no name")));
            } else if let Some(first) = firsts.get(&(&**class, name, is_abstract)) {
                if duplicates.next().is_some() {
                    context.report(duplicate(first, object));
                }
            } else {
                firsts.insert((&**class, name, is_abstract), object);
                own.extend((!is_abstract).then_some(Place { file, entry }));
            }
        }
        Ok(own)
    }

    fn add(&mut self, file: File) -> Result<usize, Diagnostic> {
        if let Some(&known) = self.numbers.get(file.name()) {
            return Ok(known);
        }
        if file.bytes().len() > MOST_BYTES {
            let message = format!("the script has more than {MOST_BYTES} bytes");
            return Err(Diagnostic::error(Code::LIMIT, message).at(file.location()));
        }
        let number = self.parsed.len();
        self.numbers.insert(file.name().to_owned(), number);
        let (script, by_name) = (parse(&Origin::new(file, number)), self.by_name.push_mut(HashMap::default()));
        for (entry, Entry { object, .. }) in script.entries.iter().enumerate() {
            by_name.entry(object.name.clone()).or_default().push(Place { file: number, entry });
        }
        self.parsed.push(Arc::new(script));
        Ok(number)
    }

    /// `way` holds the names of files in the imports that led here.
    pub(super) fn follow_imports(&mut self, file: usize, way: &mut Vec<Word>, context: &mut LoadContext<'_>) {
        if self.imported.contains_key(&file) {
            return;
        }
        self.imported.insert(file, Vec::new());
        for import in &self.parsed[file].clone().imports {
            let (target, written) = (&import.target, &import.file);
            if way.len() == DEEPEST_IMPORT {
                let message = format!("imports go more than {DEEPEST_IMPORT} levels deep");
                return context.report(written.error(Code::LIMIT, message));
            }
            let found = context.search(written.file(), written).and_then(|found| self.add(found));
            let Ok(other) = found.map_err(|error| context.report(error.at(written.location()))) else { continue };
            if &**target != "*" && !self.by_name[other].contains_key(&**target) {
                let warning =
                    target.warning(Code::MISSING_RESOURCE, format!("`{written}` has nothing called `{target}`"));
                let names = self.parsed[other].entries.iter().take(1024).map(|entry| &*entry.object.name);
                context.report(warning.suggesting(target, names));
            }
            self.imported.entry(file).or_default().push((target.clone(), other));
            way.push(written.clone());
            match way.iter().position(|step| step.origin.number == other) {
                Some(start) => {
                    let names: Vec<_> = [written].into_iter().chain(&way[start..]).map(|it| &**it).collect();
                    let error =
                        written.error(Code::CYCLE, format!("the script imports itself: {}", names.join(" -> ")));
                    let first = way[start..way.len() - 1].first().map(Word::location);
                    context.report(error.with_note(first, "the cycle begins here"));
                }
                None => self.follow_imports(other, way, context),
            }
            way.pop();
        }
    }

    fn around(&mut self, context: &mut LoadContext<'_>) -> &HashMap<String, Vec<Place>> {
        if self.around.is_none() {
            let (mut all, mut seen) = (HashMap::<_, Vec<_>>::default(), HashSet::default());
            for path in [".program", ".material"].map(|ending| context.search_all(&self.from, ending)).concat() {
                match context.read(&path).and_then(|file| self.add(file)) {
                    Ok(file) if seen.insert(file) => {
                        for (name, places) in &self.by_name[file] {
                            all.entry(name.clone()).or_default().extend(places);
                        }
                    }
                    Ok(_) => {}
                    Err(error) => self.unread.push(error),
                }
            }
            self.around = Some(all);
        }
        self.around.get_or_insert_default()
    }

    pub(super) fn entry(&self, place: Place) -> &Entry {
        &self.parsed[place.file].entries[place.entry]
    }

    /// As it is written.
    pub(in crate::script) fn object(&self, place: Place) -> &Object {
        &self.entry(place).object
    }

    /// The object of a name and a class that is not abstract. `from` is where it is named, if that is in a script.
    pub(in crate::script) fn find(
        &mut self,
        name: &str,
        from: Option<&Word>,
        is_class: impl Fn(&str) -> bool,
        context: &mut LoadContext<'_>,
    ) -> Option<Place> {
        self.find_where(name, from, |_, entry| !entry.is_abstract && is_class(&entry.object.class), context)
    }

    pub(super) fn find_where(
        &mut self,
        name: &str,
        from: Option<&Word>,
        fits: impl Fn(Place, &Entry) -> bool,
        context: &mut LoadContext<'_>,
    ) -> Option<Place> {
        let (mut files, mut next) = (Vec::from_iter(from.map(|word| word.origin.number)), 0);
        let mut seen: HashSet<_> = files.iter().copied().collect();
        while let Some(&file) = files.get(next) {
            let mut places = self.by_name[file].get(name).into_iter().flatten().copied();
            if let Some(place) = places.find(|&place| fits(place, self.entry(place))) {
                return Some(place);
            }
            self.follow_imports(file, &mut Vec::new(), context);
            let offering = self.imported[&file].iter().filter(|(target, _)| ["*", name].contains(&&**target));
            files.extend(offering.map(|&(_, file)| file).filter(|&file| seen.insert(file)));
            next += 1;
        }
        let places = self.around(context).get(name).cloned().unwrap_or_default();
        let mut fitting = places.into_iter().filter(|&place| fits(place, self.entry(place)));
        let first = fitting.next()?;
        if let Some(second) = fitting.next() {
            context.report(duplicate(self.object(first), self.object(second)));
        }
        Some(first)
    }

    /// The names of all objects of some classes, in the order of the alphabet.
    pub(in crate::script) fn names(
        &mut self,
        is_class: impl Fn(&str) -> bool,
        context: &mut LoadContext<'_>,
    ) -> Vec<String> {
        self.around(context);
        let objects = self.parsed.iter().flat_map(|script| &script.entries).map(|entry| &entry.object);
        let mut names: Vec<_> = objects.filter(|it| is_class(&it.class)).map(|it| it.name.clone()).collect();
        names.sort_unstable();
        names.dedup();
        names
    }

    /// Says that a word names nothing.
    pub(in crate::script) fn missing(
        &mut self,
        what: &str,
        name: &Word,
        is_class: impl Fn(&str) -> bool,
        context: &mut LoadContext<'_>,
    ) -> Diagnostic {
        let error = name.error(Code::MISSING_RESOURCE, format!("no script has the {what} `{name}`"));
        // Each suggestion compares with every name.
        let cost: usize = self.parsed.iter().map(|script| 8 * script.entries.len()).sum();
        if self.budget < Budget::ALL / 2 + cost {
            return error;
        }
        self.budget -= cost;
        error.suggesting(name, self.names(is_class, context).iter().map(String::as_str))
    }

    /// Warns of what may have swallowed an object that is not found.
    pub(in crate::script) fn report_damage(&self, context: &mut LoadContext<'_>) {
        let faults = self.parsed.iter().flat_map(|script| script.faults()).chain(&self.unread);
        let errors = faults.filter(|fault| fault.severity() == kulisse_resource::Severity::Error);
        errors.take(8).for_each(|fault| context.report(fault.clone().into_warning()));
    }
}

impl Script {
    fn faults(&self) -> impl Iterator<Item = &Diagnostic> {
        self.entries.iter().flat_map(|entry| &entry.faults).chain(&self.faults)
    }
}

fn duplicate(first: &Object, second: &Object) -> Diagnostic {
    let (Object { class, name, .. }, [used, other]) = (first, [first, second].map(|it| it.label().location()));
    let message = format!("the {class} `{name}` is defined more than once: `{used}` is used, and not `{other}`");
    Diagnostic::warning(Code::DUPLICATE_ID, message).at(other)
}
