import * as z from 'zod';
import * as library from '../control/library.ts';
import { Linker } from '../control/linker.ts';
import { toMeasure } from '../control/linker-run.ts';
import {
  ACROSS,
  type GoalSpec,
  type Grading,
  type MeasureModule,
  type MeasureSpec,
  OVER_TIME,
} from '../measures/spec.ts';
import type { MeasureFunction } from '../measures/view.ts';
import { check } from './check.ts';
import { formOf, limitFields, readCondition, readLimits } from './conditions.ts';
import { field, quantity } from './field.ts';
import { checkModule, NOT_IN_A_FILE } from './modules.ts';
import { messageOf, type Problems } from './problems.ts';
import { pathOf, type SceneFiles } from './scene-files.ts';
import { entriesOf, get, keyAsValue, type Node, textOf, toData, toTree } from './tree.ts';
import { clipped, show, suggest } from './wording.ts';

const FAILED = 'measure-failed';

const signal = z.string().optional();
export const measureSchema = z.strictObject({
  ...{ min: signal, max: signal, mean: signal, final: signal },
  across: z.enum(ACROSS).optional(),
  when: z.unknown().optional(),
  module: z.unknown().optional(),
  take: z.enum(OVER_TIME).default('final'),
  params: z.record(z.string(), z.unknown()).optional(),
  rate: quantity('frequency', { above: 0 }).optional(),
});
export const goalSchema = z.strictObject({
  measure: z.union([z.string(), z.record(z.string(), z.unknown())]),
  ...limitFields,
});

const across = ['across'];
const FORMS = { min: across, max: across, mean: across, final: across, when: [], module: ['take', 'params'] };

function readModule(node: Node, files: SceneFiles, problems: Problems): MeasureModule | undefined {
  const { value, place } = node;
  if (typeof value === 'function' && files.sandbox) return problems.error('sandbox', node, NOT_IN_A_FILE);
  if (typeof value === 'function') return { instantiate: () => value as MeasureFunction, locate: () => place };
  if (textOf(node) === undefined)
    return problems.error('invalid-value', node, `${show(toData(node))} is not a module: name its file`);
  if (!files.open(node, 'module')) return undefined;
  const [file, linker] = [pathOf(node), new Linker(files.all, library)];
  const faults = checkModule(node, linker, files);
  for (const { message, ...at } of faults) problems.error(FAILED, { place: at }, message);
  const module: MeasureModule = files.sandbox?.measure(linker, file) ?? {
    instantiate: (log, random) => toMeasure(linker.run(file, log, random)),
    locate: (error) => ({ file, ...linker.locate(error) }),
  };
  let draws = 0;
  try {
    if (faults.length === 0)
      module.instantiate(
        () => {},
        () => (++draws * 0.6180339887498949) % 1,
      );
  } catch (error) {
    problems.error(FAILED, { place: module.locate(error) }, clipped(messageOf(error)));
  }
  return module;
}

function readMeasure(node: Node, files: SceneFiles, problems: Problems): MeasureSpec | undefined {
  if (textOf(node) !== undefined) {
    return problems.error(
      'invalid-value',
      node,
      `does not say which value of it to take: write { "final": ${show(node.value)} }, or min, max or mean`,
    );
  }
  const fields = check(measureSchema, node, problems);
  const when = get(node, 'when');
  const condition = when && readCondition(when, problems);
  const form = fields && formOf(node, FORMS, problems);
  if (!fields || !form) return undefined;
  const [type, value] = form;
  const { rate, take } = fields;
  if (type === 'when') return condition && { type, condition, rate };
  if (type !== 'module') return { type: 'signal', take: type, signal: value, across: fields.across, rate };
  const module = readModule(value, files, problems);
  const params = toData(get(node, 'params') ?? toTree({}, {}), Object.freeze) as Record<string, unknown>;
  return module && { type, module, take, params, rate };
}

function readGoal(node: Node, files: SceneFiles, problems: Problems): GoalSpec | undefined {
  const isSound = check(goalSchema, node, problems) !== undefined;
  const given = get(node, 'measure');
  const measure = given?.entries ? readMeasure(given, files, problems) : given;
  const limits = isSound && readLimits(node, problems);
  return limits && measure ? { measure, limits } : undefined;
}

function readUntil(node: Node, measures: Grading['measures'], problems: Problems): Grading['until'] {
  const name = textOf(node);
  if (name === undefined) return readCondition(node, problems);
  const timed = [...measures].flatMap(([key, { type }]) => (type === 'when' ? [key] : []));
  if (timed.includes(name)) return name;
  const cure = suggest(name, timed, 'give a condition, such as { "signal": "x", "min": "1 m" }');
  return problems.error('invalid-value', node, `${show(name)} is not a measure with a "when": ${cure}`);
}

/** Reads `measures`, `goals` and `until`. Their signals are looked up once the world exists. */
export function readGrading(root: Node, files: SceneFiles, problems: Problems): Grading {
  const readAll = <Spec>(key: string, read: (...given: Parameters<typeof readGoal>) => Spec | undefined) => {
    const specs = new Map<string, Spec>();
    for (const [name, node] of entriesOf(get(root, key))) {
      check(field.id(), keyAsValue(name, node), problems);
      const spec = read(node, files, problems);
      if (spec) specs.set(name, spec);
    }
    return specs;
  };
  const measures = readAll('measures', readMeasure);
  const until = get(root, 'until');
  // A measure that has been reported already is not also said to be missing.
  const isBroken = until && get(get(root, 'measures'), `${until.value}`) && !measures.has(`${until.value}`);
  const nodes = [get(root, 'measures'), get(root, 'goals'), until];
  return {
    measures,
    goals: readAll('goals', readGoal),
    until: until && !isBroken ? readUntil(until, measures, problems) : undefined,
    text: JSON.stringify(nodes.map((node) => node && toData(node))),
  };
}
