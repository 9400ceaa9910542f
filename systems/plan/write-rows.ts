import { Body } from '../../components/body.ts';
import { type Column, NONE } from '../../components/component.ts';
import type { World } from '../../components/world.ts';
import { shapeIndexOf } from '../collision/shapes.ts';
import { storesOf } from '../stores.ts';
import { Draft } from './draft.ts';
import type { Plan } from './plan.ts';
import type { Member } from './roster.ts';

/** Robots whose rows fit in the processor's cache together. */
const BATCH = 128;

/** Fills the members' rows from the plan, a column at a time. */
export function writeRows(world: World, plan: Plan, members: readonly Member[]): void {
  const firsts = plan.blocks.map((_, block) => Int32Array.from(members, ({ first }) => first[block]));
  const writes = plan.drawing.drafts.flatMap((draft) => {
    const { columns, refs } = world.table(draft.component);
    return [...Object.entries(draft.initial), ...Object.entries(draft.values)].map(([name, value]): Write => {
      if (!(name in columns)) {
        const known = Object.keys(columns).join(', ');
        throw new Error(`component "${draft.component.name}" has no column "${name}": use one of ${known}`);
      }
      const isRow = value instanceof Draft && value.block !== NONE;
      const blank = refs.some((ref) => ref.name === name) ? NONE : 0;
      const constant = isRow ? value.index : typeof value === 'number' ? value : blank;
      return {
        column: columns[name],
        firsts: firsts[draft.block],
        index: draft.index,
        constant,
        base: isRow ? firsts[value.block] : undefined,
      };
    });
  });
  for (let from = 0; from < members.length; from += BATCH) {
    for (const write of writes) writeColumn(write, from, Math.min(members.length, from + BATCH));
  }
  const { chassis } = plan.design;
  if (!chassis) return;
  const shape = shapeIndexOf(world, chassis.outline);
  const { assembly } = storesOf(world);
  for (const { row } of members) world.table(Body).columns.shape[assembly.body[row]] = shape;
}

/** A value for the same row of each robot's block. For a `ref`, each robot's own `base` is added. */
interface Write {
  readonly column: Column;
  readonly firsts: Int32Array;
  readonly index: number;
  readonly constant: number;
  readonly base: Int32Array | undefined;
}

function writeColumn({ column, firsts, index, constant, base }: Write, from: number, to: number): void {
  for (let robot = from; robot < to; robot++) column[firsts[robot] + index] = base ? base[robot] + constant : constant;
}
