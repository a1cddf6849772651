// Letters that the built-in font lacks, in the browser's own fonts: on the page, and in the worker for PNG and PDF.

/** No font has a glyph for either. Firefox draws a wider box for the second, which has more digits. */
const UNASSIGNED = ["\u0378", "\u{10fffd}"];
/** Alone, these have no shape of their own. */
const SHAPELESS = /[\p{Mark}\p{Format}\s]/u;

/** @type {OffscreenCanvasRenderingContext2D | null | undefined} */
let pen;

/**
 * @param {string} weight
 * @param {string} size in pixels.
 */
function penFor(weight, size) {
  pen ??= new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  if (pen) pen.font = `${weight} ${size}px sans-serif`;
  return pen;
}

/** @param {TextMetrics} box */
const extent = (box) => [
  box.actualBoundingBoxLeft,
  box.actualBoundingBoxAscent,
  box.actualBoundingBoxRight,
  box.actualBoundingBoxDescent,
  box.width,
];

/** @type {Services} */
export const letterServices = {
  /** As a 32-bit float, or nothing if a character would be drawn as the box that stands for a missing one. */
  text_width(text, weight, size) {
    const pen = penFor(weight, size);
    if (!pen) return;
    const shape = (/** @type {string} */ character) => extent(pen.measureText(character)).join();
    const missing = UNASSIGNED.map(shape);
    if ([...text].some((character) => !SHAPELESS.test(character) && missing.includes(shape(character)))) return;
    return new Uint8Array(Float32Array.of(pen.measureText(text).width).buffer);
  },

  /** Its left, its top and its width as 32-bit integers, and then a byte of ink for each pixel. */
  text_bitmap(text, weight, size) {
    const pen = penFor(weight, size);
    if (!pen) return;
    const [left, above, right, below] = extent(pen.measureText(text)).map((reach) => Math.ceil(reach) + 1);
    const width = Math.max(1, left + right);
    const height = Math.max(1, above + below);
    // A new size empties the canvas, and forgets the font.
    Object.assign(pen.canvas, { width, height });
    penFor(weight, size)?.fillText(text, left, above);
    const pixels = pen.getImageData(0, 0, width, height).data;
    const reply = new Uint8Array(12 + width * height);
    new Int32Array(reply.buffer, 0, 3).set([-left, -above, width]);
    for (let at = 0; at < width * height; at++) reply[12 + at] = pixels[4 * at + 3];
    return reply;
  },
};
