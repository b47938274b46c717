fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (loaded, mut reloader) = kulisse::include_package!("game").load()?;
    let mut scene = loaded.scene;
    kulisse::run(&mut scene, &kulisse::WindowOptions::titled("Game"), |game| {
        if reloader.poll(game.scene) == Some(kulisse::Reload::Refused) {
            eprintln!("{}", reloader.faults());
        }
        Ok(())
    })?;
    Ok(())
}
