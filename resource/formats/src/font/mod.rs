//! Fonts: our own bitmap fonts as XML, outline fonts, and making the one of the other.
//!
//! swash would do all of the last in one crate, but damaged fonts make it panic or take minutes.

mod bake;
mod bitmap;
mod coverage;
mod kerning;
mod outline;

pub use self::bake::BakedFont;
pub(crate) use self::bitmap::load as load_bitmap;
pub(crate) use self::outline::load as load_outline;
