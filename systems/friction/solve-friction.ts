import { Assembly, Stale } from '../../components/assembly.ts';
import { NONE } from '../../components/component.ts';
import { Contact } from '../../components/contact.ts';
import { clearMeasures, measureRobot } from '../accounting/measure-motion.ts';
import { inBlocks } from '../blocks.ts';
import { recordBranches } from '../circuit/branch-record.ts';
import { backOffLimits } from '../circuit/bridge-modes.ts';
import { linearise } from '../circuit/linearise.ts';
import { freezeLimits, reviewModes, settleCircuit, stopActiveBranches } from '../circuit/modes.ts';
import { readCircuit } from '../circuit/readout.ts';
import { type IslandLists, Islands } from '../collision/islands.ts';
import { type Stores, storesOf } from '../stores.ts';
import type { System } from '../system.ts';
import { solveAxle } from './axle.ts';
import { chassis } from './chassis.ts';
import { warmStartContact } from './contacts.ts';
import { startShafts } from './shafts.ts';
import { warmStartRobot } from './sweep-robot.ts';
import { settleIsland, settleRobot } from './sweeps.ts';

/** How often a robot is solved again because its circuit changed mode. A typical step needs none. */
const MAX_MODE_PASSES = 6;
/** Each attempt to bring a frozen duty under its limit is twice as bold as the last, up to this. */
const MAX_BACK_OFF_GAIN = 128;

/**
 * Finds the step's final velocities. Tyres, shaft friction, end stops and contacts are all impulses with bounds,
 * solved in turn until they agree. Robots that touch are solved together.
 */
export const solveFriction: System = {
  name: 'solveFriction',
  phase: 'friction',
  run(world) {
    const stores = storesOf(world);
    const islands = world.get(Islands);
    clearMeasures(world);
    chassis.isReversed = world.step % 2 === 1;
    inBlocks(0, world.table(Contact).count, (from, to) => warmStartContacts(stores, from, to));
    inBlocks(0, world.table(Assembly).count, (from, to) => solveAlone(stores, islands, from, to));
    inBlocks(0, islands.touchingCount, (from, to) => solveIslands(stores, islands, from, to));
  },
};

function warmStartContacts(stores: Stores, from: number, to: number): void {
  const { impulse0, impulse1 } = stores.contact;
  for (let row = from; row < to; row++) if (impulse0[row] + impulse1[row] > 0) warmStartContact(stores, row);
}

/** Most contacts are only near misses, so every robot is first solved with no more than they gave it in the last step. */
function solveAlone(stores: Stores, islands: IslandLists, from: number, to: number): void {
  const { isSwept, ownContact } = islands;
  for (let robot = from; robot < to; robot++) {
    if (solveAxle(stores, robot)) continue;
    if (ownContact[robot] !== NONE) {
      isSwept[robot] = 1;
      continue;
    }
    warmStartRobot(stores, robot);
    settleRobot(stores, islands, robot);
    // Now, while its rows are in the processor's cache.
    measureRobot(stores, robot);
  }
}

function solveIslands(stores: Stores, islands: IslandLists, from: number, to: number): void {
  const { root, nextMember, touching } = islands;
  for (let index = from; index < to; index++) {
    const first = touching[index];
    if (root[first] !== first) continue;
    settleIsland(stores, islands, first);
    for (let member = first; member !== NONE; member = nextMember[member]) measureRobot(stores, member);
  }
}

/** Finds the currents at the final speeds, and solves again any robot whose circuit was in the wrong mode for them. */
export const confirmModes: System = {
  name: 'confirmModes',
  phase: 'friction',
  run(world) {
    const stores = storesOf(world);
    const islands = world.get(Islands);
    inBlocks(0, world.table(Assembly).count, (from, to) => {
      for (let robot = from; robot < to; robot++) {
        if (!readCircuit(stores, robot) && reviewModes(stores, robot, 0)) changeModes(stores, islands, robot);
      }
    });
  },
};

/** The circuit's modes were wrong at the final speeds, or a limit acts. The robot is solved again until they hold. */
function changeModes(stores: Stores, islands: IslandLists, robot: number): void {
  solveAgain(stores, islands, robot);
  let pass = 1;
  for (; pass < MAX_MODE_PASSES && reviewModes(stores, robot, pass); pass++) {
    // Settling at these speeds finds the duties of limited channels without any more mechanics.
    settleCircuit(stores, robot);
    solveAgain(stores, islands, robot);
  }
  const wasLimited = freezeLimits(stores, robot);
  if (!wasLimited && pass < MAX_MODE_PASSES) return;
  stores.assembly.stale[robot] |= Stale.circuit;
  if (wasLimited) solveAgain(stores, islands, robot);
  for (let gain = 1; gain <= MAX_BACK_OFF_GAIN && backOffLimits(stores, robot, gain); gain *= 2) {
    solveAgain(stores, islands, robot);
  }
  while (stopActiveBranches(stores, robot)) solveAgain(stores, islands, robot);
}

function solveAgain(stores: Stores, islands: IslandLists, robot: number): void {
  linearise(stores, robot);
  recordBranches(stores, robot);
  stores.assembly.stale[robot] |= Stale.compliance | Stale.axle;
  startShafts(stores, robot);
  settleRobot(stores, islands, robot);
  readCircuit(stores, robot);
}
