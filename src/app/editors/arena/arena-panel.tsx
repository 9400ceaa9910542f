import { useRef, useState } from 'preact/hooks';
import * as z from 'zod';
import { LEAST_GENERATED_SIDE } from '../../../challenges/maze/generate.ts';
import { type Maze, shortestPath } from '../../../challenges/maze/maze.ts';
import { raceRulesSchema, trackSchema } from '../../../scene/arena-schema.ts';
import { field } from '../../../scene/field.ts';
import { LIMITS } from '../../../scene/limits.ts';
import { arenaSchema, sceneSchema } from '../../../scene/schema.ts';
import type { Path } from '../../project/data.ts';
import { Fields } from '../../ui/fields/fields.tsx';
import { Action, Choice } from '../drawing/controls.tsx';
import { FLOORS, type FloorName, floorNameOf, openFloor, replacingFloor } from './floors.ts';
import { CLASSIC, emptyMaze, saveNewMaze } from './maze-edits.ts';
import type { SceneFile } from './scene-file.ts';

interface Props {
  scene: SceneFile;
  maze?: Maze;
  hasLap: boolean;
  /** Called when the floor becomes another, of another size. */
  onNewFloor(): void;
}

const { width, density, cell, scale, grip } = arenaSchema.shape;
const anyFloor = { grip: grip.unwrap().default(1) };
const scaled = z.object({ scale: scale.unwrap().default(1), ...anyFloor });
/** The arena's own fields, by the kind of floor. */
const SCHEMAS: Record<FloorName, z.ZodType> = {
  endless: z.object(anyFloor),
  image: z.object({ width, height: width, ...anyFloor }),
  walled: z.object({ width: width.unwrap(), height: width.unwrap(), ...anyFloor }),
  'by density': z.object({ density: density.unwrap(), ...anyFloor }),
  maze: z.object({ cell: cell.unwrap().prefault('180 mm'), ...anyFloor }),
  track: scaled,
  map: scaled,
};
const side = field.integer({ min: 2, max: LIMITS.mazeSide });
const mazeSize = z.object({ cols: side, rows: side });
const generatedSide = field.integer({ min: LEAST_GENERATED_SIDE, max: LIMITS.mazeSide }).optional();
const generatedMaze = z.object({
  cols: generatedSide,
  rows: generatedSide,
  seed: field.integer({ min: 0 }).optional(),
});

/** The floor and the scene: what there is to set when nothing is selected. */
export function ArenaPanel({ scene, maze, hasLap, onNewFloor }: Props) {
  const picker = useRef<HTMLInputElement>(null);
  const [refusal, setRefusal] = useState<string>();
  const floor = floorNameOf(scene);
  const { key } = FLOORS[floor];
  const source = key && scene.value(['arena', key]);
  const isFile = typeof source === 'string' && floor !== 'walled' && floor !== 'by density';

  const form = (name: string, path: Path, refits = true) => ({
    name,
    written: scene.written(path),
    vars: scene.vars,
    onChange(changed: string, value: unknown) {
      if (refits && changed !== 'grip') onNewFloor();
      scene.set(path, { [changed]: value }, { label: `Set ${[...path, changed].join('.')}` });
    },
  });
  function pickFloor(name: FloorName) {
    onNewFloor();
    scene.set(['arena'], replacingFloor(scene, FLOORS[name].fields ?? {}), { label: 'Change the floor' });
  }
  async function open(input: HTMLInputElement) {
    const read = async (file: File) => ({ name: file.name, content: new Uint8Array(await file.arrayBuffer()) });
    const picked = await Promise.all([...(input.files ?? [])].map(read));
    input.value = '';
    if (picked.length === 0) return;
    onNewFloor();
    setRefusal(openFloor(scene, picked));
  }

  const names = (Object.keys(FLOORS) as FloorName[]).filter((name) => FLOORS[name].fields);
  return (
    <>
      <section>
        <h2>Floor</h2>
        <Choice label="kind" names={names} current={floor} onPick={pickFloor} />
        {!isFile && floor === 'maze' && (
          <Fields
            {...form('Generated maze', ['arena', 'maze'])}
            schema={generatedMaze}
            inherited={[{ from: 'the maze as it is', values: { cols: maze?.cols, rows: maze?.rows } }]}
          />
        )}
        {!isFile && floor === 'track' && (
          <Fields {...form('Generated track', ['arena', 'track'])} schema={trackSchema.options[1]} />
        )}
        <Fields {...form('Floor', ['arena'])} schema={SCHEMAS[floor]} />
        {(isFile || maze) && (
          <p class="fields-note" data-testid="floor-note">
            {isFile && `From ${source}. `}
            {maze && routeOf(maze)}
          </p>
        )}
        <div class="drafting-row">
          <Action label="Open a floor…" onPress={() => picker.current?.click()} />
          <input
            ref={picker}
            type="file"
            multiple
            hidden
            data-testid="floor-files"
            onChange={({ currentTarget }) => open(currentTarget)}
          />
        </div>
        {refusal && (
          <p class="refusal" role="alert">
            {refusal}
          </p>
        )}
      </section>
      {hasLap && (
        <section>
          <h2>Race</h2>
          <Fields {...form('Race', ['arena', 'race'], false)} schema={raceRulesSchema} only={['laps', 'reverse']} />
        </section>
      )}
      <section>
        <h2>Scene</h2>
        <Fields
          {...form('Scene', [], false)}
          schema={z.object(sceneSchema.pick({ seed: true, seconds: true, rate: true }).shape)}
        />
      </section>
      {floor === 'maze' && <BlankMaze scene={scene} onNewFloor={onNewFloor} />}
    </>
  );
}

function routeOf(maze: Maze): string {
  const moves = shortestPath(maze);
  return moves === null
    ? 'There is no way from the start to the goal.'
    : `The shortest way to the goal is ${moves} cells.`;
}

function BlankMaze({ scene, onNewFloor }: Pick<Props, 'scene' | 'onNewFloor'>) {
  const [size, setSize] = useState({ cols: CLASSIC.side, rows: CLASSIC.side });
  function create() {
    onNewFloor();
    saveNewMaze(scene, emptyMaze(size.cols, size.rows), 'maze', 'Start a blank maze');
  }
  return (
    <section>
      <h2>Start afresh</h2>
      <Fields
        name="Blank maze"
        schema={mazeSize}
        written={size}
        onChange={(name, value) => setSize((old) => ({ ...old, [name]: value }))}
      />
      <div class="drafting-row">
        <Action label="New blank maze" onPress={create} />
      </div>
    </section>
  );
}
