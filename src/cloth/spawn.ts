import { Body, Geometry } from '../../components/body.ts';
import { Cloth, ClothIds, DRIVEN, PINNED, PinMotion, Spring, SpringMass, Tether } from '../../components/cloth.ts';
import type { Columns, Component } from '../../components/component.ts';
import type { Diagnostic } from '../../components/events.ts';
import type { World } from '../../components/world.ts';
import { startStandIn } from '../../systems/cloth/stand-ins.ts';
import { InputError } from '../scene/problem.ts';
import { appearanceOf, ClothAppearances } from './appearance.ts';
import type { ClothSpec } from './fields.ts';
import { distance, type Network, networkOf, type SpringList, select } from './network.ts';
import { planSubsteps } from './plan-substeps.ts';
import { writeSettings, writeSpringFigures } from './settings.ts';

/** Adds a scene's cloths to a world that has its robots already. If any is refused, none is added. */
export function spawnCloths(world: World, specs: readonly ClothSpec[]): void {
  const problems: Diagnostic[] = [];
  const plans = specs.map((spec, index) => {
    const network = networkOf(spec);
    return { spec, network, substeps: planSubsteps(spec, network, world.dt, `cloths.${index}`, problems) };
  });
  if (problems.length > 0) throw new InputError(problems);

  for (const { spec, network, substeps } of plans) {
    const bodies = tetheredBodies(world, spec);
    const firstMass = addMasses(world, spec, network);
    const cloth = world.add(world.createEntity(), Cloth, {
      firstMass,
      massCount: network.mass.length,
      firstSpring: addSprings(world, network.springs),
      springCount: network.springs.from.length,
      firstTether: addTethers(world, spec, network, bodies, firstMass),
      tetherCount: bodies.length,
      rows: spec.rows,
      cols: spec.cols,
    });
    world.get(ClothIds)[cloth] = spec.id;
    world.get(ClothAppearances)[cloth] = appearanceOf(spec, network.springs.from.length);
    const tiedBy = new Map<number, number>();
    for (const [i, body] of bodies.entries()) tiedBy.set(body, (tiedBy.get(body) ?? 0) + network.tethers.stiffness[i]);
    for (const [body, stiffness] of tiedBy) startStandIn(world, cloth, body, stiffness);
    writeSettings(world, cloth, spec);
    writeSpringFigures(world, cloth, network, substeps);
  }
}

/** The Body row of each spring that ends on a robot or an object. The scene's reader has checked their ids. */
function tetheredBodies(world: World, spec: ClothSpec): number[] {
  if (spec.springs.every(({ robot }) => robot === undefined)) return [];
  const { names, sceneryCount } = world.get(Geometry);
  const { entity, count } = world.table(Body);
  const rows = new Map<string | undefined, number>();
  for (let row = sceneryCount; row < count; row++) rows.set(names.get(entity[row]), row);
  return spec.springs.flatMap(({ robot }) => (robot === undefined ? [] : (rows.get(robot) as number)));
}

/** Returns the first of their rows. */
function addEntities<C extends Columns>(world: World, component: Component<C>, count: number): number {
  const table = world.table(component);
  const first = table.append(count);
  for (let row = first; row < first + count; row++) world.claim(world.createEntity(), table, row);
  return first;
}

function addMasses(world: World, spec: ClothSpec, network: Network): number {
  const count = network.mass.length;
  const first = addEntities(world, SpringMass, count);
  const { x, y, vx, vy, mass, hold, targetX, targetY } = world.table(SpringMass).columns;
  x.set(network.x, first);
  y.set(network.y, first);
  mass.set(network.mass, first);
  for (const offset of spec.displace) {
    x[first + offset.index] += offset.x;
    y[first + offset.index] += offset.y;
    vx[first + offset.index] += offset.vx;
    vy[first + offset.index] += offset.vy;
  }
  targetX.set(x.subarray(first, first + count), first);
  targetY.set(y.subarray(first, first + count), first);
  for (const index of select(spec.pinned, spec)) hold[first + index] = PINNED;
  for (const { masses, velocity, amplitude, frequency, until = Number.POSITIVE_INFINITY } of spec.motions) {
    for (const row of select(masses, spec).map((index) => first + index)) {
      hold[row] = PINNED | DRIVEN;
      const path = { originX: x[row], originY: y[row], vx: velocity[0], vy: velocity[1], frequency, until };
      const swing = { amplitudeX: amplitude[0], amplitudeY: amplitude[1] };
      world.add(world.createEntity(), PinMotion, { mass: row, ...path, ...swing });
    }
  }
  return first;
}

function addSprings(world: World, springs: SpringList): number {
  const first = addEntities(world, Spring, springs.from.length);
  const { from, to, restLength, intact } = world.table(Spring).columns;
  from.set(springs.from, first);
  to.set(springs.to, first);
  restLength.set(springs.restLength, first);
  intact.fill(1, first, first + springs.from.length);
  return first;
}

function addTethers(world: World, spec: ClothSpec, network: Network, bodies: number[], firstMass: number): number {
  const first = world.table(Tether).count;
  const { x, y, cos, sin } = world.table(Body).columns;
  const masses = world.table(SpringMass).columns;
  const tethers = spec.springs.filter(({ robot }) => robot !== undefined);
  tethers.forEach(({ from, at: [atX, atY] = [0, 0], length }, i) => {
    const body = bodies[i];
    const endX = x[body] + cos[body] * atX - sin[body] * atY;
    const endY = y[body] + sin[body] * atX + cos[body] * atY;
    world.add(world.createEntity(), Tether, {
      from,
      body,
      atX,
      atY,
      restLength: length ?? distance(endX - network.x[from], endY - network.y[from]),
      length: distance(endX - masses.x[firstMass + from], endY - masses.y[firstMass + from]),
      intact: 1,
    });
  });
  return first;
}
