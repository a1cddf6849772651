//! The groups of cells that the evaluation has a weight for, in each way that they can be filled.
//!
//! A filling is a number in base 3, with 1 for the mover's disc and −1 for the opponent's, so a change of turn negates it.
//! Lines and corner blocks as patterns are Michael Buro's idea, from Logistello.

use crate::othello::bits::{Discs, each};

/// A pattern's cells at the top left, as row and column.
struct Shape {
    cells: &'static [u8],
    /// The mirror images in which it lies on the board.
    images: &'static [u32],
    /// The image that lays it on itself, if one does.
    own_image: Option<u32>,
}

const fn along_edges(cells: &'static [u8]) -> Shape {
    Shape { cells, images: &[0, 1, 4, 5], own_image: Some(2) }
}

const fn in_corners(cells: &'static [u8]) -> Shape {
    Shape { cells, images: &[0, 1, 2, 3], own_image: Some(4) }
}

const SHAPES: [Shape; 11] = [
    along_edges(&[0o10, 0o11, 0o12, 0o13, 0o14, 0o15, 0o16, 0o17]),
    along_edges(&[0o20, 0o21, 0o22, 0o23, 0o24, 0o25, 0o26, 0o27]),
    along_edges(&[0o30, 0o31, 0o32, 0o33, 0o34, 0o35, 0o36, 0o37]),
    along_edges(&[0o11, 0o00, 0o01, 0o02, 0o03, 0o04, 0o05, 0o06, 0o07, 0o16]),
    along_edges(&[0o00, 0o02, 0o03, 0o12, 0o13, 0o14, 0o15, 0o04, 0o05, 0o07]),
    Shape { cells: &[0o07, 0o16, 0o25, 0o34, 0o43, 0o52, 0o61, 0o70], images: &[0, 1], own_image: Some(4) },
    in_corners(&[0o06, 0o15, 0o24, 0o33, 0o42, 0o51, 0o60]),
    in_corners(&[0o05, 0o14, 0o23, 0o32, 0o41, 0o50]),
    in_corners(&[0o22, 0o12, 0o21, 0o02, 0o20, 0o01, 0o10, 0o11, 0o00]),
    in_corners(&[0o12, 0o21, 0o03, 0o30, 0o02, 0o20, 0o01, 0o10, 0o11, 0o00]),
    Shape {
        cells: &[0o14, 0o13, 0o12, 0o04, 0o03, 0o02, 0o01, 0o10, 0o11, 0o00],
        images: &[0, 1, 2, 3, 4, 5, 6, 7],
        own_image: None,
    },
];

pub const PATTERNS: usize = 46;
/// Whole vectors of any width.
const LANES: usize = 48;

const fn mirrored_cell(cell: u8, image: u32) -> usize {
    let row = if image & 1 != 0 { 7 - cell / 8 } else { cell / 8 };
    let column = if image & 2 != 0 { 7 - cell % 8 } else { cell % 8 };
    (if image & 4 != 0 { 8 * column + row } else { 8 * row + column }) as usize
}

struct Layout {
    /// What a disc of the mover's in each cell adds to the fillings.
    digits: [Fillings; 64],
    /// Where each pattern's empty filling is among all the fillings of all the shapes.
    middles: [i32; PATTERNS],
    count: usize,
}

const LAYOUT: Layout = {
    let mut layout = Layout { digits: [Fillings([0; LANES]); 64], middles: [0; PATTERNS], count: 0 };
    let mut pattern = 0;
    let mut shape = 0;
    while shape < SHAPES.len() {
        let Shape { cells, images, .. } = SHAPES[shape];
        let fillings = 3usize.pow(cells.len() as u32);
        let mut image = 0;
        while image < images.len() {
            let mut place = 0;
            while place < cells.len() {
                layout.digits[mirrored_cell(cells[place], images[image])].0[pattern] = 3i16.pow(place as u32);
                place += 1;
            }
            layout.middles[pattern] = (layout.count + fillings / 2) as i32;
            pattern += 1;
            image += 1;
        }
        layout.count += fillings;
        shape += 1;
    }
    layout
};

static DIGITS: [Fillings; 64] = LAYOUT.digits;
/// How many fillings all the shapes have.
pub const FILLINGS: usize = LAYOUT.count;

/// How each pattern of a position is filled.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Fillings([i16; LANES]);

impl Fillings {
    #[inline(always)]
    pub fn of(discs: Discs) -> Fillings {
        Fillings([0; LANES]).with_each(discs.other, -1).with_each(discs.own, 1)
    }

    #[inline(always)]
    fn with(mut self, cell: u32, times: i16) -> Fillings {
        let digits = &DIGITS[cell as usize % 64].0;
        for (filling, digit) in self.0.iter_mut().zip(digits) {
            *filling = filling.wrapping_add(digit.wrapping_mul(times));
        }
        self
    }

    #[inline(always)]
    fn with_each(mut self, cells: u64, times: i16) -> Fillings {
        for cell in each(cells) {
            self = self.with(cell, times);
        }
        self
    }

    #[inline(always)]
    pub fn after(&self, cell: u32, flips: u64) -> Fillings {
        self.passed().with(cell, -1).with_each(flips, -2)
    }

    #[inline(always)]
    pub fn passed(mut self) -> Fillings {
        for filling in &mut self.0 {
            *filling = filling.wrapping_neg();
        }
        self
    }

    /// A pattern's place among all the fillings.
    #[inline(always)]
    pub fn place(&self, pattern: usize) -> usize {
        (const { LAYOUT.middles }[pattern] as isize + self.0[pattern] as isize) as usize
    }
}

/// For each filling, the number of its weight. A filling and its mirror image have the same.
pub fn weight_numbers() -> Vec<u32> {
    let mut numbers: Vec<u32> = Vec::with_capacity(FILLINGS);
    let mut count = 0;
    for Shape { cells, own_image, .. } in &SHAPES {
        let mut mirror_images = vec![0];
        for &cell in *cells {
            let image = mirrored_cell(cell, own_image.unwrap_or(0));
            let place = cells.iter().position(|&other| usize::from(other) == image).expect("the shape is symmetric");
            let digit = 3usize.pow(place as u32);
            mirror_images = (0..3).flat_map(|disc| mirror_images.iter().map(move |rest| rest + disc * digit)).collect();
        }
        let first = numbers.len();
        for (filling, image) in mirror_images.into_iter().enumerate() {
            numbers.push(if image < filling { numbers[first + image] } else { count });
            count += u32::from(image >= filling);
        }
    }
    numbers
}
