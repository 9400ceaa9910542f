import type { Diagnostic } from '../../components/events.ts';
import type { World } from '../../components/world.ts';
import { figure } from '../../systems/diagnostics.ts';
import { Roster } from '../../systems/plan/roster.ts';
import { storesOf } from '../../systems/stores.ts';
import { LIMITS } from '../scene/limits.ts';

/** Of the energy supplied. */
const LARGEST_SHARE = 0.02;

/** Warns, of the worst robot only, if the step's own damping has taken enough energy to distort its run. */
export function integrationWarning(world: World): Diagnostic[] {
  const { supplied, integration } = storesOf(world).energy;
  let [robot, worst] = ['', LARGEST_SHARE];
  for (const { id, row } of world.get(Roster).members) {
    if (supplied[row] > 0 && integration[row] / supplied[row] > worst)
      [robot, worst] = [id, integration[row] / supplied[row]];
  }
  if (robot === '') return [];
  // Where the step resolves the motion, the loss falls in proportion to it. This aims at half the largest share.
  const rate = world.rate * Math.ceil((2 * Math.min(worst, 1)) / LARGEST_SHARE);
  const message = `the time step's own damping took ${figure(100 * worst)}% of the energy supplied: raise "rate" from ${world.rate} to ${Math.min(rate, LIMITS.rate)} or more`;
  return [{ severity: 'warning', code: 'coarse-step', robot, message }];
}
