// The mouse, fingers and keys.

const TOUCH_PHASES = ["pointerdown", "pointermove", "pointerup", "pointercancel"];
const OWN_KEYS = /^(.|Arrow\w+|F1|F2|Enter|Escape|Tab|Backspace|Delete|Home|End|PageUp|PageDown)$/u;
/** Ctrl+V is not among them: the browser's own paste needs no permission. */
const OWN_COMMANDS = /^[socyzeg]$/;
/** Pixels, lines and pages to one notch of a wheel. */
const NOTCH = [100, 3, 1];

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Tell} tell
 */
export function listenForInput(canvas, tell) {
  listenForPointers(canvas, tell);
  addEventListener("keydown", (event) => press(event, tell), { capture: true });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  const turn = (/** @type {WheelEvent} */ event) => {
    // In a frame the wheel is for the page round it.
    if (window.top !== window && !event.ctrlKey) return;
    event.preventDefault();
    // A pinch on a touchpad arrives as small turns with Ctrl.
    const gain = event.ctrlKey && Math.abs(event.deltaY) < 50 ? 7 : 1;
    tell({ Moved: [event.clientX, event.clientY] });
    tell({ Wheel: [(-event.deltaY * gain) / NOTCH[event.deltaMode]] });
  };
  canvas.addEventListener("wheel", turn, { passive: false });
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Tell} tell
 */
function listenForPointers(canvas, tell) {
  // A leave where the button came up is only the end of the capture: a drag ended outside, or in WebKit any click.
  let releasedAt = "";
  /** @param {PointerEvent} event */
  const point = (event) => {
    const { type, clientX: x, clientY: y } = event;
    // Without capture, a release outside the canvas is lost.
    if (type === "pointerdown") canvas.setPointerCapture(event.pointerId);
    if (event.pointerType !== "mouse") {
      // A pen that hovers touches nothing.
      const isHovering = type === "pointermove" && event.buttons === 0;
      if (TOUCH_PHASES.includes(type) && !isHovering)
        tell({ Touch: [event.pointerId >>> 0, TOUCH_PHASES.indexOf(type), x, y] }, type === "pointerup");
    } else if (type === "pointermove") {
      tell({ Moved: [x, y] });
    } else if (type === "pointerdown" && event.button === 0) {
      tell({ Pressed: [x, y] });
    } else if (type === "pointerup" && event.button === 0) {
      releasedAt = `${x},${y}`;
      tell({ Released: [x, y] }, true);
    } else if (type === "pointerleave" && releasedAt !== `${x},${y}`) {
      tell("Left");
    } else if (type === "pointerenter") {
      releasedAt = "";
      tell("Entered");
    }
  };
  for (const type of [...TOUCH_PHASES, "pointerenter", "pointerleave"]) {
    canvas.addEventListener(/** @type {"pointerdown"} */ (type), point);
  }
  // The click that follows a tap would take the focus from a text field that the tap opened.
  canvas.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
}

/**
 * @param {KeyboardEvent} event
 * @param {Tell} tell
 */
function press(event, tell) {
  const isCommand = (event.ctrlKey || event.metaKey) && !event.altKey;
  // In a layout with no Latin letters, commands go by the key's place.
  const letter = /^[a-z]$/i.test(event.key) ? event.key : event.code.replace(/^Key/, "");
  const name = isCommand ? letter.toLowerCase() : event.key;
  const isChar = !isCommand && [...name].length === 1;
  let isOurs = isCommand ? OWN_COMMANDS.test(name) : OWN_KEYS.test(name) && (isChar || !event.altKey);
  if (event.target instanceof HTMLInputElement)
    isOurs &&= isCommand ? /[so]/.test(name) : /^(Enter|Escape|Tab)$/.test(name);
  if (!isOurs || event.isComposing || event.target === document.getElementById("reload")) return;
  if (name === "Tab" && isAtEnd(event)) return tell("Blur", true);
  event.preventDefault();
  tell({ Key: [name, isCommand, event.shiftKey && !isChar] }, true);
}

/**
 * Whether Tab would go past the last control, or Shift+Tab past the first. The browser then takes it out of the page.
 * @param {KeyboardEvent} event
 */
function isAtEnd({ target, shiftKey }) {
  return target === [...document.querySelectorAll("#controls > [tabindex='0']")].at(shiftKey ? 0 : -1);
}
