//! A renderer that retains as a real one does, and writes down what it would draw.
//!
//! It copies only the rows that a frame lists as changed, so a change that the scene forgets to list shows.

use std::collections::HashMap;
use std::sync::Arc;

use kulisse_graph::glam::{Affine3A, UVec2, Vec4};
use kulisse_resource::render::*;
use kulisse_resource::shader::ShaderProgram;
use kulisse_resource::{Color, Image, Mesh};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Event {
    Clear { scissor: Option<Rect>, color: Option<Color>, depth: Option<f32> },
    Draw(Box<Drawn>),
}

/// One instance, with everything looked up.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Drawn {
    pub(crate) camera: Camera,
    pub(crate) scissor: Option<Rect>,
    pub(crate) program: Program,
    pub(crate) state: PipelineState,
    /// The first byte of each image, and how it is sampled.
    pub(crate) textures: [Option<(u8, Texture)>; 2],
    /// The same for all maps.
    pub(crate) maps: [Option<(u8, Texture)>; Map::ALL.len()],
    pub(crate) mapping: Mapping,
    pub(crate) triangles: usize,
    pub(crate) world: Affine3A,
    pub(crate) parameters: Parameters,
    pub(crate) region: Region,
    pub(crate) light: Light,
    pub(crate) tint: [u8; 4],
    /// Of a deformed instance: the first row of its pose, and as many more as there are.
    pub(crate) pose: Vec<Vec4>,
}

/// A lamp of a pass, with everything looked up.
#[derive(Clone, Debug)]
pub(crate) struct Shining {
    pub(crate) light: Light,
    pub(crate) maps: Vec<ShadowMap>,
}

#[derive(Clone, Debug)]
pub(crate) struct ShadowMap {
    pub(crate) view: ShadowView,
    /// Draw by draw.
    pub(crate) casters: Vec<Vec<Drawn>>,
}

/// One draw with a shader, and the rows of uniforms of its instances.
#[derive(Clone, Debug)]
pub(crate) struct Shaded {
    pub(crate) target: Option<Target>,
    pub(crate) draw: Draw,
    program: Arc<ShaderProgram>,
    rows: Vec<f32>,
}

impl Shaded {
    /// A uniform's number with this index, for each instance.
    pub(crate) fn values(&self, name: &str, index: usize) -> Vec<f32> {
        let (_, uniform) = self.program.uniforms().iter().find(|(_, uniform)| uniform.name == name).unwrap();
        self.rows.chunks(self.program.row_words() as usize).map(|row| row[uniform.offset as usize + index]).collect()
    }
}

/// `None` is a row that was never sent.
struct Retained<T>(Vec<Option<T>>);

impl<T: Copy> Retained<T> {
    fn take(&mut self, table: &Table<'_, T>, is_all_new: bool) -> usize {
        assert!(table.changed.is_sorted_by(|a, b| a.end <= b.start), "{:?}", table.changed);
        if is_all_new {
            self.0 = table.rows.iter().copied().map(Some).collect();
            return self.0.len();
        }
        self.0.resize(table.rows.len(), None);
        let changed = table.changed.iter().cloned().flatten();
        changed.map(|row| self.0[row as usize] = Some(table.rows[row as usize])).fold(0, |count, ()| count + 1)
    }

    fn row(&self, row: u32) -> T {
        self.0[row as usize].expect("a row is sent before it is drawn")
    }
}

pub(crate) struct Recorder {
    pub(crate) size: UVec2,
    pub(crate) skips: bool,
    /// Of the last frame that was drawn.
    pub(crate) events: Vec<Event>,
    pub(crate) shaded: Vec<Shaded>,
    /// The passes that are not those of shadows, each with its lamps.
    pub(crate) lit: Vec<(Pass, Vec<Shining>)>,
    /// Of all targets that were ever made.
    pub(crate) target_sizes: Vec<UVec2>,
    /// The rows, meshes, textures and programs that have been taken so far.
    pub(crate) uploads: usize,
    pub(crate) meshes: HashMap<MeshId, usize>,
    pub(crate) textures: HashMap<TextureId, (u8, Texture)>,
    pub(crate) programs: HashMap<ProgramId, Program>,
    identity: Identity,
    free_queue: FreeQueue,
    pub(crate) capabilities: Capabilities,
    owner: Option<Identity>,
    palettes: Retained<Vec4>,
    tables: (Retained<Instance>, Retained<Parameters>, Retained<Region>, Retained<Light>),
}

impl Recorder {
    pub(crate) fn new(width: u32, height: u32) -> Self {
        Self {
            size: UVec2::new(width, height),
            skips: false,
            events: Vec::new(),
            shaded: Vec::new(),
            lit: Vec::new(),
            target_sizes: Vec::new(),
            uploads: 0,
            meshes: HashMap::new(),
            textures: HashMap::new(),
            programs: HashMap::new(),
            identity: Identity::unique(),
            free_queue: FreeQueue::default(),
            capabilities: Capabilities::default(),
            owner: None,
            palettes: Retained(Vec::new()),
            tables: (Retained(Vec::new()), Retained(Vec::new()), Retained(Vec::new()), Retained(Vec::new())),
        }
    }

    pub(crate) fn drawn(&self) -> Vec<Drawn> {
        let drawn = |event: &Event| if let Event::Draw(drawn) = event { Some(Drawn::clone(drawn)) } else { None };
        self.events.iter().filter_map(drawn).collect()
    }

    /// Counts an upload, and gives a number that no other has had.
    fn upload(&mut self) -> u32 {
        self.uploads += 1;
        self.uploads as u32
    }

    /// Each view that has an area must have been drawn by an earlier pass.
    fn lamps_of(&self, frame: &Frame<'_>, pass: usize) -> Vec<Shining> {
        let (earlier, lighting) = (&frame.passes[..pass], &frame.passes[pass].lighting);
        let map = |number: u32| {
            let view = frame.shadows[number as usize];
            let own = earlier.iter().find(|it| (it.camera, it.viewport) == (view.camera, Some(view.area)));
            assert_eq!(own.is_some(), view.area.size != UVec2::ZERO);
            let casters = own.into_iter().flat_map(|own| {
                assert!(own.target.unwrap().depth == lighting.shadow_map && own.clear_depth.is_some());
                own.draws.clone().map(|draw| &frame.draws[draw as usize]).map(move |draw| {
                    draw.instances
                        .clone()
                        .map(|place| self.look_up(frame, own, draw, frame.order[place as usize]))
                        .collect()
                })
            });
            ShadowMap { view, casters: casters.collect() }
        };
        let lamps = lighting.lamps.clone().map(|lamp| &frame.lamps[lamp as usize]);
        lamps
            .map(|it| Shining { light: self.tables.3.row(it.light), maps: it.shadows.clone().map(map).collect() })
            .collect()
    }

    fn look_up(&self, frame: &Frame<'_>, pass: &Pass, draw: &Draw, instance: u32) -> Drawn {
        let (instances, parameters, regions, lights) = &self.tables;
        let instance = instances.row(instance);
        Drawn {
            camera: pass.camera,
            scissor: pass.scissor,
            program: self.programs[&draw.program].clone(),
            state: draw.state,
            textures: [0, 1].map(|unit| draw.textures[unit].map(|id| self.textures[&id])),
            maps: std::array::from_fn(|unit| draw.textures[unit].map(|id| self.textures[&id])),
            mapping: draw.mapping.map(|row| frame.mappings[row as usize]).unwrap_or_default(),
            triangles: self.meshes[&draw.mesh],
            world: instance.world(),
            parameters: parameters.row(instance.parameters),
            region: if draw.is_deformed { Region::default() } else { regions.row(instance.region_or_palette) },
            pose: match draw.is_deformed {
                true => self.palettes.0[instance.region_or_palette as usize..].iter().map_while(|row| *row).collect(),
                false => Vec::new(),
            },
            light: lights.row(instance.light),
            tint: instance.tint,
        }
    }
}

impl Renderer for Recorder {
    fn identity(&self) -> Identity {
        self.identity
    }

    fn capabilities(&self) -> &Capabilities {
        &self.capabilities
    }

    fn size(&self) -> UVec2 {
        self.size
    }

    fn create_mesh(&mut self, mesh: &Mesh) -> Result<MeshId, RenderError> {
        let id = MeshId::new(self.upload(), 0);
        self.meshes.insert(id, mesh.indices().len() / 3);
        Ok(id)
    }

    fn update_mesh(&mut self, id: MeshId, mesh: &Mesh) -> Result<(), RenderError> {
        self.upload();
        self.meshes.insert(id, mesh.indices().len() / 3).map(drop).ok_or(RenderError::Invalid("a stale mesh"))
    }

    fn free_mesh(&mut self, id: MeshId) {
        self.meshes.remove(&id).unwrap();
    }

    fn create_texture(&mut self, image: &Image, texture: &Texture) -> Result<TextureId, RenderError> {
        let id = TextureId::new(self.upload(), 0);
        self.textures.insert(id, (image.data()[0], *texture));
        Ok(id)
    }

    fn update_texture(&mut self, id: TextureId, image: &Image, texture: &Texture) -> Result<(), RenderError> {
        self.upload();
        self.textures.insert(id, (image.data()[0], *texture)).map(drop).ok_or(RenderError::Invalid("a stale texture"))
    }

    fn create_target(&mut self, size: UVec2, _: TargetFormat, _: &Sampler) -> Result<TextureId, RenderError> {
        let id = TextureId::new(self.upload(), 0);
        self.target_sizes.push(size);
        self.textures.insert(id, (size.x as u8, Texture::default()));
        Ok(id)
    }

    fn free_texture(&mut self, id: TextureId) {
        self.textures.remove(&id).unwrap();
    }

    fn create_program(&mut self, program: &Program) -> Result<ProgramId, RenderError> {
        let id = ProgramId::new(self.upload(), 0);
        self.programs.insert(id, program.clone());
        Ok(id)
    }

    fn free_program(&mut self, id: ProgramId) {
        self.programs.remove(&id).unwrap();
    }

    fn free_queue(&self) -> &FreeQueue {
        &self.free_queue
    }

    fn render(&mut self, frame: &Frame<'_>) -> Result<Outcome, RenderError> {
        FreeQueue::drain(self);
        if self.skips || self.size.min_element() == 0 {
            return Ok(Outcome::Skipped);
        }
        let is_all_new = self.owner.replace(frame.owner) != Some(frame.owner);
        let (instances, parameters, regions, lights) = &mut self.tables;
        self.uploads += instances.take(&frame.instances, is_all_new)
            + parameters.take(&frame.parameters, is_all_new)
            + regions.take(&frame.regions, is_all_new)
            + lights.take(&frame.lights, is_all_new)
            + self.palettes.take(&frame.palettes, is_all_new);

        self.events.clear();
        self.shaded.clear();
        self.lit.clear();
        for (number, pass) in frame.passes.iter().enumerate().filter(|(_, pass)| pass.label != "shadow") {
            self.lit.push((pass.clone(), self.lamps_of(frame, number)));
            let (scissor, color, depth) = (pass.scissor, pass.clear_color, pass.clear_depth);
            self.events.extend((color.is_some() || depth.is_some()).then_some(Event::Clear { scissor, color, depth }));
            for draw in pass.draws.clone().map(|draw| &frame.draws[draw as usize]) {
                if let Program::Shader(program) = self.programs[&draw.program].clone() {
                    let words = program.row_words() as usize;
                    let rows = &frame.uniforms[draw.first_row as usize * words..][..draw.instances.len() * words];
                    let rows = rows.iter().copied().map(f32::from_bits).collect();
                    self.shaded.push(Shaded { target: pass.target, draw: draw.clone(), program, rows });
                    continue;
                }
                for position in draw.instances.clone() {
                    self.events.push(Event::Draw(Box::new(self.look_up(
                        frame,
                        pass,
                        draw,
                        frame.order[position as usize],
                    ))));
                }
            }
        }
        Ok(Outcome::Drawn)
    }
}
