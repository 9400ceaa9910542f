import type { World } from '../../components/world.ts';
import { createRandom } from '../../systems/math/index.ts';
import { describeValue } from '../control/controller-error.ts';
import { InputError } from '../scene/problem.ts';
import { messageOf, type Problems } from '../scene/problems.ts';
import { clipped } from '../scene/wording.ts';
import type { Gauge, SignalSource } from '../signals/source.ts';
import { conditionOf, select } from './conditions.ts';
import type { Across, MeasureSpec, OverTime } from './spec.ts';
import { newTally, Tallies } from './tallies.ts';
import { type MeasureFunction, viewer } from './view.ts';

/** Hz. A module may look at a whole swarm, so unlike the other measures it is not asked in every step. */
const MODULE_RATE = 10;

export interface Measure extends Gauge {
  /** Steps from one sample to the next. */
  readonly period: number;
  /** Absent if there is nothing to keep. */
  sample?(): void;
}

/** One number for many. A missing one is left out, or with `needsAll` makes the outcome missing too. */
export function reduce(values: Float64Array, across: Across, needsAll: boolean): number {
  let count = 0;
  let total = across === 'min' ? Infinity : across === 'max' ? -Infinity : 0;
  for (const value of values) {
    if (Number.isNaN(value)) continue;
    count++;
    total = across === 'min' ? Math.min(total, value) : across === 'max' ? Math.max(total, value) : total + value;
  }
  if (count === 0 || (needsAll && count < values.length)) return Number.NaN;
  return across === 'mean' ? total / count : total;
}

function overTime(world: World, take: OverTime, read: () => number): Pick<Measure, 'sample' | 'value'> {
  const [kept, count] = [newTally(world, Number.NaN), newTally(world, 0)];
  return {
    sample() {
      const value = read();
      if (Number.isNaN(value) && take !== 'final') return;
      if (count.value++ === 0 || take === 'final') kept.value = value;
      else kept.value = take === 'mean' ? kept.value + value : Math[take](kept.value, value);
    },
    value: () => (take === 'mean' ? kept.value / count.value : kept.value),
  };
}

function moduleReader(name: string, spec: MeasureSpec & { type: 'module' }, source: SignalSource): () => number {
  const { world } = source;
  const look = viewer(source, spec.params);
  const log = (...values: unknown[]) =>
    world.emit('log', { time: world.time, robot: name, text: values.map(describeValue).join(' ') });
  let measure: MeasureFunction | undefined;
  return () => {
    try {
      measure ??= spec.module.instantiate(log, createRandom(world.seed, `measure ${name}`));
      const value: unknown = measure(look()) ?? Number.NaN;
      if (typeof value === 'number' || typeof value === 'boolean') return Number(value);
      if (value instanceof Promise) value.catch(() => undefined);
      throw new Error(`it returned ${value instanceof Promise ? 'a promise' : describeValue(value)}: return a number`);
    } catch (error) {
      const message = `the measure "${name}" failed at ${Number(world.time.toFixed(6))} s: ${clipped(messageOf(error))}`;
      throw new InputError([{ severity: 'error', code: 'measure-failed', ...spec.module.locate(error), message }]);
    }
  };
}

export function measureOf(name: string, spec: MeasureSpec, source: SignalSource, problems: Problems): Measure {
  const { world } = source;
  const period = Math.max(1, world.rate / (spec.rate ?? (spec.type === 'module' ? MODULE_RATE : world.rate)));
  if (spec.type === 'when') {
    const holds = conditionOf(spec.condition, source, problems);
    const time = newTally(world, Number.NaN);
    const sample = () => {
      if (Number.isNaN(time.value) && holds()) time.value = world.time;
    };
    return { period, dimension: 'time', sample, value: () => time.value };
  }
  if (spec.type === 'module') {
    world.get(Tallies).hasModule = true;
    const measure = { period, ...overTime(world, spec.take, moduleReader(name, spec, source)) };
    try {
      // So that a series of it starts at time 0.
      if (spec.take === 'final') measure.sample?.();
    } catch (error) {
      for (const diagnostic of (error as InputError).diagnostics) problems.add(diagnostic);
    }
    return measure;
  }
  const { take, across = take === 'final' ? 'mean' : take } = spec;
  const signals = select(source, spec.signal, problems);
  const read = () => (signals ? reduce(signals.read(), across, take === 'final') : Number.NaN);
  return {
    period,
    dimension: signals?.dimension,
    ...(take === 'final' ? { value: read } : overTime(world, take, read)),
  };
}
