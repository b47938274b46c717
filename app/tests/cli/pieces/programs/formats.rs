use kulisse_formats::resource::animation::Animation;
use kulisse_formats::resource::vfs::{EmbeddedFiles, Vfs};
use kulisse_formats::resource::{GraphDescription, Library, LoadContext, Loaders, Package};

const PACKAGE: &str = r#"<Package id="play">
  <Resource id="stage" fileName="stage.xml"/>
  <Resource id="rise" fileName="rise.xml"/>
</Package>"#;
const STAGE: &str = "<Graph><CubeGeometry/><SphereGeometry/></Graph>";
const RISE: &str = r#"<Animation><PositionKey time="0" posY="0"/><PositionKey time="3" posY="6"/></Animation>"#;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (mut loaders, mut vfs, mut library) = (Loaders::new(), Vfs::new(), Library::new());
    kulisse_formats::register(&mut loaders);
    vfs.mount("art", EmbeddedFiles::from_iter([("package.xml", PACKAGE), ("stage.xml", STAGE), ("rise.xml", RISE)]));

    let mut context = LoadContext::new(&loaders, &vfs);
    let resource = context.load_path(&"art:/package.xml".parse()?)?;
    assert_eq!(context.take_diagnostics().to_string(), "");
    library.add_package(resource.get::<Package>().ok_or("that is no package")?)?;

    let stage = library.get(library.find::<GraphDescription>("play:stage")?).ok_or("the stage is gone")?;
    assert!(stage.root().children().map(|node| node.tag()).eq(["CubeGeometry", "SphereGeometry"]));
    library.find::<Animation>("play:rise")?;
    Ok(())
}
