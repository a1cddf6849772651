// The address and the Back button.
//
// The menu and each game get an entry, and moves only rewrite it. A dialog, the editor or the
// enlarged tree gets one more for as long as it is open, so that Back closes it.

/**
 * @param {Tell} tell
 * @returns {Services}
 */
export function historyServices(tell) {
  /** @type {Place | null} What the present entry holds, or null while the app is catching up with it. */
  let entry = null;
  /** @type {Place | null} What to show once our own step back has arrived. */
  let waiting = null;
  /** The entry was made for a dialog that is gone, after a reload or Forward. */
  let isLeftOver = false;

  /** @param {Place} place */
  function show(place) {
    document.title = place.title;
    const isUncovered = isLeftOver || (entry?.isCovered && !place.isCovered && entry.game === place.game);
    if (isUncovered && !waiting) {
      entry = { ...place, isCovered: false };
      waiting = place;
      isLeftOver = false;
      history.back();
    }
    if (waiting) {
      waiting = place;
      return;
    }
    // A link may lead straight to a game's steps, and Back must then have a board to go to.
    if (place.isCovered && place.game !== 0 && !entry) {
      show({ ...place, isCovered: false });
    }
    const isNewGame = entry?.game !== place.game && (!entry?.isFresh || place.game === 0);
    const isNewEntry = entry && !entry.isCovered && (place.isCovered || isNewGame);
    try {
      history[isNewEntry ? "pushState" : "replaceState"](place, "", location.pathname + location.search + place.link);
      entry = place;
    } catch {
      // Safari limits how often the address may change. The next change mends it.
    }
  }

  function follow() {
    entry = null;
    isLeftOver = Boolean(history.state?.isCovered);
    tell({ GoTo: [location.hash, history.state?.snapshot ?? ""] });
  }

  addEventListener("popstate", ({ state }) => {
    const place = waiting;
    waiting = null;
    if (place) {
      show(place);
    } else if (entry?.isCovered && state?.game === entry.game && !state.isCovered) {
      entry = state;
      tell("Uncover");
    } else {
      follow();
    }
  });
  follow();
  return { place: (place) => show(JSON.parse(place)) };
}
