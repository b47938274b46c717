//! Sound decoding, mixing and output of the Kulisse scene engine.
