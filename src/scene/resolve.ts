import { RUNTIMES, requireRuntimes } from '../control/runtimes.ts';
import { readLearning } from '../learning/read.ts';
import type { Plugin } from '../simulation/plugin.ts';
import { objectIds, readArena } from './arena.ts';
import { isSceneBundle, type SceneBundle } from './bundle.ts';
import { check } from './check.ts';
import { readCloths } from './cloths.ts';
import { controllerReader } from './controllers.ts';
import { readDesigns } from './designs.ts';
import { draftScene } from './draft.ts';
import { readEvents } from './events.ts';
import { checkUniqueIds } from './ids.ts';
import type { SceneInput } from './input.ts';
import { LIMITS } from './limits.ts';
import { readGrading } from './measures.ts';
import { codeOf } from './modules.ts';
import { readPlugins } from './plugins.ts';
import { Problems } from './problems.ts';
import type { ResolvedScene } from './resolved.ts';
import { readRobot } from './robots.ts';
import { pathOf, SceneFiles } from './scene-files.ts';
import { sceneSchema } from './schema.ts';
import { type Setting, toOverride } from './settings.ts';
import { get, textOf } from './tree.ts';

export interface ResolveOptions {
  plugins?: readonly Plugin[];
  /** What the scene's plugin files export, by path. A file that is here is not run again, and one that is run is added. */
  pluginModules?: Map<string, unknown>;
  /** Applied after the bundle's own. */
  set?: readonly Setting[];
}

/** Checks a scene and works it out in SI. Throws one `InputError` with every problem that it finds. */
export function resolveScene(source: SceneBundle | SceneInput, options: ResolveOptions = {}): ResolvedScene {
  if (isSceneBundle(source)) requireRuntimes(source);
  const loaded = isSceneBundle(source) ? source : { entry: source, files: {}, overrides: [] };
  const overrides = [...loaded.overrides, ...(options.set ?? []).map(toOverride)];
  const sandbox = isSceneBundle(source) && source.sandbox ? RUNTIMES.sandbox.module : undefined;
  const problems = new Problems();
  const files = new SceneFiles(loaded.files, problems, sandbox);
  const draft = draftScene(loaded.entry, overrides, files, problems) ?? problems.throwAll();
  const { root } = draft;

  const { seed, seconds, rate } = check(sceneSchema, root, problems) ?? sceneSchema.parse({});
  const { plugins, kinds } = readPlugins(get(root, 'plugins'), options, files, problems);
  const designs = readDesigns(draft, kinds, problems);
  const readController = controllerReader(files, problems);
  const robots = draft.robots.map((robot) => {
    const design = robot.design && designs.get(robot.design);
    return readRobot(robot, design, readController(get(robot.node, 'controller')), problems);
  });
  const total = robots.reduce((sum, { count = 1 }) => sum + count, 0);
  if (total > LIMITS.robots) {
    problems.error('too-large', get(root, 'robots') ?? root, `${total} are too many: the most is ${LIMITS.robots}`);
  }
  const bodies = [...robots, ...objectIds(get(root, 'arena'))];
  checkUniqueIds(bodies, problems);
  const arena = readArena(get(root, 'arena'), seed, robots, files, problems);
  const cloths = readCloths(get(root, 'cloths'), bodies, problems);
  const events = readEvents(get(root, 'events'), robots, kinds, problems);
  const grading = readGrading(root, files, problems);
  const learning = readLearning(get(root, 'learning'), robots, rate, files, problems);
  if (problems.count > 0) problems.throwAll();

  return {
    seed,
    seconds,
    rate,
    arena,
    designs: [...designs.values()].filter((design) => design !== undefined),
    robots: robots.flatMap(({ group }) => group ?? []),
    cloths,
    events,
    grading,
    learning,
    plugins,
    code: codeOf(draft).map((node) => (node && textOf(node) !== undefined ? pathOf(node) : node?.value)),
    kinds,
    warnings: problems.warnings,
  };
}
