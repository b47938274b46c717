fn main() -> Result<(), kulisse::resource::Diagnostics> {
    kulisse::pack_for_build("game.murlres")
}
