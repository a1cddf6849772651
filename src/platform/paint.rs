//! Sends a frame's triangles to the graphics card.

use macroquad::miniquad::{BlendFactor, BlendState, BlendValue, Equation};
use macroquad::prelude::{
    Color, FilterMode, Image, Material, MaterialParams, Mesh, PipelineParams, ShaderSource, Texture2D,
    clear_background, draw_mesh, get_internal_gl, gl_use_material, load_material,
};
use plytree_draw::theme;

use super::atlas::SIDE;
use super::mesh::Mesher;
use crate::ui::Frame;

// macroquad's own shader has low-precision texture coordinates, too coarse for an atlas on a phone.
const VERTEX_SHADER: &str = "#version 100
attribute vec3 position;
attribute vec2 texcoord;
attribute vec4 color0;
varying highp vec2 source;
varying lowp vec4 tint;
uniform mat4 Model;
uniform mat4 Projection;
void main() {
    gl_Position = Projection * Model * vec4(position, 1);
    source = texcoord;
    tint = color0 / 255.0;
}";

const FRAGMENT_SHADER: &str = "#version 100
varying highp vec2 source;
varying lowp vec4 tint;
uniform sampler2D Texture;
void main() {
    gl_FragColor = vec4(tint.rgb, tint.a * texture2D(Texture, source).a);
}";

pub struct Painter {
    mesher: Mesher,
    texture: Texture2D,
    material: Material,
}

impl Painter {
    pub fn new() -> Painter {
        let texture = Texture2D::from_rgba8(SIDE as u16, SIDE as u16, &vec![0; SIDE * SIDE * 4]);
        texture.set_filter(FilterMode::Nearest);
        let over = BlendState::new(
            Equation::Add,
            BlendFactor::Value(BlendValue::SourceAlpha),
            BlendFactor::OneMinusValue(BlendValue::SourceAlpha),
        );
        // The window stays opaque; otherwise a web page would shine through the soft edges.
        let keep = BlendState::new(Equation::Add, BlendFactor::Zero, BlendFactor::One);
        let pipeline_params = PipelineParams { color_blend: Some(over), alpha_blend: Some(keep), ..Default::default() };
        let shaders = ShaderSource::Glsl { vertex: VERTEX_SHADER, fragment: FRAGMENT_SHADER };
        let material = load_material(shaders, MaterialParams { pipeline_params, ..Default::default() })
            .expect("the shaders are plain GLSL 1.00");
        Painter { mesher: Mesher::default(), texture, material }
    }

    pub fn paint(&mut self, frame: &Frame, scale: f32) {
        let batches = self.mesher.build(frame, scale);
        if let Some(rows) = self.mesher.atlas.changed.take().filter(|rows| !rows.is_empty()) {
            let bytes = self.mesher.atlas.pixels[rows.start * SIDE..rows.end * SIDE]
                .iter()
                .flat_map(|&coverage| [coverage; 4])
                .collect();
            let image = Image { bytes, width: SIDE as u16, height: rows.len() as u16 };
            self.texture.update_part(&image, 0, rows.start as i32, SIDE as i32, rows.len() as i32);
        }
        clear_background(Color::from(theme::PAPER.in_theme(frame.is_dark).0));
        gl_use_material(&self.material);
        // macroquad's projection is in its own idea of logical pixels.
        let unit = macroquad::miniquad::window::dpi_scale();
        for mut batch in batches.into_iter().filter(|batch| !batch.indices.is_empty()) {
            for vertex in batch.vertices.iter_mut() {
                vertex.position /= unit;
            }
            let clip = batch.clip.map(|rect| (rect.x as i32, rect.y as i32, rect.w as i32, rect.h as i32));
            // SAFETY: macroquad has no safe way to clip. This is its own thread, and the borrow of
            // its context ends with the statement.
            unsafe { get_internal_gl() }.quad_gl.scissor(clip);
            draw_mesh(&Mesh { vertices: batch.vertices, indices: batch.indices, texture: Some(self.texture.clone()) });
        }
    }
}
