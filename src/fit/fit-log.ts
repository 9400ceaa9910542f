import { figure } from '../../systems/diagnostics.ts';
import { groupBy } from '../../systems/plan/groups.ts';
import type { Complaints, MotionLog } from '../formats/measurements-data.ts';
import { withSupply } from './bench.ts';
import { type Figure, type Fit, type FitOptions, type Misfit, type Panel, rounded } from './fit.ts';
import { type FittedGains, fitGains } from './fit-gains.ts';
import { armWeight, fittedParts, type Rig, SIDES, strengthNeeded } from './fitted-parts.ts';
import { leftOpen } from './left-open.ts';
import { findStops } from './motion.ts';
import { prepareRuns } from './prepare-log.ts';
import { replay } from './replay.ts';
import { modelShaft } from './shaft-model.ts';
import { misfit, peak } from './statistics.ts';

/** m and V, where nothing says. */
const USUAL_RADIUS = 0.05;
const USUAL_SUPPLY = 12;

/** One shaft's gains for a unit of `travel`, which is `lever` of them for each radian. */
function figuresOf(
  { gains, errors }: FittedGains,
  { mechanism }: Rig,
  travel: string,
  lever: number,
): [string, Figure][] {
  const gain = (name: keyof typeof gains, unit: string, scale = 1): [string, Figure] => {
    const error = errors[name] ?? Infinity;
    return [name, { value: gains[name] / scale, unit, error: Number.isFinite(error) ? error / scale : null }];
  };
  const figures = [gain('kS', 'V'), gain('kV', `V*s/${travel}`, lever), gain('kA', `V*s^2/${travel}`, lever)];
  if (mechanism === 'elevator') figures.push(gain('kG', 'V'));
  if (mechanism === 'arm') {
    const { volts, offset } = armWeight(gains);
    figures.push(['kG', { value: volts, unit: 'V' }], ['angleOffset', { value: offset, unit: 'rad' }]);
  }
  return figures;
}

type RunPanel = Panel & { readonly name: string; readonly isHeldOut: boolean };

/** Over the fitted runs, over those held out, and for each run if there are several. */
function errorsOf(panels: readonly RunPanel[], unit: string): Record<string, Misfit> {
  const byRole = groupBy(panels, ({ isHeldOut }) => (isHeldOut ? 'heldOut' : 'fitted'));
  const byRun = groupBy(panels, ({ name }) => `run ${name}`);
  const groups = [...[...byRole].sort(([a], [b]) => (a < b ? -1 : 1)), ...(byRun.size > 1 ? byRun : [])];
  return Object.fromEntries(
    groups.map(([label, some]) => {
      const [data, model] = [some.flatMap(({ data }) => data), some.flatMap(({ model }) => model)];
      return [label, misfit(data, model, unit)];
    }),
  );
}

export function fitLog(log: MotionLog, options: FitOptions, complaints: Complaints): Fit {
  const mechanism = options.mechanism ?? log.mechanism ?? (log.travel === 'm' ? 'drivetrain' : 'flywheel');
  const isTwoSided = log.runs[0].traces.length === 2;
  const turns = mechanism === 'arm' || mechanism === 'flywheel';
  if (isTwoSided && mechanism !== 'drivetrain')
    throw complaints.refusal('the log is of a drivetrain: leave the flag out', { key: '--mechanism' });
  const knownRadius = options.radius ?? log.radius;
  if (turns && log.travel === 'm' && knownRadius === undefined) {
    throw complaints.refusal(
      `its speed is of travel, and the ${mechanism} turns: add --radius, to the point that was measured`,
    );
  }
  const radius = knownRadius ?? USUAL_RADIUS;
  const runs = prepareRuns(log, mechanism, radius, options, complaints);
  const sides = runs[0].series.map((_, side) => runs.filter((run) => !run.isHeldOut).map(({ series }) => series[side]));
  const hasStops = (mechanism === 'arm' || mechanism === 'elevator') && log.runs[0].traces[0].position;
  const rig: Rig = {
    ...options,
    mechanism,
    radius,
    stops: hasStops ? findStops(runs.map(({ series }) => series[0])) : {},
  };
  const fits = sides.map((all) => fitGains(all, mechanism, rig.stops));
  const shafts = fits.map(({ gains }, side) =>
    modelShaft(sides[side], gains, strengthNeeded(rig, gains), options, complaints),
  );

  // A drivetrain that was logged as one shaft has two sides alike.
  const doubled = <Item>(items: readonly Item[]) =>
    mechanism === 'drivetrain' && !isTwoSided ? [items[0], items[0]] : items;
  const fields = fittedParts(doubled(shafts), rig);
  const highestVoltage = peak(runs.flatMap(({ series }) => series.flatMap(({ voltage }) => voltage)));
  const supply = rounded(options.voltage ?? Math.max(USUAL_SUPPLY, Math.ceil(highestVoltage)));
  if (supply < highestVoltage) {
    complaints.warn(
      'figures-disagree',
      `it reaches ${figure(highestVoltage)} V, which a supply of ${supply} V cannot replay: raise --voltage`,
    );
  }
  const design = withSupply(fields, supply);

  const isLinear =
    log.travel === 'm' || (knownRadius !== undefined && mechanism !== 'arm' && (!turns || log.radius !== undefined));
  const [travel, lever] = isLinear ? ['m', radius] : ['rad', 1];
  const panels = runs.flatMap(({ name, isHeldOut, series }) => {
    const speeds = replay(design, rig, fits[0].gains, supply, doubled(series));
    return series.map(
      ({ time, speed }, side): RunPanel => ({
        name,
        isHeldOut,
        title: `${/^\d+$/.test(name) ? 'run ' : ''}${name}${isTwoSided ? `, ${SIDES[side]}` : ''}${isHeldOut ? ' (held out)' : ''}`,
        xLabel: 'time (s)',
        yLabel: `speed (${travel}/s)`,
        x: time,
        data: speed.map((value) => value * lever),
        model: speeds[side].map((value) => value * lever),
      }),
    );
  });

  const figures = fits.flatMap((fitted, side) =>
    figuresOf(fitted, rig, travel, lever).map(([name, value]) => [isTwoSided ? `${SIDES[side]}.${name}` : name, value]),
  );
  const undetermined = leftOpen(fits, shafts[0], rig, knownRadius !== undefined);
  return {
    format: log.kind,
    subject: mechanism,
    fields,
    design,
    figures: Object.fromEntries(figures),
    errors: errorsOf(panels, `${travel}/s`),
    undetermined,
    panels,
  };
}
