import { FlipVertical2, Plus } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { palettes } from '../../../render/palette.ts';
import { freeName } from '../../project/data.ts';
import { Documents } from '../../project/documents.ts';
import { type OutlinedDesign, robotNamed } from '../../project/outline.ts';
import { Button } from '../../ui/button.tsx';
import type { EditorProps } from '../../ui/editor-pane.tsx';
import { Problems } from '../../ui/problems.tsx';
import { Blank, Unreadable } from '../blank.tsx';
import { DesignPicker } from '../design-picker.tsx';
import { Action } from '../drawing/controls.tsx';
import { useDesk } from '../drawing/use-desk.ts';
import { ToolButton, Workspace } from '../drawing/workspace.tsx';
import { sourcesOf } from '../sources.ts';
import { type Attempt, type Designs, type Edit, useDesigns } from '../use-designs.ts';
import { DesignNotes, PartDetail } from './details.tsx';
import { NEW_CHASSIS } from './edits.ts';
import { ChassisPanel, PartPanel } from './panels.tsx';
import { CHASSIS, idOf, keyOf } from './placed.ts';
import { ReportPanel } from './report-panel.tsx';
import { designSubject, SENSOR_TYPES } from './subject.ts';
import './design.css';

/** A design from above: its chassis, and where its wheels and sensors are. */
export function Editor({ session, theme }: EditorProps) {
  const { project } = session;
  const { designs, faults, refusal, editorOf } = useDesigns(project);
  // A kit that is edited changes its name, and a design that a robot takes up changes its address.
  const [chosen, choose] = useState<Partial<Pick<OutlinedDesign, 'name' | 'address'>>>({});
  if (!designs) return faults ? <Unreadable session={session} problems={faults} /> : null;
  const { bundle, outline } = designs;
  const isNamed = ({ name }: OutlinedDesign) => name === chosen.name;
  const atAddress = outline.designs.find(({ address }) => String(address) === String(chosen.address));
  const design =
    (atAddress && isNamed(atAddress) ? atAddress : outline.designs.find(isNamed)) ??
    atAddress ??
    robotNamed(outline, session.run.selected)?.design ??
    outline.designs[0];

  function create() {
    const documents = new Documents(bundle);
    const at = documents.past(['designs']);
    const name = freeName('my-robot', (key) => documents.at(project.entry, [...at, key]) !== undefined);
    const robot = outline.robots.length === 0 ? [{ at: ['robots', -1], value: { design: name } }] : [];
    const changes = [{ at: [...at, name], value: { chassis: NEW_CHASSIS, parts: {} } }, ...robot];
    choose({ name });
    void project.edit(project.entry, changes, { label: 'Add a design' });
  }

  if (!design) {
    const errors = outline.diagnostics.filter(({ severity }) => severity === 'error');
    if (!outline.root) return <Unreadable session={session} problems={errors} />;
    return (
      <Blank>
        <p>This scene has no design yet.</p>
        <Action label="New design" onPress={create} />
        <Problems problems={errors} />
      </Blank>
    );
  }
  const heading = (
    <>
      <div class="drafting-row">
        <DesignPicker designs={outline.designs} current={design} onPick={choose} />
        <Button icon={Plus} label="New design" onPress={create} />
      </div>
      {refusal && (
        <p class="refusal" role="alert">
          {refusal}
        </p>
      )}
    </>
  );
  return (
    <div class="design-editor">
      <Drawing key={String(design.address)} {...editorOf(design.address)} {...{ designs, design, theme, heading }} />
      <ReportPanel project={project} design={design} />
    </div>
  );
}

interface Props extends Pick<EditorProps, 'theme'> {
  designs: Designs;
  design: OutlinedDesign;
  edit: Edit;
  attempt: Attempt;
  heading: ComponentChildren;
}

function Drawing({ designs: { bundle, outline }, design, edit, attempt, theme, heading }: Props) {
  const [mirror, setMirror] = useState(true);
  const [sensor, setSensor] = useState('ultrasonic');
  const desk = useDesk(
    useMemo(() => designSubject(design, edit, { mirror, sensor }), [design, mirror, sensor]),
    CHASSIS,
  );
  const wanted = idOf(desk.selectedKey);
  const id = wanted !== undefined && design.written.parts.has(wanted) ? wanted : undefined;
  const panel = { design, edit, attempt, sources: sourcesOf(bundle, outline, design, id) };
  return (
    <Workspace
      desk={desk}
      label={`${design.name}, from above`}
      palette={palettes[theme]}
      detail={(thing) => <PartDetail design={design} thing={thing} />}
      notes={() => <DesignNotes desk={desk} />}
      heading={heading}
      whole="Select a part…"
      beside={
        <select
          aria-label="Kind of sensor"
          value={sensor}
          onChange={({ currentTarget }) => {
            setSensor(currentTarget.value);
            desk.take('Sensor');
          }}
        >
          {SENSOR_TYPES.map((type) => (
            <option key={type}>{type}</option>
          ))}
        </select>
      }
      options={
        <ToolButton
          icon={FlipVertical2}
          label="Mirror"
          hint="Add, move and delete parts in left and right pairs"
          pressed={mirror}
          onPress={() => setMirror(!mirror)}
        />
      }
    >
      <section>
        {id === undefined ? (
          <ChassisPanel {...panel} />
        ) : (
          <PartPanel {...panel} id={id} mirror={mirror} onRenamed={(to) => desk.select(keyOf(to))} />
        )}
      </section>
    </Workspace>
  );
}
