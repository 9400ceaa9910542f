import { Body, Geometry } from '../../components/body.ts';
import { Contact } from '../../components/contact.ts';
import { inBlocks } from '../blocks.ts';
import type { Stores } from '../stores.ts';
import type { System } from '../system.ts';
import { SKIN } from './body-grid.ts';
import { Contacts, type ContactWriter } from './contact-writer.ts';
import { type IslandLists, Islands } from './islands.ts';
import { manifold } from './manifold.ts';
import { collide } from './narrow-phase.ts';
import { KNOCK_ALLOWANCE, NearPairs, type PairList } from './near-pairs.ts';
import { gatherScenery, isClearOfScenery, SceneryGrid, type SceneryIndex } from './scenery-grid.ts';

interface Search {
  readonly pairs: PairList;
  readonly writer: ContactWriter;
  readonly islands: IslandLists;
  readonly sceneryCount: number;
}

/**
 * Finds every pair of bodies that could touch within this step, before they do. The solver then lets each pair
 * close only its gap, so nothing passes through a thin wall however fast it goes.
 */
export const findContacts: System = {
  name: 'findContacts',
  phase: 'friction',
  run(world) {
    const { sceneryCount } = world.get(Geometry);
    const bodyCount = world.table(Body).count;
    const search = {
      pairs: world.get(NearPairs),
      writer: world.get(Contacts),
      islands: world.get(Islands),
      sceneryCount,
    };
    const { pairs, writer, islands } = search;
    pairs.update(world);
    writer.begin();
    islands.separate(bodyCount - sceneryCount);
    pairBodies(search);
    if (sceneryCount > 0) pairWithScenery(search, world.get(SceneryGrid), bodyCount);
    islands.link(writer.stores, world.table(Contact).count, sceneryCount);
    rememberVelocities(writer.stores, sceneryCount, bodyCount);
  },
};

function rememberVelocities({ body }: Stores, first: number, end: number): void {
  body.startVx.set(body.vx.subarray(first, end), first);
  body.startVy.set(body.vy.subarray(first, end), first);
  body.startYawRate.set(body.yawRate.subarray(first, end), first);
}

function pairBodies(search: Search): void {
  inBlocks(0, search.pairs.closeCount, (from, to) => pairBlock(search, from, to));
}

/** Keeps the compiler from dropping the reads. */
const sink = new Float64Array(1);

function pairBlock(search: Search, from: number, to: number): void {
  const { close } = search.pairs;
  const { body } = search.writer.stores;
  // These bodies lie all over their table. Asked for together, their rows come from memory together.
  for (let index = 2 * from; index < 2 * to; index++) {
    const row = close[index];
    sink[0] = body.cos[row] + body.sin[row] + body.yawRate[row] + body.radius[row] + body.shape[row];
  }
  for (let pair = from; pair < to; pair++) pairUp(search, close[2 * pair], close[2 * pair + 1]);
}

function pairUp({ pairs, writer, islands, sceneryCount }: Search, a: number, b: number): void {
  const { stores } = writer;
  const { body, dt, rate } = stores;
  const travelA = pairs.reach[a] - body.radius[a] - SKIN;
  const travelB = pairs.reach[b] - body.radius[b] - SKIN;
  const swing = Math.abs(body.yawRate[a]) * body.radius[a] + Math.abs(body.yawRate[b]) * body.radius[b];
  // Their travels are summed, not subtracted, as either one may be stopped short by a third body.
  manifold.margin = travelA + travelB + swing * dt + SKIN;
  if (!collide(stores, a, b)) return;
  writer.add(a, b);
  const restitution = Math.max(body.restitution[a], body.restitution[b]);
  islands.join(a - sceneryCount, b - sceneryCount, (1 + restitution) * Math.max(travelA, travelB) * rate + swing);
}

function pairWithScenery(search: Search, scenery: SceneryIndex, end: number): void {
  const { pairs, islands, sceneryCount, writer } = search;
  if (islands.fastest * writer.stores.dt < KNOCK_ALLOWANCE) {
    for (let index = 0; index < pairs.nearSceneryCount; index++) meetScenery(search, scenery, pairs.nearScenery[index]);
  } else {
    for (let row = sceneryCount; row < end; row++) meetScenery(search, scenery, row);
  }
}

function meetScenery({ pairs, writer, islands, sceneryCount }: Search, scenery: SceneryIndex, row: number): void {
  const { body, dt } = writer.stores;
  if (pairs.reach[row] === 0) return;
  // A body at rest beside a wall may be knocked into it within the step, by anything in its island.
  const reach = pairs.reach[row] + islands.topSpeed[islands.rootOf(row - sceneryCount)] * dt;
  if (isClearOfScenery(scenery, body.x[row], body.y[row], reach)) return;
  const count = gatherScenery(scenery, body.x[row], body.y[row], reach);
  for (let index = 0; index < count; index++) {
    manifold.margin = reach + body.radius[row] * (Math.abs(body.yawRate[row]) * dt - 1);
    if (collide(writer.stores, row, scenery.found[index])) writer.add(row, scenery.found[index]);
  }
}
