import * as z from 'zod';
import { idSchema } from '../../scene/schema.ts';
import { Fields } from '../ui/fields/fields.tsx';

const naming = z.object({ id: idSchema });

/** A part's id. If `onChange` rejects, the field keeps what was typed and shows the reason. */
export function IdField({ id, onChange }: { id: string; onChange(to: string): unknown }) {
  return <Fields name={`Name of ${id}`} schema={naming} written={{ id }} onChange={(_, to) => onChange(String(to))} />;
}
