//! A validated renderer, and the tables from which the tests make their frames.

use std::ops::Range;

use glam::{Affine3A, Mat4, UVec2, Vec2, Vec3, Vec4, vec2, vec3};
use kulisse_render_vk::{CacheLocation, Options, ValidationLog, VulkanRenderer};
use kulisse_resource::render::{
    Camera, Draw, FixedProgram, Frame, Identity, Instance, Lamp, Light, Mapping, MeshId, Outcome, Parameters, Pass,
    Program, ProgramId, Rect, Region, RenderError, Renderer, ShadowView, Table,
};
use kulisse_resource::{Color, Image, Mesh};

pub(crate) const RED: Color = Color::rgb(1.0, 0.0, 0.0);
pub(crate) const GREEN: Color = Color::rgb(0.0, 1.0, 0.0);
pub(crate) const BLUE: Color = Color::rgb(0.0, 0.0, 1.0);

/// Shows X and Y from -1 to 1. Z = 1 is at depth 0 and Z = -1 at depth 1.
pub(crate) fn flat_camera() -> Camera {
    let projection = Mat4::from_cols(Vec4::X, Vec4::Y, Vec4::Z * -0.5, Vec4::W);
    Camera::new(Affine3A::from_translation(Vec3::Z), projection)
}

/// From -1 to 1 in X and Y, facing +Z, with the image upright.
pub(crate) fn square() -> Mesh {
    let corners = [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0)];
    let mesh = Mesh::new(corners.map(|corner| corner.extend(0.0)).into(), vec![0, 1, 2, 0, 2, 3]).unwrap();
    mesh.with_texture_coordinates(corners.map(|Vec2 { x, y }| vec2(1.0 + x, 1.0 - y) / 2.0).into()).unwrap()
}

pub(crate) fn at_z(z: f32) -> Affine3A {
    Affine3A::from_translation(Vec3::Z * z)
}

/// Fits the square to some pixels of a target of `side` pixels each way.
pub(crate) fn on_pixels(side: u32, x: Range<u32>, y: Range<u32>) -> Affine3A {
    let [x, y, width, height] =
        [x.start + x.end, y.start + y.end, x.end - x.start, y.end - y.start].map(|n| n as f32 / side as f32);
    Affine3A::from_translation(vec3(x - 1.0, 1.0 - y, 0.0)) * Affine3A::from_scale(vec3(width, height, 1.0))
}

pub(crate) fn rect(x: u32, y: u32, width: u32, height: u32) -> Option<Rect> {
    Some(Rect { origin: UVec2::new(x, y), size: UVec2::new(width, height) })
}

pub(crate) fn grey(value: f32) -> Color {
    Color::rgb(value, value, value)
}

/// The default of a non-exhaustive type, after an edit.
pub(crate) fn edited<T: Default>(edit: impl FnOnce(&mut T)) -> T {
    let mut value = T::default();
    edit(&mut value);
    value
}

pub(crate) fn diffuse(color: Color) -> Parameters {
    edited(|surface: &mut Parameters| surface.diffuse = color)
}

/// Fails the test, when dropped, if validation has said anything.
pub(crate) struct Silence(pub ValidationLog);

impl Drop for Silence {
    fn drop(&mut self) {
        let messages = self.0.take();
        assert!(messages.is_empty() || std::thread::panicking(), "{}", messages.join("\n"));
    }
}

pub(crate) fn options() -> (Options, Silence) {
    let (mut options, log) = (Options::default(), ValidationLog::new());
    (options.validation, options.cache) = (Some(log.clone()), CacheLocation::Off);
    (options, Silence(log))
}

pub(crate) struct Stage {
    pub renderer: VulkanRenderer,
    pub square: MeshId,
    /// The fixed program with colouring alone.
    pub plain: ProgramId,
    pub background: Color,
    pub instances: Vec<Instance>,
    pub parameters: Vec<Parameters>,
    pub regions: Vec<Region>,
    pub lights: Vec<Light>,
    pub lamps: Vec<Lamp>,
    pub shadows: Vec<ShadowView>,
    pub mappings: Vec<Mapping>,
    pub uniforms: Vec<u32>,
    pub order: Vec<u32>,
    pub draws: Vec<Draw>,
    pub passes: Vec<Pass>,
    // Dropped after the renderer, to hear of its teardown.
    _silence: Silence,
}

impl Stage {
    pub(crate) fn new(side: u32) -> Self {
        Self::with_options(side, |_| ())
    }

    pub(crate) fn with_options(side: u32, edit: impl FnOnce(&mut Options)) -> Self {
        let (mut options, silence) = options();
        edit(&mut options);
        let renderer = VulkanRenderer::offscreen(UVec2::splat(side), &options).unwrap_or_else(|e| panic!("{e}"));
        Self::around(renderer, silence)
    }

    pub(crate) fn around(mut renderer: VulkanRenderer, silence: Silence) -> Self {
        let plain = Program::Fixed(edited(|fixed: &mut FixedProgram| fixed.coloring = true));
        Self {
            square: renderer.create_mesh(&square()).unwrap(),
            plain: renderer.create_program(&plain).unwrap(),
            renderer,
            background: Color::BLACK,
            instances: Vec::new(),
            parameters: Vec::new(),
            regions: Vec::new(),
            lights: Vec::new(),
            lamps: Vec::new(),
            shadows: Vec::new(),
            mappings: Vec::new(),
            uniforms: Vec::new(),
            order: Vec::new(),
            draws: Vec::new(),
            passes: vec![Pass::new(flat_camera(), 0..0)],
            _silence: silence,
        }
    }

    pub(crate) fn fixed(&mut self, edit: impl FnOnce(&mut FixedProgram)) -> ProgramId {
        self.renderer.create_program(&Program::Fixed(edited(edit))).unwrap()
    }

    /// Adds a square to the last pass, with a draw and parameters of its own.
    pub(crate) fn add(&mut self, world: Affine3A, color: Color) -> &mut Draw {
        let (mut instance, place) = (Instance::new(world), self.order.len() as u32);
        instance.parameters = self.parameters.len() as u32;
        self.order.push(self.instances.len() as u32);
        self.instances.push(instance);
        self.parameters.push(diffuse(color));
        self.passes.last_mut().unwrap().draws.end += 1;
        self.draws.push_mut(Draw::new(self.plain, self.square, place..place + 1))
    }

    /// Like `add`, with the metallic-roughness program.
    pub(crate) fn add_physical(&mut self, world: Affine3A, base: Color) -> &mut Draw {
        let program = self.renderer.create_program(&Program::MetallicRoughness).unwrap();
        let draw = self.add(world, base);
        draw.program = program;
        draw
    }

    /// Adds a light, which shines in the last pass.
    pub(crate) fn add_lamp(&mut self, light: Light) {
        self.lamps.push(Lamp::new(self.lights.len() as u32));
        self.lights.push(light);
        self.passes.last_mut().unwrap().lighting.lamps.end = self.lamps.len() as u32;
    }

    pub(crate) fn add_pass(&mut self) -> &mut Pass {
        let end = self.draws.len() as u32;
        self.passes.push_mut(Pass::new(flat_camera(), end..end))
    }

    /// Renders the tables as those of a first-time owner, unless `edit` says otherwise.
    pub(crate) fn render<'a>(&'a mut self, edit: impl FnOnce(&mut Frame<'a>)) -> Result<Outcome, RenderError> {
        let (renderer, mut frame) = self.frame();
        edit(&mut frame);
        renderer.render(&frame)
    }

    pub(crate) fn frame(&mut self) -> (&mut VulkanRenderer, Frame<'_>) {
        let mut frame = Frame::new(Identity::unique());
        frame.background = self.background;
        frame.instances = Table::new(&self.instances, &[]);
        frame.parameters = Table::new(&self.parameters, &[]);
        frame.regions = Table::new(&self.regions, &[]);
        frame.lights = Table::new(&self.lights, &[]);
        (frame.lamps, frame.shadows, frame.mappings) = (&self.lamps, &self.shadows, &self.mappings);
        frame.uniforms = &self.uniforms;
        (frame.order, frame.draws, frame.passes) = (&self.order, &self.draws, &self.passes);
        (&mut self.renderer, frame)
    }

    pub(crate) fn read(&mut self) -> Picture {
        Picture(self.renderer.read_pixels().unwrap())
    }

    pub(crate) fn picture(&mut self) -> Picture {
        assert_eq!(self.render(|_| ()).unwrap(), Outcome::Drawn);
        self.read()
    }
}

pub(crate) struct Picture(pub Image);

impl Picture {
    pub(crate) fn pixels(&self) -> &[[u8; 4]] {
        self.0.data().as_chunks().0
    }

    pub(crate) fn at(&self, x: u32, y: u32) -> [u8; 4] {
        self.pixels()[(y * self.0.layout().width + x) as usize]
    }

    /// Allows for rounding, which devices do in their own ways.
    #[track_caller]
    pub(crate) fn expect(&self, x: u32, y: u32, color: Color) {
        let (found, expected) = (self.at(x, y), Vec4::from(color) * 255.0);
        let is_close = Vec4::from(found.map(f32::from)).abs_diff_eq(expected, 1.5);
        assert!(is_close, "the pixel ({x}, {y}) is {found:?}, not {expected}");
    }

    /// A letter for each pixel of a pure colour, with `/` between rows.
    pub(crate) fn sketch(&self) -> String {
        let letter = |pixel: &[u8; 4]| match pixel[..3] {
            [0, 0, 0] => '.',
            [255, 0, 0] => 'R',
            [0, 255, 0] => 'G',
            [0, 0, 255] => 'B',
            [255, 255, 255] => 'W',
            _ => '?',
        };
        let rows = self.pixels().chunks(self.0.layout().width as usize);
        rows.map(|row| row.iter().map(letter).collect()).collect::<Vec<String>>().join("/")
    }
}
