import { decodeText } from '../../formats/text.ts';
import { isReplayName } from '../../scene/paths.ts';
import { isBuilt, isCpp, isDocument, isFirmware, isScript } from '../project/content.ts';
import type { Session } from '../run/session.ts';
import { addToScene, isDesign } from './add-to-scene.ts';
import { MANIFEST, unpackWork, unzip } from './archive.ts';

const MAZE_FILE = /\.(txt|maz|num)$/i;
const TABLE_FILE = /\.csv$/i;
const IMAGE_FILE = /\.(png|pgm)$/i;
/** Public tracks come with a race line and a map beside their centre line. */
const [CENTRE_LINE, RACE_LINE] = [/cent(er|re)[^/]*\.csv$/i, /race_?line[^/]*\.csv$/i];
/** A key that a scene has and a design does not, in JSON or YAML. */
const SCENE_KEY = /(^|[\s{,])["']?(robots|cloths|arena)["']?\s*:/;
/** A key that Wokwi's diagram.json has. */
const DIAGRAM_KEY = /"connections"\s*:\s*\[/;
/** A key that a ROS map has. */
const MAP_KEY = /(^|[\s{,])["']?resolution["']?\s*:/;

const bytesOf = async (file: Blob) => new Uint8Array(await file.arrayBuffer());

async function readAll(files: Map<string, Blob>): Promise<Map<string, Uint8Array>> {
  return new Map(await Promise.all([...files].map(async ([path, file]) => [path, await bytesOf(file)] as const)));
}

/** Saved work that was unzipped among other folders is opened by itself, so that its manifest keeps it in the sandbox. */
async function narrowToSavedWork(files: Map<string, Blob>): Promise<Map<string, Blob>> {
  const manifests = [...files.keys()].filter((path) => path.endsWith(`/${MANIFEST}`));
  if (files.has(MANIFEST) || manifests.length === 0) return files;
  const entry = await chooseEntry(files);
  const folder = manifests.map((path) => path.slice(0, -MANIFEST.length)).find((one) => entry?.startsWith(one));
  if (folder === undefined) return files;
  const inside = [...files].filter(([path]) => path.startsWith(folder));
  return new Map(inside.map(([path, file]) => [path.slice(folder.length), file]));
}

/**
 * Runs the scene, the maze, the track or the map among some files, or in a zip. The rest are there for it to name.
 * Code or a design alone goes onto the scene that is open.
 */
export async function openAny(session: Session, given: Map<string, Blob>): Promise<void> {
  const [first] = given;
  const zipped = given.size === 1 && /\.zip$/i.test(first[0]) && unzip(first[0], await bytesOf(first[1]));
  const all = zipped ? new Map([...zipped].map(([path, bytes]) => [path, new Blob([bytes as BlobPart])])) : given;
  const files = await narrowToSavedWork(all);
  if (files.size === 0) throw new Error('There is no file in it. Open a maze, a track, or a scene with its files.');
  const work = files.has(MANIFEST) ? unpackWork(await readAll(files)) : undefined;
  if (work) return session.open({ source: { kind: 'work', name: work.entry, work, force: false }, origin: {} });
  const name = await chooseEntry(files);
  if (name === undefined) {
    const read = await readAll(files);
    const hasDesign = [...read].some(([path, bytes]) => isDocument(path) && isDesign(decodeText(bytes)));
    if (hasDesign || ![...read.keys()].some(isFirmware)) addToScene(session, read);
    else await (await import('./open-firmware.ts')).openFirmware(session, read);
  } else if (isDocument(name) && DIAGRAM_KEY.test((await files.get(name)?.text()) ?? '')) {
    await (await import('./open-diagram.ts')).openDiagram(session, name, await readAll(files));
  } else {
    const file = isReplayName(name) ? files.get(name) : undefined;
    // A copy, since a dropped file can no longer be read once it has changed on the disk.
    const replay = file && new Blob([await file.arrayBuffer()]);
    session.open({ source: { kind: 'files', name, files }, origin: { replay } });
  }
}

/** The first scene, or failing that a replay, a centre line, a map or a diagram, a maze or a track: least deep in folders, then by name. */
async function chooseEntry(files: Map<string, Blob>): Promise<string | undefined> {
  const depth = (path: string) => path.split('/').length;
  const entries = [...files].sort(([a], [b]) => depth(a) - depth(b) || a.localeCompare(b));
  const paths = entries.map(([path]) => path);
  const maps: string[] = [];
  const diagrams: string[] = [];
  const designs: string[] = [];
  for (const [path, file] of entries) {
    if (!isDocument(path)) continue;
    const text = decodeText(await bytesOf(file));
    if (SCENE_KEY.test(text)) return path;
    if (DIAGRAM_KEY.test(text)) diagrams.push(path);
    else if (MAP_KEY.test(text)) maps.push(path);
    else if (isDesign(text)) designs.push(path);
  }
  const others = paths.filter((path) => !isScript(path) && !isCpp(path) && !isBuilt(path));
  const replay = paths.find(isReplayName);
  // A sketch's folder also has its README, its libraries' keywords.txt and what the compiler left.
  if (paths.some(isFirmware)) return replay ?? diagrams[0];
  const course =
    replay ??
    paths.find((path) => CENTRE_LINE.test(path)) ??
    maps[0] ??
    diagrams[0] ??
    paths.find((path) => MAZE_FILE.test(path)) ??
    paths.find((path) => TABLE_FILE.test(path) && !RACE_LINE.test(path));
  if (course !== undefined || designs.length > 0) return course;
  return others.find((path) => !IMAGE_FILE.test(path)) ?? others[0];
}
