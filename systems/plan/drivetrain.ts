import type { Component } from '../../components/component.ts';
import { Motor } from '../../components/motor.ts';
import { Shaft } from '../../components/shaft.ts';
import { AxleFigure, Wheel } from '../../components/wheel.ts';
import type { Point } from '../design.ts';
import { AXLE_RECORD_SIZE } from '../friction/axle-record.ts';
import { Draft } from './draft.ts';
import type { Drawing } from './drawing.ts';
import { GRAVITY, shareWeight } from './wheel-loads.ts';

/** Shares the weight among wheels and casters, and puts wheels and motors in the order of their shafts. */
export function layOutDrivetrain(drawing: Drawing): void {
  const { drafts, design } = drawing;
  const shafts: unknown[] = drawing.draftsOf(Shaft);
  const placeOf = ({ values }: Draft) => (values.shaft ? shafts.indexOf(values.shaft) : shafts.length);
  const sortRows = (component: Component) => {
    const sorted = drawing.draftsOf(component).sort((a, b) => placeOf(a) - placeOf(b));
    for (let at = 0, next = 0; at < drafts.length; at++)
      if (drafts[at].component === component) drafts[at] = sorted[next++];
    return sorted;
  };
  const wheels = sortRows(Wheel);
  const motors = sortRows(Motor);
  const shares = shareWeight(wheels.map((wheel): Point => [wheel.number('x'), wheel.number('y')]));
  wheels.forEach((wheel, index) => {
    const load = shares[index] * GRAVITY * (design.chassis?.mass ?? 0);
    const { shaft } = wheel.values;
    if (shaft instanceof Draft) shaft.accumulate({ rollingTorque: load * wheel.number('rollingArm') });
    wheel.values.load = load;
    wheel.values.ownGrip = wheel.values.grip;
  });
  const hasAxle = design.chassis && isAxle(drawing.draftsOf(Shaft), wheels, motors);
  drawing.assembly.values.axleRecord = hasAxle ? drawing.addRows(AxleFigure, AXLE_RECORD_SIZE) : undefined;
  clearUnsolvedImpulses(drawing.draftsOf(Shaft), hasAxle ? wheels.slice(2) : []);
}

/**
 * A running robot keeps its impulses when its design changes. Those that nothing will solve again would then act for
 * ever: that of an end stop which has gone, and those of free casters, which `solveAxle` passes over.
 */
function clearUnsolvedImpulses(shafts: readonly Draft[], freeCasters: readonly Draft[]): void {
  for (const shaft of shafts) if (!shaft.number('hasStops')) shaft.values.stopImpulse = 0;
  for (const { values } of freeCasters) Object.assign(values, { impulseAlong: 0, impulseAcross: 0 });
}

/** Two plain tyres side by side, each with a shaft and a motor of its own, and no other drag on the floor. */
function isAxle(shafts: readonly Draft[], wheels: readonly Draft[], motors: readonly Draft[]): boolean {
  if (shafts.length !== 2 || motors.length !== 2 || wheels.length < 2) return false;
  const isPlain = (shaft: Draft, index: number) =>
    wheels[index].values.shaft === shaft &&
    motors[index].values.shaft === shaft &&
    wheels[index].number('pushX') === 1 &&
    !['rollsAcross', 'isSteered'].some((name) => wheels[index].number(name)) &&
    !['hasStops', 'staticFriction', 'hangingWeight', 'armWeight'].some((name) => shaft.number(name));
  const isFree = (caster: Draft) => !caster.values.shaft && caster.number('grip') * caster.number('load') === 0;
  return shafts.every(isPlain) && wheels[0].number('x') === wheels[1].number('x') && wheels.slice(2).every(isFree);
}
