import { useMemo, useRef } from 'preact/hooks';
import type { Wire } from '../../../../systems/design.ts';
import type { CommandInput, PartInput } from '../../../scene/input.ts';
import { isSame } from '../../project/data.ts';
import type { OutlinedDesign } from '../../project/outline.ts';
import type { Session } from '../../run/session.ts';
import { keyOf } from './items.ts';

const lacking = (wires: readonly Wire[], others: readonly Wire[]) =>
  wires.filter((wire) => !others.some((other) => keyOf(other) === keyOf(wire) && other.resistance === wire.resistance));

/**
 * What to do to a running robot, which has the parts `fitted`, so that it becomes `after`. A removed part stays on
 * it, unplugged. There is no way to rename a part, to change its model or to change the ground.
 */
export function commandsBetween(before: OutlinedDesign, after: OutlinedDesign, fitted: readonly string[]) {
  const [was, is] = [before.written.parts, after.written.parts];
  const added = after.parts.map(({ id }) => id).filter((id) => !was.has(id));
  const isRenamed = added.length > 0 && [...was.keys()].some((id) => !is.has(id));
  const changed = [...is].flatMap(([id, part]) => {
    const old = was.get(id) ?? part;
    const names = Object.keys({ ...old, ...part }).filter((name) => !isSame(old[name], part[name]));
    return names.map((name) => [`${id}.${name}`, part[name] ?? null] as const);
  });
  if (isRenamed || before.ground !== after.ground || changed.some(([path]) => /\.(type|model)$/.test(path))) return;
  const fresh = added.filter((id) => !fitted.includes(id)).map((id) => [id, is.get(id) as PartInput]);
  const commands: CommandInput[] = lacking(before.wires, after.wires).map(({ from, to }) => ({ cut: [from, to] }));
  if (fresh.length > 0) commands.push({ add: Object.fromEntries(fresh) });
  if (changed.length > 0) commands.push({ set: Object.fromEntries(changed) });
  return [...commands, ...lacking(after.wires, before.wires).map((wire) => ({ connect: wire }))];
}

const isUnderWay = ({ run, over }: Session) => run.status.steps > 0 && !over;

/**
 * Does each change of the design, and so each undo too, to the robot that is running. It gives the wires that have
 * been cut in this run.
 */
export function useLiveEdits(session: Session, design: OutlinedDesign, robot: string | undefined): readonly Wire[] {
  const { run } = session;
  const last = useRef({ design, run, gone: [] as readonly Wire[] });
  return useMemo(() => {
    const before = last.current;
    let gone = before.run === run ? before.gone : [];
    if (before.design !== design && robot !== undefined && isUnderWay(session)) {
      const commands = commandsBetween(before.design, design, run.inspected?.parts.map(({ id }) => id) ?? []);
      for (const command of commands ?? []) session.operate({ robot, ...command });
      // The run no longer follows from any files, even those that Undo brings back in another mode.
      if (commands?.length) session.running = undefined;
      if (!commands) queueMicrotask(() => session.rerun({ paused: !session.playing }));
      gone = [
        ...new Map(
          [...gone, ...lacking(before.design.wires, design.wires)].map((wire) => [keyOf(wire), wire]),
        ).values(),
      ];
    }
    last.current = { design, run, gone: gone.length === 0 && before.gone.length === 0 ? before.gone : gone };
    return last.current.gone;
  }, [design, run]);
}
