import { Roster } from '../../systems/plan/roster.ts';
import { updateCloths } from '../cloth/index.ts';
import { Pilots } from '../control/run-controllers.ts';
import { memberIds } from '../scene/ids.ts';
import type { ResolvedCommand, ResolvedScene } from '../scene/resolved.ts';
import { fingerprintOfFixed, fingerprintOfPart } from './fingerprint.ts';
import type { Run } from './run.ts';
import type { Stage } from './stage.ts';

function hasSameCode({ code }: ResolvedScene, other: ResolvedScene): boolean {
  return code.length === other.code.length && code.every((module, index) => module === other.code[index]);
}

/**
 * Brings a run in line with a scene that differs in parts' fields, `params`, `seconds` or a cloth's forces and
 * material. Returns false, and changes nothing, if the difference needs a fresh start.
 */
export function applyLive(run: Run, next: Stage): boolean {
  const { world } = run;
  const before = run.stage.scene;
  const isLive = hasSameCode(before, next.scene) && fingerprintOfFixed(before) === fingerprintOfFixed(next.scene);
  if (!isLive || !updateCloths(world, before.cloths, next.scene.cloths)) return false;
  run.stage = next;
  run.checkTime();
  const commands: ResolvedCommand[] = [];
  next.scene.robots.forEach((group, index) => {
    const changed = group.design.parts.filter(
      (part, at) => fingerprintOfPart(part) !== fingerprintOfPart(before.robots[index].design.parts[at]),
    );
    const params = next.paramsOf(group);
    for (const id of memberIds(group)) {
      const member = world.get(Roster).byId.get(id);
      const pilot = member && world.get(Pilots).of.get(member);
      if (pilot) pilot.params = params;
      for (const part of changed) if (member?.plan.parts.has(part.id)) commands.push({ robot: id, type: 'put', part });
    }
  });
  if (commands.length > 0) run.edit(commands);
  return true;
}
