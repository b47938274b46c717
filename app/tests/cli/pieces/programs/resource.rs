use kulisse_resource::vfs::{EmbeddedFiles, Vfs};
use kulisse_resource::{Diagnostic, File, Library, LoadContext, Loader, Loaders, Resource, ResourceType};

struct Cast(Vec<String>);

impl ResourceType for Cast {
    const KIND: &'static str = "cast";
}

struct CastLoader;

impl Loader for CastLoader {
    fn recognises(&self, file: &File) -> bool {
        file.bytes().starts_with(b"cast\n")
    }

    fn load(&self, file: &File, _: &mut LoadContext<'_>) -> Result<Resource, Diagnostic> {
        Ok(Resource::new(Cast(file.source().text().lines().skip(1).map(String::from).collect())))
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (mut loaders, mut vfs, mut library) = (Loaders::new(), Vfs::new(), Library::new());
    loaders.add(CastLoader);
    vfs.mount("play", EmbeddedFiles::from_iter([("cast.txt", "cast\nJester\nMoon\n")]));

    library.insert_resource("play:cast", LoadContext::new(&loaders, &vfs).load_path(&"play:/cast.txt".parse()?)?);
    let cast = library.get(library.find::<Cast>("play:cast")?).ok_or("the cast is gone")?;
    assert_eq!(cast.0, ["Jester", "Moon"]);
    Ok(())
}
