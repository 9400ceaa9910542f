import { isReplayName } from './paths.ts';

/** Input past these is refused at once. All are far above real use, and docs/limits.md has a row for each. */
export const LIMITS = {
  /** Also of one line sent to `serve`. */
  fileBytes: 16 * 1024 * 1024,
  /** A replay holds frames as well as a scene. */
  replayBytes: 256 * 1024 * 1024,
  /** The YAML parser takes some hundred times a file's size in memory. */
  yamlBytes: 2 * 1024 * 1024,
  files: 2000,
  nesting: 64,
  /** In one file, or made by filling in variables. */
  values: 2_000_000,
  /** How many times a YAML file's aliases may repeat one value. */
  aliases: 10_000,
  extendsDepth: 32,
  imagePixels: 64_000_000,
  /** In SI. Products of a few such figures, or of their reciprocals, stay far from overflow. */
  figure: 1e20,
  /** m. Squares and sums of such lengths stay exact to well under a micrometre. */
  distance: 1_000_000,
  /** Steps a second. */
  rate: 1_000_000,
  robots: 1_000_000,
  /** The rows that all robots have in the world's tables. They take about 60 bytes each. */
  rows: 50_000_000,
  designs: 5000,
  /** In one design. */
  parts: 1000,
  wires: 10_000,
  /** The numbers that one sensor holds back for its latency. */
  readings: 100_000,
  polygonPoints: 64,
  /** Events, counted once for each robot that they reach. */
  commands: 2_000_000,
  /** Cells along each side. */
  mazeSide: 256,
  /** Room for the largest maze as a `.num` file in UTF-16. */
  mazeBytes: 4_000_000,
  /** Points of a centre line, a race line or a tape's file. */
  trackPoints: 200_000,
  /** A track's length over half its width. Real circuits are under 2,000. */
  trackHalfWidths: 20_000,
  /** Traced from a map. */
  mapWalls: 200_000,
  /** In all cloths. With diagonals, this many make 1.25 million entities, in about 0.5 GB. */
  masses: 250_000,
  /** More than this in one step is taken for a slip, such as grams for kilograms, unless `substeps` asks for it. */
  substeps: 1000,
  askedSubsteps: 100_000,
  sweepRows: 1_000_000,
  worlds: 4096,
  signals: 100_000,
  problems: 500,
} as const;

/** The most bytes that a file of this name may have. */
export const mostBytesOf = (path: string) => (isReplayName(path) ? LIMITS.replayBytes : LIMITS.fileBytes);
