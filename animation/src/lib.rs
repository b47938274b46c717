//! Keys, curves, clips and timelines of the Kulisse scene engine.
