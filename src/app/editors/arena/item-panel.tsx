import { useMemo } from 'preact/hooks';
import { KITS } from '../../../parts/kits/index.ts';
import { robotSchema, wallSchema } from '../../../scene/schema.ts';
import type { Path } from '../../project/data.ts';
import { Fields } from '../../ui/fields/fields.tsx';
import type { Values } from '../../ui/fields/values.ts';
import { Action, Choice, SHAPE_NAMES, SIZE_FIELDS, shapeNamed, withShape } from '../drawing/controls.tsx';
import { type Body, distance, isLine, type Line, segmentsOf } from '../drawing/figure.ts';
import { rounded } from '../drawing/lines.ts';
import { formatLength } from '../drawing/wording.ts';
import { outlineAs } from '../drawing/written.ts';
import { controllersOf, stockFiles } from './controllers.ts';
import { fieldsFor, raceChanges, renameItem, reshapeItem } from './edits.ts';
import { type Item, LISTS, pathOfItem } from './items.ts';
import { SceneFile } from './scene-file.ts';

interface Props {
  scene: SceneFile;
  item: Item;
  items: readonly Item[];
}

const IN_PLACE = 'written in place';
/** A tape with more points than this is smooth enough. */
const MOST_TO_ROUND = 500;

const properWall = wallSchema.check(({ value, issues }) => {
  if (distance(value.from, value.to) === 0)
    issues.push({ code: 'custom', input: value, message: 'its ends would meet: move one' });
});

/** Tells the robot at a path from its fellows: by its id, or else by all that is written of it. */
function identityAt(scene: SceneFile, path: Path): unknown {
  const robot = scene.written(path);
  return robot.id ?? JSON.stringify(robot);
}

/** What every form of an item shares. A body faces by `yaw` unless it has a `heading`. */
function formOf({ scene, item }: Props) {
  const path = pathOfItem(item);
  const written = scene.written(path);
  const set = (fields: Values, label: string) => scene.set(path, fields, { label });
  function onChange(field: string, value: unknown) {
    if (field === 'id') renameItem(scene, item, value);
    else set({ [field]: value }, `Set the ${field} of ${item.name}`);
  }
  const form = { name: `Fields of ${item.name}`, schema: LISTS[item.list].schema, written, vars: scene.vars, onChange };
  return { form, set, path, direction: written.heading === undefined ? 'yaw' : 'heading' };
}

export function ItemPanel(props: Props) {
  const { list, figure } = props.item;
  if (list === 'robots') return <RobotPanel {...props} />;
  if (list === 'walls') return <Fields {...formOf(props).form} schema={properWall} />;
  if (isLine(figure)) return <TapePanel {...props} line={figure} />;
  if (list === 'pads' || list === 'lights') return <Fields {...formOf(props).form} />;
  return <BodyPanel {...props} body={figure} />;
}

function BodyPanel({ body, ...props }: Props & { body: Body }) {
  const { scene, item } = props;
  const { form, direction } = formOf(props);
  const { kind } = body.outline;
  const unwanted = ['id', 'x', 'y', 'yaw', 'heading', ...Object.values(SIZE_FIELDS).flat()];
  const rest = Object.keys(form.schema.shape).filter((name) => !unwanted.includes(name));
  function reshape(name: string) {
    const outline = outlineAs(shapeNamed(name) ?? kind, body.outline);
    reshapeItem(scene, item, { ...body, outline }, { label: `Change the shape of ${item.name}` });
  }
  return (
    <>
      <Choice label="shape" names={Object.values(SHAPE_NAMES)} current={SHAPE_NAMES[kind]} onPick={reshape} />
      <Fields
        {...form}
        schema={withShape(form.schema, kind)}
        only={['id', 'x', 'y', direction, ...SIZE_FIELDS[kind], ...rest]}
      />
    </>
  );
}

function TapePanel({ line, ...props }: Props & { line: Line }) {
  const { scene, item, items } = props;
  const { form, path } = formOf(props);
  const { points, closed } = line;
  const length = segmentsOf(points, closed).reduce((sum, [a, b]) => sum + distance(a, b), 0);
  const isLap = items.find(({ figure }) => isLine(figure) && figure.closed) === item;
  function close() {
    const changes = [...scene.setting(path, { closed: !closed }), ...raceChanges(scene, items, item)];
    scene.save(changes, { label: `${closed ? 'Open' : 'Close'} ${item.name}` });
  }
  const change = (to: Line, label: string) => () => reshapeItem(scene, item, to, { label: `${label} ${item.name}` });
  return (
    <>
      <Fields {...form} only={['width', 'reflectance']} />
      <p class="fields-note">
        {formatLength(length)} long, through {points.length} points.{isLap && ' Laps are counted from the first.'}
      </p>
      <div class="drafting-row">
        {points.length > 2 && <Action label={closed ? 'Open it' : 'Close it'} onPress={close} />}
        {points.length > 2 && points.length <= MOST_TO_ROUND && (
          <Action label="Round its corners" onPress={change(rounded(line), 'Round')} />
        )}
        {closed && (
          <Action
            label="Reverse it"
            onPress={change({ ...line, points: [points[0], ...points.slice(1).reverse()] }, 'Reverse')}
          />
        )}
      </div>
    </>
  );
}

function RobotPanel(props: Props) {
  const { scene, item } = props;
  const { project } = scene;
  const { form, set, path, direction } = formOf(props);
  const { written } = form;
  const controllers = useMemo(() => controllersOf(project), [scene]);
  const others = scene.list(['robots']).map((robot) => Object(robot).design);
  const designs = [
    ...Object.keys(scene.written(['designs'])),
    ...others.filter((name) => typeof name === 'string'),
    ...Object.keys(KITS),
  ];
  const isGroup = item.kind === 'region';

  async function onChange(field: string, value: unknown) {
    if (field === 'id') return renameItem(scene, item, value);
    const files = field === 'controller' && value ? await stockFiles(project, String(value)) : {};
    // Those files come over the network, and the path may lead to another robot by now.
    if (field === 'controller' && identityAt(new SceneFile(project), path) !== identityAt(scene, path))
      throw new Error(`${item.name} changed while ${value} was being fetched: choose it again`);
    // Robots cannot share a place, so a group has none.
    const place = field === 'count' && Number(value) > 1 && { x: undefined, y: undefined };
    scene.set(path, { [field]: value, ...place }, { label: `Set the ${field} of ${item.name}` }, files);
  }
  const region = written.region === undefined ? fieldsFor(item, item.figure, written).region : undefined;
  return (
    <>
      <Fields
        {...form}
        written={{ ...written, ...(typeof written.design === 'object' && { design: IN_PLACE }) }}
        only={[
          'id',
          'design',
          'controller',
          'count',
          ...(isGroup ? [] : ['x', 'y']),
          direction,
          'vx',
          'vy',
          'yawRate',
          'controlRate',
          'params',
        ]}
        choices={{ design: designs, controller: controllers }}
        onChange={onChange}
      />
      {written.region !== undefined && (
        <>
          <p class="fields-note">The region that they start in, by its centre:</p>
          <Fields
            name={`Region of ${item.name}`}
            schema={robotSchema.shape.region.unwrap()}
            written={scene.written([...path, 'region'])}
            vars={form.vars}
            onChange={(field, value) =>
              scene.set([...path, 'region'], { [field]: value }, { label: `Change the region of ${item.name}` })
            }
          />
        </>
      )}
      <div class="drafting-row">
        {isGroup && (
          <Action
            label={region ? 'Give them a region' : 'Use the whole arena'}
            onPress={() => set({ region }, `Change the region of ${item.name}`)}
          />
        )}
        {!isGroup && (written.x ?? written.y) !== undefined && (
          <Action
            label="Let the arena place it"
            onPress={() => set({ x: undefined, y: undefined, [direction]: undefined }, `Move ${item.name}`)}
          />
        )}
      </div>
    </>
  );
}
