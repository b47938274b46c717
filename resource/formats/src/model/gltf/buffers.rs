//! The bytes behind buffers, views and URIs. Each is only read once something needs it.

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use foldhash::HashMap;
use kulisse_resource::vfs::Bytes;

use super::{Importer, Json, Result, meshopt};

pub(super) struct Buffers {
    /// That of a `.glb`.
    chunk: Option<Bytes>,
    whole: HashMap<usize, Bytes>,
    decompressed: HashMap<usize, Bytes>,
}

impl Buffers {
    pub(super) fn new(chunk: Option<Bytes>) -> Self {
        Self { chunk, whole: HashMap::default(), decompressed: HashMap::default() }
    }
}

/// What a URI stands for.
pub(super) enum Uri {
    Data(Bytes),
    File(String),
}

impl Uri {
    pub(super) fn of(uri: Json<'_>) -> Result<Self> {
        let unescaped = percent_encoding::percent_decode_str;
        let Some((kind, data)) = uri.text()?.strip_prefix("data:").and_then(|rest| rest.split_once(',')) else {
            return Ok(Self::File(unescaped(uri.text()?).decode_utf8_lossy().into_owned()));
        };
        let bytes = match kind.ends_with(";base64") {
            true => STANDARD_NO_PAD.decode(data.trim_end_matches('=')).map_err(|error| uri.fault(error))?,
            false => unescaped(data).collect(),
        };
        Ok(Self::Data(Bytes::new(bytes)))
    }
}

impl Importer<'_, '_> {
    /// The view with this index, and its stride if it has one.
    pub(super) fn view(&mut self, index: Json<'_>) -> Result<(Bytes, Option<usize>)> {
        let (number, view) = index.among("bufferViews")?;
        let stride = view.get("byteStride").map(Json::whole).transpose()?.filter(|&stride| stride > 0);
        let Some(packed) = view.extension("EXT_meshopt_compression") else { return Ok((self.range(view)?, stride)) };
        if !self.buffers.decompressed.contains_key(&number) {
            let (count, size) = (packed.need("count")?.whole()?, packed.need("byteStride")?.whole()?);
            self.draft.budget.spend(count, size).map_err(|error| packed.blame(error))?;
            let mode = packed.need("mode")?.one_of(&meshopt::MODES)?;
            let filter = packed.or("filter", None, |filter| filter.one_of(&meshopt::FILTERS))?;
            let bytes = meshopt::decode(&self.range(packed)?, mode, filter, count, size);
            let bytes = bytes.ok_or_else(|| packed.fault("the compressed data is damaged"))?;
            self.buffers.decompressed.insert(number, Bytes::new(bytes));
        }
        Ok((self.buffers.decompressed[&number].clone(), stride))
    }

    fn range(&mut self, view: Json<'_>) -> Result<Bytes> {
        let (start, length) = (view.or("byteOffset", 0, Json::whole)?, view.need("byteLength")?.whole()?);
        let buffer = self.buffer(view.need("buffer")?)?;
        let excess =
            || view.fault(format_args!("{length} bytes from {start} on do not fit into a buffer of {}", buffer.len()));
        buffer.slice(start..start.saturating_add(length)).ok_or_else(excess)
    }

    fn buffer(&mut self, index: Json<'_>) -> Result<Bytes> {
        let (number, buffer) = index.among("buffers")?;
        if let Some(known) = self.buffers.whole.get(&number) {
            return Ok(known.clone());
        }
        let bytes = match self.buffers.chunk.clone().filter(|_| number == 0 && buffer.get("uri").is_none()) {
            Some(chunk) => chunk,
            None => {
                let uri = buffer.need("uri")?;
                match Uri::of(uri)? {
                    Uri::Data(bytes) => bytes,
                    Uri::File(name) => {
                        self.context.find_beside(self.file, &name).map_err(|it| uri.blame(it))?.bytes().clone()
                    }
                }
            }
        };
        self.draft.budget.spend(bytes.len(), 1).map_err(|error| buffer.blame(error))?;
        Ok(self.buffers.whole.entry(number).or_insert(bytes).clone())
    }
}
