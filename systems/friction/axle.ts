import { NONE } from '../../components/component.ts';
import type { Stores } from '../stores.ts';
import { Chassis, SIDE_SIZE, Side } from './axle-record.ts';
import { leanAt } from './chassis.ts';

/** What an attempt can find wrong. A held shaft is wrong if it would turn forwards, or else `BACKWARDS`. */
const SPEED_0 = 1;
const SPEED_1 = 2;
const CURRENT_0 = 4;
const CURRENT_1 = 8;
const BACKWARDS = 16;
/** Other signs would not mend this. */
const SLIPS = 32;
/** Enough for a wheel to be found to stop, and then to reverse. */
const ATTEMPTS = 3;

/**
 * Solves in one go the commonest case that the sweeps meet: a robot on one axle, with a motor to each wheel, both
 * tyres gripping and at least one wheel turning. The equations are the same, but with every sign known they are linear.
 * It starts from a body that has had nothing from its tyres in this step. If it finds no such answer, it returns
 * false, having changed nothing but the record's guess at the currents' signs.
 */
export function solveAxle(stores: Stores, robot: number): boolean {
  const { assembly, axleFigure, shaft } = stores;
  if (assembly.axleRecord[robot] === NONE || assembly.lifted[robot]) return false;
  let turning0 = shaft.turning[assembly.firstShaft[robot]];
  let turning1 = shaft.turning[assembly.firstShaft[robot] + 1];
  // A robot at rest may be about to go either way.
  if ((turning0 | turning1) === 0) turning0 = turning1 = 1;
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const wrong = trySigns(stores, robot, turning0, turning1);
    if (wrong === 0 || wrong === SLIPS) return wrong === 0;
    const canHold = turning0 !== 0 && turning1 !== 0 && (wrong & (SPEED_0 | SPEED_1)) !== (SPEED_0 | SPEED_1);
    if (wrong & SPEED_0) turning0 = nextTurning(turning0, canHold, wrong);
    if (wrong & SPEED_1) turning1 = nextTurning(turning1, canHold, wrong);
    if (wrong & CURRENT_0) axleFigure[assembly.axleRecord[robot] + Side.frictionPerAmp] *= -1;
    if (wrong & CURRENT_1) axleFigure[assembly.axleRecord[robot] + SIDE_SIZE + Side.frictionPerAmp] *= -1;
  }
  return false;
}

/** Undoes what `solveAxle` did to a robot's body, and leaves what its contacts have done since. */
export function takeBackTyres({ assembly, body, axleFigure: record, wheel, dt }: Stores, robot: number): void {
  const own = assembly.body[robot];
  const at = assembly.axleRecord[robot];
  const along0 = wheel.impulseAlong[assembly.firstWheel[robot]];
  const along1 = wheel.impulseAlong[assembly.firstWheel[robot] + 1];
  const across = 2 * wheel.impulseAcross[assembly.firstWheel[robot]];
  const lean = leanAt(body.startYawRate[own], dt);
  const forward = body.inverseMass[own] * (along0 + along1 + lean * across);
  const left = body.inverseMass[own] * (across - lean * (along0 + along1));
  const twist =
    record[at + Chassis.axleX] * across - record[at + Side.y] * along0 - record[at + SIDE_SIZE + Side.y] * along1;
  body.vx[own] -= body.cos[own] * forward - body.sin[own] * left;
  body.vy[own] -= body.sin[own] * forward + body.cos[own] * left;
  body.yawRate[own] -= body.inverseInertia[own] * twist;
}

function nextTurning(turning: number, canHold: boolean, wrong: number): number {
  if (turning === 0) return wrong & BACKWARDS ? -1 : 1;
  return canHold ? 0 : -turning;
}

/**
 * Takes each shaft to turn that way, or at 0 to be held, and each current to have the sign that the record guesses.
 * Returns what proved wrong.
 */
function trySigns(stores: Stores, robot: number, way0: number, way1: number): number {
  // V8 would otherwise allow for fractions at each use.
  const turning0 = way0 | 0;
  const turning1 = way1 | 0;
  const { assembly, body, axleFigure: record, power, shaft, wheel, dt, rate } = stores;
  const shaft0 = assembly.firstShaft[robot];
  const own = assembly.body[robot];
  const cos = body.cos[own];
  const sin = body.sin[own];
  const startU = cos * body.vx[own] + sin * body.vy[own];
  const startLeft = cos * body.vy[own] - sin * body.vx[own];
  const startW = body.yawRate[own];
  const startSpeed0 = shaft.startSpeed[shaft0];
  const startSpeed1 = shaft.startSpeed[shaft0 + 1];

  const side0 = assembly.axleRecord[robot];
  const side1 = side0 + SIDE_SIZE;
  const y0 = record[side0 + Side.y];
  const y1 = record[side1 + Side.y];
  const perLever0 = record[side0 + Side.perLever];
  const perLever1 = record[side1 + Side.perLever];
  const currentAt0 = record[side0 + Side.currentAt];
  const currentAt1 = record[side1 + Side.currentAt];
  const currentByU0 = record[side0 + Side.currentByU];
  const currentByU1 = record[side1 + Side.currentByU];
  const currentByW0 = record[side0 + Side.currentByW];
  const currentByW1 = record[side1 + Side.currentByW];
  const inertia0 = record[side0 + Side.inertia];
  const inertia1 = record[side1 + Side.inertia];
  const damping0 = record[side0 + Side.damping];
  const damping1 = record[side1 + Side.damping];
  const rolling0 = turning0 * record[side0 + Side.rollingTorque];
  const rolling1 = turning1 * record[side1 + Side.rollingTorque];

  // Friction's impulse is −(idle + turning·perAmp·I), where perAmp has the sign of the current.
  const idle0 = turning0 * record[side0 + Side.friction] + rolling0;
  const idle1 = turning1 * record[side1 + Side.friction] + rolling1;
  const perAmp0 = record[side0 + Side.frictionPerAmp];
  const perAmp1 = record[side1 + Side.frictionPerAmp];
  // Each shaft's balance gives its tyre's impulse as `pushAt + pushByU·u + pushByW·w`.
  const drive0 = (record[side0 + Side.coupling] - turning0 * perAmp0) * perLever0;
  const drive1 = (record[side1 + Side.coupling] - turning1 * perAmp1) * perLever1;
  const rimMass0 = (inertia0 + damping0) * perLever0 * perLever0;
  const rimMass1 = (inertia1 + damping1) * perLever1 * perLever1;
  const pushAt0 = (inertia0 * startSpeed0 - idle0) * perLever0 + drive0 * currentAt0;
  const pushAt1 = (inertia1 * startSpeed1 - idle1) * perLever1 + drive1 * currentAt1;
  const pushByU0 = drive0 * currentByU0 - rimMass0;
  const pushByU1 = drive1 * currentByU1 - rimMass1;
  const pushByW0 = drive0 * currentByW0 + rimMass0 * y0;
  const pushByW1 = drive1 * currentByW1 + rimMass1 * y1;

  // The axle cannot slide sideways, so the body's sideways speed is −x·w. Its momentum then gives two equations.
  const x = record[side0 + Chassis.axleX];
  const mass = record[side0 + Chassis.mass];
  const inertia = record[side0 + Chassis.inertia];
  const lean = leanAt(body.startYawRate[own], dt);
  const share = 1 + lean * lean;
  const arm0 = x * lean - y0;
  const arm1 = x * lean - y1;
  const a = mass - share * (pushByU0 + pushByU1);
  const b = mass * lean * x - share * (pushByW0 + pushByW1);
  const c = -(arm0 * pushByU0 + arm1 * pushByU1);
  const d = inertia + mass * x * x - (arm0 * pushByW0 + arm1 * pushByW1);
  const linear = mass * (startU - lean * startLeft) + share * (pushAt0 + pushAt1);
  const angular = inertia * startW - mass * x * startLeft + arm0 * pushAt0 + arm1 * pushAt1;
  const inverse = 1 / (a * d - b * c);
  let u = (linear * d - angular * b) * inverse;
  let w = (angular * a - linear * c) * inverse;
  // A held shaft has had no friction so far. It gets whatever gives its tyre the further impulse that stops it.
  let holding0 = 0;
  let holding1 = 0;
  if (turning0 === 0 || turning1 === 0) {
    const y = turning0 === 0 ? y0 : y1;
    const uByImpulse = (share * d - (x * lean - y) * b) * inverse;
    const wByImpulse = ((x * lean - y) * a - share * c) * inverse;
    const holding = (w * y - u) / (uByImpulse - wByImpulse * y);
    w += wByImpulse * holding;
    u = w * y;
    if (turning0 === 0) holding0 = holding;
    else holding1 = holding;
  }

  const left = -x * w;
  const speed0 = (u - w * y0) * perLever0;
  const speed1 = (u - w * y1) * perLever1;
  const gears0 = perAmp0 * (currentAt0 + currentByU0 * u + currentByW0 * w);
  const gears1 = perAmp1 * (currentAt1 + currentByU1 * u + currentByW1 * w);
  const along0 = pushAt0 + pushByU0 * u + pushByW0 * w + holding0;
  const along1 = pushAt1 + pushByU1 * u + pushByW1 * w + holding1;
  // The tyres share the sideways impulse equally.
  const across = 0.5 * (mass * (left - startLeft) + lean * (along0 + along1));
  const wheel0 = assembly.firstWheel[robot];
  const limit0 = wheel.grip[wheel0] * record[side0 + Side.load];
  const limit1 = wheel.grip[wheel0 + 1] * record[side1 + Side.load];
  const grips =
    along0 * along0 + across * across < limit0 * limit0 && along1 * along1 + across * across < limit1 * limit1;
  let friction0 = idle0 + turning0 * gears0;
  let friction1 = idle1 + turning1 * gears1;
  let wrong = (gears0 >= 0 ? 0 : CURRENT_0) | (gears1 >= 0 ? 0 : CURRENT_1);
  if (turning0 === 0) {
    friction0 = -holding0 / perLever0;
    const bound = record[side0 + Side.friction] + record[side0 + Side.rollingTorque] + Math.abs(gears0);
    if (!(Math.abs(friction0) <= bound)) wrong |= friction0 < 0 ? SPEED_0 | BACKWARDS : SPEED_0;
  } else if (!(turning0 * speed0 > 0)) wrong |= SPEED_0;
  if (turning1 === 0) {
    friction1 = -holding1 / perLever1;
    const bound = record[side1 + Side.friction] + record[side1 + Side.rollingTorque] + Math.abs(gears1);
    if (!(Math.abs(friction1) <= bound)) wrong |= friction1 < 0 ? SPEED_1 | BACKWARDS : SPEED_1;
  } else if (!(turning1 * speed1 > 0)) wrong |= SPEED_1;
  if (wrong !== 0 || !grips) return wrong || SLIPS;

  body.vx[own] = cos * u - sin * left;
  body.vy[own] = sin * u + cos * left;
  body.yawRate[own] = w;
  shaft.turning[shaft0] = turning0;
  shaft.turning[shaft0 + 1] = turning1;
  shaft.speed[shaft0] = speed0;
  shaft.speed[shaft0 + 1] = speed1;
  shaft.frictionImpulse[shaft0] = -friction0;
  shaft.frictionImpulse[shaft0 + 1] = -friction1;
  wheel.impulseAlong[wheel0] = along0;
  wheel.impulseAlong[wheel0 + 1] = along1;
  wheel.impulseAcross[wheel0] = across;
  wheel.impulseAcross[wheel0 + 1] = across;

  // The losses of measureMotion, from what is at hand. They hold unless a contact has pushed the body too.
  const rolled =
    (rolling0 + record[side0 + Side.rollingDamping] * speed0) * speed0 +
    (rolling1 + record[side1 + Side.rollingDamping] * speed1) * speed1;
  const rubbed = (friction0 + damping0 * speed0) * speed0 + (friction1 + damping1 * speed1) * speed1;
  const gain0 = speed0 - startSpeed0;
  const gain1 = speed1 - startSpeed1;
  const spun = inertia0 * gain0 * gain0 + inertia1 * gain1 * gain1 + inertia * (w - startW) * (w - startW);
  const pushed = (along0 + along1) * (u - startU + lean * (left + startLeft));
  const swung = 2 * across * (left - startLeft - lean * (u + startU));
  power.rolling[robot] = rolled * rate;
  power.gears[robot] = (rubbed - rolled) * rate;
  power.integration[robot] = 0.5 * (spun + pushed + swung) * rate;
  assembly.isMeasured[robot] = 1;
  return 0;
}
