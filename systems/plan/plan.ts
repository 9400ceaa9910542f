import { Assembly, Stale } from '../../components/assembly.ts';
import { Body } from '../../components/body.ts';
import { Branch, CircuitNode, Coefficient } from '../../components/circuit.ts';
import { type Component, NONE } from '../../components/component.ts';
import type { Diagnostic } from '../../components/events.ts';
import { Energy, Power } from '../../components/ledger.ts';
import { Motor } from '../../components/motor.ts';
import { Shaft } from '../../components/shaft.ts';
import { Wheel } from '../../components/wheel.ts';
import { recordSizeOf } from '../circuit/branch-record.ts';
import { inertiaPerMass, shapeOf } from '../collision/shapes.ts';
import type { Design, Part } from '../design.ts';
import { checkWiring, type WiringReport } from '../wiring/check-wiring.ts';
import type { Draft } from './draft.ts';
import { Drawing } from './drawing.ts';
import { layOutDrivetrain } from './drivetrain.ts';
import { groupBy } from './groups.ts';
import { layOutCircuit } from './lay-out-circuit.ts';
import { PartBuilder } from './part-builder.ts';

/** The components of which a robot has exactly one row, for its whole life. They are a plan's first blocks. */
export const OWN_COMPONENTS: readonly Component[] = [Assembly, Body, Power, Energy];

/** A plan's rows of one component. */
export interface Block {
  readonly component: Component;
  readonly drafts: readonly Draft[];
}

export interface PlannedPart {
  readonly part: Part;
  /** Its place in the design's parts. */
  readonly index: number;
  /** The rows of its entity. */
  readonly drafts: ReadonlyMap<Component, Draft>;
}

/** A compiled design: which rows a robot has and how they refer to each other. All its robots share it. */
export interface Plan {
  readonly design: Design;
  readonly drawing: Drawing;
  readonly blocks: readonly Block[];
  readonly parts: ReadonlyMap<string, PlannedPart>;
  readonly wiring: WiringReport;
  /** Errors first. */
  readonly diagnostics: readonly Diagnostic[];
}

export function compileDesign(design: Design, rate: number): Plan {
  const drawing = new Drawing(design);
  drawing.drafts.push(drawing.assembly);
  drawing.assembly.values.body = draftBody(drawing);
  drawing.add(Power, {});
  drawing.add(Energy, {});
  for (const part of design.parts) buildPart(drawing, part, rate);
  const wiring = checkWiring(drawing);
  layOutCircuit(drawing);
  layOutDrivetrain(drawing);
  describeAssembly(drawing);

  const blocks = [...groupBy(drawing.drafts, ({ component }) => component)].map(([component, drafts], block) => {
    for (const [index, draft] of drafts.entries()) Object.assign(draft, { block, index });
    return { component, drafts };
  });
  for (const { values } of drawing.drafts) {
    for (const [name, value] of Object.entries(values)) if (typeof value === 'function') values[name] = value();
  }
  const owned = groupBy(drawing.drafts, ({ owner }) => owner);
  const parts = new Map(
    design.parts.map((part, index) => {
      const drafts = new Map((owned.get(part.id) ?? []).map((draft) => [draft.component, draft]));
      return [part.id, { part, index, drafts }];
    }),
  );
  const found = [...wiring.diagnostics, ...drawing.diagnostics].map((diagnostic) => ({
    ...diagnostic,
    ...(parts.get(diagnostic.component ?? '')?.part.place ?? design.place),
  }));
  const diagnostics = (['error', 'warning'] as const).flatMap((level) =>
    found.filter(({ severity }) => severity === level),
  );
  return { design, drawing, blocks, parts, wiring, diagnostics };
}

/** A plugin's kind is the user's code, and may throw. */
function buildPart(drawing: Drawing, part: Part, rate: number): void {
  try {
    part.kind.build(new PartBuilder(drawing, part, rate), part.fields);
  } catch (cause) {
    const fault = cause instanceof Error ? cause.message : cause;
    throw new Error(`the "build" of the type "${part.kind.type}" failed for the part ${part.id}: ${fault}`, { cause });
  }
}

function draftBody(drawing: Drawing): Draft {
  const { chassis } = drawing.design;
  if (!chassis) return drawing.add(Body, { shape: NONE });
  return drawing.add(Body, {
    inverseMass: 1 / chassis.mass,
    inverseInertia: 1 / (chassis.inertia ?? chassis.mass * inertiaPerMass(chassis.outline)),
    radius: shapeOf(chassis.outline).radius,
    friction: chassis.friction,
    restitution: chassis.restitution,
  });
}

function describeAssembly(drawing: Drawing): void {
  const rowsOf = (component: Component) => drawing.draftsOf(component);
  const [nodes, branches, shafts, motors, wheels] = [CircuitNode, Branch, Shaft, Motor, Wheel].map(rowsOf);
  const matrix = (size: number) => drawing.addRows(Coefficient, size);
  const recordSizes = branches.map((branch) => recordSizeOf(branch.number('law'), branch.values.shaft !== undefined));
  Object.assign(drawing.assembly.values, {
    firstNode: nodes[0],
    nodeCount: nodes.length,
    firstBranch: branches[0],
    branchCount: branches.length,
    firstShaft: shafts[0],
    shaftCount: shafts.length,
    firstMotor: motors[0],
    motorCount: motors.length,
    firstWheel: wheels[0],
    wheelCount: wheels.length,
    response: matrix((nodes.length + branches.length) * (1 + shafts.length)),
    branchRecords: matrix(recordSizes.reduce((sum, size) => sum + size, 0)),
    compliance: matrix(shafts.length * shafts.length),
    stale: Stale.all,
  });
}
