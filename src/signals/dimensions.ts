import { Roster } from '../../systems/plan/roster.ts';
import type { Dimension } from '../scene/units.ts';
import type { Path, SignalSource } from './source.ts';

/** By how a name ends, so that `lowestVoltage` and a plugin's `coilCurrent` are known too. Counts are ratios. */
const BY_NAME: readonly (readonly [RegExp, Dimension])[] = [
  [/^(x|y|nearest|m(in|ax)[XY])$|(distance|position|length|width|height)$/i, 'length'],
  [/(yaw|heading|angle)$/i, 'angle'],
  [/yawRate$/i, 'angularSpeed'],
  [/^(vx|vy|slip|exitSpeed)$/, 'speed'],
  [/time$/i, 'time'],
  [/voltage$/i, 'voltage'],
  [/current$/i, 'current'],
  [/torque$/i, 'torque'],
  [/power$/i, 'power'],
  [/^(soc|duty|steps|collisions|brownouts|finished|torn|substeps)$/, 'ratio'],
];

/** In a challenge's `result`. Elsewhere such names may mean anything, and `position` is a length. */
const RESULTS: readonly (readonly [RegExp, Dimension])[] = [
  [/^(total|bestLap|penalty|(lap|sector)Times\..+|(best|runs\.\d+)\.(start|end|score))$/, 'time'],
  [/^progress$/, 'length'],
  [/^(position|laps|wallContacts|contacts|excursions|.+\.touches)$/, 'ratio'],
];

/** A part's `speed` is that of a shaft for some types, and along a line for others. */
const SPEEDS: ReadonlyMap<string, Dimension> = new Map([
  ...['motor', 'wheel', 'flywheel', 'shooter', 'arm', 'servo', 'encoder'].map(
    (type) => [type, 'angularSpeed'] as const,
  ),
  ['elevator', 'speed'],
]);

/** What a signal measures, where that is known. */
export function dimensionOf({ world, gauges }: SignalSource, path: Path): Dimension | undefined {
  const [group, id, branch, part] = path;
  const name = path[path.length - 1];
  if (group === 'measures') return gauges.get(id)?.dimension;
  if (branch === 'memory' || branch === 'momentum') return undefined;
  if (branch === 'power' || branch === 'energy') return branch;
  const type = world.get(Roster).byId.get(id)?.plan.parts.get(part)?.part.kind.type ?? '';
  const ofResult = branch === 'result' && RESULTS.find(([pattern]) => pattern.test(path.slice(3).join('.')));
  if (ofResult) return ofResult[1];
  // The share of its travel at which a wiper stands.
  if (name === 'position' && type === 'potentiometer') return 'ratio';
  if (name !== 'speed') return BY_NAME.find(([ending]) => ending.test(name))?.[1];
  return branch === 'parts' ? SPEEDS.get(type) : 'speed';
}
