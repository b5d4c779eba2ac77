/** The interface's own line icons. Those on the cards come with the deck's art. */

import { parse } from "./dom.js";

const PATHS = {
  menu: "M4 6h16M4 12h16M4 18h16",
  close: "M6 6l12 12M18 6L6 18",
  log: "M9 6h11M9 12h11M9 18h11M4 6h.5M4 12h.5M4 18h.5",
  key: "M3 16a4.5 4.5 0 1 0 9 0 4.5 4.5 0 1 0-9 0M10.7 12.8L20 3.5M17 6.5l3 3M14 9.5l2 2",
  home: "M3 11l9-8 9 8M6 9v11h12V9",
  book: "M12 6c-2-2-6-2-9-1v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1v14",
  globe: "M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0h18M12 3c-5 5-5 13 0 18 5-5 5-13 0-18",
  robot: "M5 8h14v11H5zM12 8V4M9 12v1M15 12v1M10 16h4M2 12v3M22 12v3",
  player:
    "M8 5a2.5 2.5 0 1 0 5 0 2.5 2.5 0 1 0-5 0M10.5 8v7l-4 8M10.5 15l4 8M4 14l6.5-4 7.5 3M17 17.5a2.5 2.5 0 1 0 5 0 2.5 2.5 0 1 0-5 0",
  people:
    "M5 8a3 3 0 1 0 6 0 3 3 0 1 0-6 0M2 20c0-7 12-7 12 0M15 5a3 3 0 0 1 0 6M17 15c3 0 5 2 5 5",
  devices: "M13 16H2V5h16v2M6 20h7M16 10h6v11h-6z",
  hand: "M10 4l10 2-3 15-10-2zM7 6L3 7l2 11",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0M9 12a3 3 0 1 0 6 0 3 3 0 1 0-6 0",
  hide: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0M9 12a3 3 0 1 0 6 0 3 3 0 1 0-6 0M4 21L20 3",
  flag: "M5 21V4h14l-3 4 3 5H5",
  download: "M12 3v12M7 11l5 5 5-5M4 21h16",
  upload: "M12 17V4M7 8l5-5 5 5M4 21h16",
  share: "M21 3L3 10l7 4 4 7zM21 3L10 14",
  bin: "M4 7h16M9 7V3h6v4M6 7l1 14h10l1-14M10 11v6M14 11v6",
  copy: "M9 9h11v12H9zM5 15H4V3h11v2",
  again: "M20 12a8 8 0 1 1-3-6l3 2M20 3v5h-5",
  undo: "M8 4L3 9l5 5M3 9h12a5.5 5.5 0 0 1 0 11h-5",
  redo: "M16 4l5 5-5 5M21 9H9a5.5 5.5 0 0 0 0 11h5",
  sliders: "M3 7h11M18 7h3M14 4v6h4V4zM3 17h3M10 17h11M6 14v6h4v-6z",
  first: "M6 5v14M18 5l-8 7 8 7",
  previous: "M15 5l-8 7 8 7",
  next: "M9 5l8 7-8 7",
  last: "M18 5v14M6 5l8 7-8 7",
  tick: "M4 13l5 5L20 6",
  erase: "M8 5h13v14H8l-6-7zM11 9l6 6M17 9l-6 6",
  bulb: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4",
  graph: "M3 4v16h18M7 14l4-5 4 3 5-7",
  minus: "M5 12h14",
  plus: "M5 12h14M12 5v14",
  turn: "M8 20V4M3 9l5-5 5 5M16 4v16M11 15l5 5 5-5",
  offline: "M3 3l18 18M2 9l3-2M10 5c4-1 9 1 12 4M6 13l3-2M16 12l2 1M12 18v1",
  hoop: "M3 5h18M5 5l3 15M19 5l-3 15M9 5l7 15M15 5L8 20",
  pencil: "M4 20l1-5L16 4l4 4L9 19zM13 7l4 4",
  printer: "M7 8V3h10v5M7 17H3V8h18v9h-4M7 13h10v8H7z",
  chart: "M4 4v16h17M9 16v-5M14 16V6M19 16V9",
  arrow: "M3 12h17M13 5l7 7-7 7",
  smile: "M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0M8 14c2 3 6 3 8 0M9 9v1M15 9v1",
  speaker: "M3 9v6h4l5 4V5L7 9zM16 9a4 4 0 0 1 0 6M18.5 6a8 8 0 0 1 0 12",
  calendar: "M4 6h16v15H4zM4 11h16M8 3v5M16 3v5M8 15h3v3H8z",
  crown: "M5 19L3 7l5.5 4.5L12 4l3.5 7.5L21 7l-2 12z",
  trophy: "M7 3h10v7a5 5 0 0 1-10 0zM7 5H3c0 4 1 6 4 6M17 5h4c0 4-1 6-4 6M12 15v6M8 21h8",
};

/** @typedef {keyof typeof PATHS} Glyph */

const BLANK = parse('<svg class="glyph" viewBox="0 0 24 24" aria-hidden="true"><path/></svg>');

/** @param {Glyph} name */
export function glyph(name) {
  const drawing = /** @type {Element} */ (BLANK.children[0].cloneNode(true));
  drawing.children[0].setAttribute("d", PATHS[name]);
  return drawing;
}
