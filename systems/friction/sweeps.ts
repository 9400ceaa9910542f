import { NONE } from '../../components/component.ts';
import type { IslandLists } from '../collision/islands.ts';
import type { Stores } from '../stores.ts';
import { tameBounces } from './bounces.ts';
import { chassis } from './chassis.ts';
import { solveContact } from './contacts.ts';
import { solveAxleAgain, sweepRobot, warmStartRobot } from './sweep-robot.ts';

/** A robot in steady motion takes one sweep, and one that has just changed its duty three or four. */
const MAX_SWEEPS = 16;
/** A crowd never quite settles. What is left over is made up in the next step, which starts from these impulses. */
const MAX_ISLAND_SWEEPS = 5;
/** How often an island's bounces are lowered in one step. */
const MAX_BOUNCE_PASSES = 8;
/** m/s². Sweeps stop when the last one changed no speed by more than this times the step. */
const SETTLED_ACCELERATION = 1e-2;

/** Solves one robot with its own contacts. Its neighbours' shafts are left alone, so their circuits stay solved. */
export function settleRobot(stores: Stores, islands: IslandLists, robot: number): void {
  const { assembly, contact } = stores;
  for (let sweep = 0; sweep < MAX_SWEEPS; sweep++) {
    sweepRobot(stores, robot);
    for (let row = islands.ownContact[robot]; row !== NONE; ) {
      chassis.change = Math.max(chassis.change, solveContact(stores, row));
      row = contact.a[row] === assembly.body[robot] ? islands.nextOfA[row] : islands.nextOfB[row];
    }
    if (chassis.change < SETTLED_ACCELERATION * stores.dt) return;
  }
}

/** Solves robots that touch, or may. `solveAxle` has had each, and those that it could not take are marked `isSwept`. */
export function settleIsland(stores: Stores, islands: IslandLists, root: number): void {
  const { assembly, contact } = stores;
  for (let robot = root; robot !== NONE; robot = islands.nextMember[robot]) {
    if (!islands.isSwept[robot]) continue;
    warmStartRobot(stores, robot);
    islands.dueUntil[robot] = 0;
  }
  for (let row = islands.firstContact[root]; row !== NONE; row = islands.nextContact[row]) {
    if (contact.impulse0[row] + contact.impulse1[row] === 0) continue;
    assembly.isMeasured[contact.a[row] - islands.sceneryCount] = 0;
    if (contact.b[row] >= islands.sceneryCount) assembly.isMeasured[contact.b[row] - islands.sceneryCount] = 0;
  }
  sweepIsland(stores, islands, root);
  for (let pass = 0; pass < MAX_BOUNCE_PASSES && tameBounces(stores, islands, root); pass++) {
    sweepIsland(stores, islands, root);
  }
}

/** Each sweep visits only the robots that the last one disturbed, and their contacts. */
function sweepIsland(stores: Stores, islands: IslandLists, root: number): void {
  const { contact } = stores;
  const { nextMember, nextContact, dueUntil, isSwept, sceneryCount } = islands;
  const firstContact = islands.firstContact[root];
  const tolerance = SETTLED_ACCELERATION * stores.dt;
  for (let sweep = 0, isSettled = false; sweep < MAX_ISLAND_SWEEPS && !isSettled; sweep++) {
    isSettled = true;
    for (let robot = root; robot !== NONE; robot = nextMember[robot]) {
      if (dueUntil[robot] < sweep) continue;
      if (!isSwept[robot] && !solveAxleAgain(stores, robot)) isSwept[robot] = 1;
      if (isSwept[robot]) sweepRobot(stores, robot);
      if (chassis.change < tolerance) continue;
      dueUntil[robot] = sweep + 1;
      isSettled = false;
    }
    // Contacts have the last word, so that what is left unsolved is a little slip and not an overlap.
    for (let row = firstContact; row !== NONE; row = nextContact[row]) {
      const a = contact.a[row] - sceneryCount;
      // Scenery is never disturbed, so a stands in for it.
      const b = contact.b[row] < sceneryCount ? a : contact.b[row] - sceneryCount;
      const isDue = sweep === 0 || dueUntil[a] >= sweep || dueUntil[b] >= sweep;
      if (!isDue || solveContact(stores, row) < tolerance) continue;
      dueUntil[a] = sweep + 1;
      dueUntil[b] = sweep + 1;
      isSettled = false;
    }
  }
}
