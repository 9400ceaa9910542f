import { chassisSchema } from '../../../scene/schema.ts';
import { kindsFor, type OutlinedDesign } from '../../project/outline.ts';
import { Fields } from '../../ui/fields/fields.tsx';
import { PartFields } from '../../ui/fields/part-fields.tsx';
import { Action, Choice, SHAPE_NAMES, SIZE_FIELDS, shapeNamed, withShape } from '../drawing/controls.tsx';
import { outlineAs, writeOutline } from '../drawing/written.ts';
import { IdField } from '../id-field.tsx';
import { mergedChange, type Sources } from '../sources.ts';
import type { Attempt, Edit } from '../use-designs.ts';
import { motorEdits, NEW_CHASSIS, twinEdits } from './edits.ts';

interface Props {
  design: OutlinedDesign;
  sources: Sources;
  edit: Edit;
  attempt: Attempt;
}

const NO_CHASSIS = 'none (a bench)';
const NEW_OUTLINE = { kind: 'box', length: 0.16, width: 0.12 } as const;
const KINDS = kindsFor(undefined);

export function ChassisPanel({ design, sources, edit, attempt }: Props) {
  const { chassis, written } = design;
  const given = (['disc', 'polygon'] as const).find((kind) => written.chassis?.[SIZE_FIELDS[kind][0]] !== undefined);
  const kind = chassis?.outline.kind ?? given ?? 'box';

  function reshape(name: string) {
    const wanted = shapeNamed(name);
    const sizes = wanted && writeOutline(outlineAs(wanted, chassis?.outline ?? NEW_OUTLINE), undefined, {}, 'mm');
    const fields = sizes && { mass: written.chassis?.mass ?? NEW_CHASSIS.mass, ...sizes };
    void edit(() => [{ type: 'chassis', fields }], { label: 'Change the chassis' });
  }
  return (
    <>
      <Choice
        label="chassis"
        names={[...Object.values(SHAPE_NAMES), NO_CHASSIS]}
        current={written.chassis ? SHAPE_NAMES[kind] : NO_CHASSIS}
        onPick={reshape}
      />
      {written.chassis && (
        <Fields
          name={`Chassis of ${design.name}`}
          schema={withShape(chassisSchema, kind)}
          written={sources.written}
          inherited={[{ from: sources.base, values: sources.inherited }]}
          vars={sources.vars}
          only={[...SIZE_FIELDS[kind], 'mass', 'inertia', 'friction', 'restitution']}
          onChange={(field, value) =>
            attempt(() => [{ type: 'chassis', fields: mergedChange(sources, field, value) }], {
              label: `Set the chassis’s ${field}`,
            })
          }
        />
      )}
    </>
  );
}

interface PartProps extends Props {
  id: string;
  mirror: boolean;
  onRenamed(id: string): void;
}

export function PartPanel({ design, sources, edit, attempt, id, mirror, onRenamed }: PartProps) {
  const written = design.written.parts.get(id) ?? {};
  const kind = KINDS.get(String(written.type));

  async function rename(to: string) {
    await attempt(() => [{ type: 'rename', id, to }], { label: `Rename ${id}` });
    onRenamed(to);
  }
  function change(field: string, value: unknown) {
    const fields = mergedChange(sources, field, value);
    return attempt(
      (now) => [{ type: 'set', id, fields }, ...(mirror ? twinEdits(now, id, field, fields[field]) : [])],
      {
        label: `Set ${id}.${field}`,
      },
    );
  }
  return (
    <>
      <IdField id={id} onChange={rename} />
      {kind ? (
        <PartFields id={id} kind={kind} parts={design.parts} {...sources} onChange={change} />
      ) : (
        <p class="fields-note">This kind of part is not the engine’s own: edit it under Code.</p>
      )}
      {kind?.type === 'wheel' && written.motor === undefined && (
        <div class="drafting-row">
          <Action
            label="Add a motor for it"
            onPress={() => edit((now) => motorEdits(now, id), { label: 'Add a motor' })}
          />
        </div>
      )}
    </>
  );
}
