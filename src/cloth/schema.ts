import { LIMITS } from '../scene/limits.ts';
import { type ClothSpec, clothFields, type Selection } from './fields.ts';

export type { ClothSpec };

const GRID_KEYS = ['rows', 'cols', 'spacing'] as const;

type Path = (string | number)[];
type Refuse = (path: Path, message: string) => void;

export const massCountOf = ({ masses, rows = 0, cols = 0 }: ClothSpec) => masses?.length ?? rows * cols;

/** One entry of a scene's `cloths`. */
export const clothSchema = clothFields.superRefine((spec, context) => {
  const refuse: Refuse = (path, message) => context.addIssue({ code: 'custom', path, message });
  if (spec.masses) checkNetwork(spec, spec.masses, refuse);
  else checkGrid(spec, refuse);
  const count = massCountOf(spec);
  if (count > LIMITS.masses) {
    refuse([spec.masses ? 'masses' : 'rows'], `${count} masses are too many: a cloth may have ${LIMITS.masses}`);
  }
  checkSprings(spec, refuse);
  if (count > 0) checkIndices(spec, count, refuse);
});

function checkGrid(spec: ClothSpec, refuse: Refuse): void {
  for (const key of GRID_KEYS) {
    if (spec[key] === undefined) refuse([key], 'is missing: give rows, cols and spacing, or else masses and springs');
  }
  if (!spec.material) {
    if (spec.mass === undefined) refuse(['mass'], 'is missing: give that of each mass, such as "5 g", or a material');
    if (spec.stiffness === undefined) refuse(['stiffness'], 'is missing: give that of each spring, or a material');
    return;
  }
  for (const key of ['mass', 'stiffness', 'damping'] as const) {
    if (spec[key] !== undefined) refuse([key], `the material sets this: remove it, or set material.${key}`);
  }
  if (spec.rows === 1 || spec.cols === 1) {
    refuse(['material'], 'describes a sheet: give at least 2 rows and 2 cols, or mass and stiffness for a rope');
  }
}

function checkNetwork(spec: ClothSpec, masses: NonNullable<ClothSpec['masses']>, refuse: Refuse): void {
  for (const key of [...GRID_KEYS, 'diagonals', 'material'] as const) {
    if (spec[key]) refuse([key], 'belongs to a grid, but this cloth lists its masses: remove one or the other');
  }
  const bare = spec.mass === undefined ? masses.findIndex(({ mass }) => mass === undefined) : -1;
  if (bare >= 0) refuse(['masses', bare, 'mass'], 'is missing: give it here, or once for the cloth as mass');
}

function checkSprings(spec: ClothSpec, refuse: Refuse): void {
  spec.springs.forEach(({ from, to, robot, at }, i) => {
    if (to === undefined && robot === undefined) {
      refuse(['springs', i], 'has one end only: add to (a mass) or robot (an id)');
    }
    if (to !== undefined && robot !== undefined) refuse(['springs', i], 'has both to and robot: remove one');
    if (at && robot === undefined) refuse(['springs', i, 'at'], 'is a point on a robot: add robot, or remove it');
    if (to === from) refuse(['springs', i, 'to'], `joins mass ${from} to itself: name another mass`);
  });
  if (spec.stiffness !== undefined || spec.material) return;
  const bare = spec.springs.findIndex(({ stiffness }) => stiffness === undefined);
  if (bare >= 0) refuse(['springs', bare, 'stiffness'], 'is missing: give it here, or once for the cloth as stiffness');
}

function checkIndices(spec: ClothSpec, count: number, refuse: Refuse): void {
  const check = (path: Path, selection: Selection | undefined): void => {
    if (typeof selection === 'object') {
      for (const [i, item] of selection.entries()) check([...path, i], item);
    } else if (typeof selection === 'string' && spec.masses) {
      refuse(path, `"${selection}" is a side of a grid, but this cloth lists its masses: give their indices`);
    } else if (typeof selection === 'number' && selection >= count) {
      refuse(path, `there is no mass ${selection}: give an index from 0 to ${count - 1}`);
    }
  };
  check(['pinned'], spec.pinned);
  for (const [i, { masses }] of spec.motions.entries()) check(['motions', i, 'masses'], masses);
  for (const [i, { index }] of spec.displace.entries()) check(['displace', i, 'index'], index);
  for (const [i, { from, to }] of spec.springs.entries()) {
    check(['springs', i, 'from'], from);
    check(['springs', i, 'to'], to);
  }
}
