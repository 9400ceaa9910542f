import { Assembly, Stale } from '../../components/assembly.ts';
import { recordDiagnostic } from '../diagnostics.ts';
import { Roster } from '../plan/roster.ts';
import { staleAnywhere } from '../staleness.ts';
import type { System } from '../system.ts';

/** Reports the faults that a change of wiring has brought. The robot runs on, and acts them out. */
export const validateWiring: System = {
  name: 'validateWiring',
  phase: 'wiring',
  run(world) {
    if (!(staleAnywhere(world) & Stale.wiring)) return;
    const { columns, count } = world.table(Assembly);
    const { stale } = columns;
    for (let robot = 0; robot < count; robot++) {
      if (!(stale[robot] & Stale.wiring)) continue;
      stale[robot] &= ~Stale.wiring;
      const member = world.get(Roster).members[robot];
      for (const found of member.plan.diagnostics) {
        const isKnown = member.reported.some(({ code, component, pins }) => {
          return code === found.code && component === found.component && pins?.[0] === found.pins?.[0];
        });
        if (!isKnown) recordDiagnostic(world, { ...found, robot: member.id, time: world.time });
      }
      member.reported = member.plan.diagnostics;
    }
  },
};
