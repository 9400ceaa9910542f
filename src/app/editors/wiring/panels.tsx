import { Cable, Scissors, Trash2, X } from 'lucide-preact';
import * as z from 'zod';
import type { Wire } from '../../../../systems/design.ts';
import { quantity } from '../../../scene/field.ts';
import type { OutlinedDesign } from '../../project/outline.ts';
import { Button } from '../../ui/button.tsx';
import { Fields } from '../../ui/fields/fields.tsx';
import { PartFields } from '../../ui/fields/part-fields.tsx';
import type { WireReading } from '../../worker/inspection.ts';
import { IdField } from '../id-field.tsx';
import { mergedChange, type Sources } from '../sources.ts';
import type { Actions } from './actions.ts';
import type { Diagram, DrawnWire } from './diagram.ts';
import type { Hand } from './hand.ts';
import { keyOf } from './items.ts';
import { rowsOf } from './readings.ts';

const wireFields = z.object({
  from: z.string(),
  to: z.string(),
  resistance: quantity('resistance', { min: 0 }).default(0).describe('0 is an ideal wire.'),
});

function Heading({ title, hand }: { title: string; hand: Hand }) {
  return (
    <div class="heading">
      <h2>{title}</h2>
      <Button icon={X} label="Close" onPress={() => hand.select(undefined)} />
    </div>
  );
}

interface PartProps {
  id: string;
  sources: Sources;
  design: OutlinedDesign;
  hand: Hand;
  actions: Actions;
}

export function PartPanel({ id, sources, design, hand, actions }: PartProps) {
  const part = design.parts.find((one) => one.id === id);
  const rename = async (to: string) => (await actions.rename(id, to)) && hand.select({ kind: 'part', id: to });
  return (
    <>
      <Heading title={part?.kind.type ?? 'part'} hand={hand} />
      <div class="scroll">
        <IdField id={id} onChange={rename} />
        {part ? (
          <PartFields
            id={id}
            kind={part.kind}
            parts={design.parts}
            {...sources}
            onChange={(field, value) => actions.set(id, mergedChange(sources, field, value))}
          />
        ) : (
          <p class="fields-note">This part is a plugin’s, or has a mistake in it. Change its fields under Code.</p>
        )}
      </div>
      <Button icon={Trash2} label="Remove part" kind="labelled" onPress={() => actions.remove(id)} />
    </>
  );
}

interface WireProps {
  wire: DrawnWire;
  diagram: Diagram;
  reading?: WireReading;
  /** Given for a wire that is cut. */
  onMend?(): void;
  hand: Hand;
  actions: Actions;
}

export function WirePanel({ wire, diagram, reading, onMend, hand, actions }: WireProps) {
  const { from, to, resistance } = wire;
  const pins = diagram.parts.flatMap(({ item }) => Object.keys(item.pins).map((pin) => `${item.id}.${pin}`));
  async function change(field: string, value: unknown) {
    const changed: Wire | undefined = wireFields.safeParse({ from, to, resistance, [field]: value }).data;
    if (changed && (await actions.changeWire(wire, changed))) hand.select({ kind: 'wire', id: keyOf(changed) });
  }
  return (
    <>
      <Heading title={onMend ? 'cut wire' : 'wire'} hand={hand} />
      <div class="scroll">
        <dl>
          {(reading && !onMend ? rowsOf(reading, wire, diagram) : []).map(([name, figure, note]) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd>
                <b data-testid={`wire-${name.toLowerCase()}`}>{figure}</b> <small>{note}</small>
              </dd>
            </div>
          ))}
        </dl>
        <Fields
          name={`Wire from ${from} to ${to}`}
          schema={wireFields}
          written={{ from, to, resistance: resistance || undefined }}
          choices={{ from: pins, to: pins }}
          onChange={change}
        />
      </div>
      {onMend ? (
        <Button icon={Cable} label="Mend wire" kind="labelled" onPress={onMend} />
      ) : (
        <Button icon={Scissors} label="Cut wire" kind="labelled" onPress={() => actions.cut(wire)} />
      )}
    </>
  );
}
