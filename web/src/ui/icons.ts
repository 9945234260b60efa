/** Each icon is one stroked SVG path, on a grid of 24. */
export const icons = {
  play: "M8 5v14l11-7z",
  pause: "M7 5h3v14H7zM14 5h3v14h-3z",
  rewind: "M6 5v14M18 5v14l-9-7z",
  left: "M14 6l-6 6 6 6",
  right: "M10 6l6 6-6 6",
  minus: "M6 12h12",
  plus: "M6 12h12M12 6v12",
  close: "M6 6l12 12M18 6L6 18",
  more: "M5 11.5v1M12 11.5v1M19 11.5v1",
  loop: "M17 3l3 3-3 3M20 6H8a4 4 0 0 0-4 4v1M7 21l-3-3 3-3M4 18h12a4 4 0 0 0 4-4v-1",
  reset: "M4 4v5h5M4.5 9A8 8 0 1 1 4 13",
  frame: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5M12 11.5v1",
  help: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M9.5 9.5a2.5 2.5 0 1 1 3.5 2.3c-.7.4-1 .9-1 1.7M12 16.5v.5",
  sliders: "M4 7h16M4 17h16M9 4v6M15 14v6",
  matrix: "M7 4H4v16h3M17 4h3v16h-3M9.5 9v.5M14.5 9v.5M9.5 14.5v.5M14.5 14.5v.5",
  cube: "M12 3l8 4.5v9L12 21l-8-4.5v-9zM4 7.5l8 4.5 8-4.5M12 12v9",
  folder: "M3 6h6l2 2h10v11H3z",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  share: "M10 14l4-4M11 7l2-2a4.2 4.2 0 0 1 6 6l-2 2M13 17l-2 2a4.2 4.2 0 0 1-6-6l2-2",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  theme: "M12 4a8 8 0 1 0 8 9 6.5 6.5 0 0 1-8-9z",
} as const;

export type Icon = keyof typeof icons;
