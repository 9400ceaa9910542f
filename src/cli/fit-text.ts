import { figure } from '../../systems/diagnostics.ts';
import { type Figure, type Fit, type PartFields, rounded } from '../fit/fit.ts';
import { tabulate } from './output.ts';

const FORMATS = { 'motor-curve': 'a motor curve', sysid: 'a SysId log', log: 'a log' };
const LABELS: Record<string, string> = { fitted: 'fitted runs', heldOut: 'held-out runs' };

const inline = (fields: PartFields) =>
  `{ ${Object.entries(fields)
    .map(([key, value]) => `"${key}": ${JSON.stringify(value)}`)
    .join(', ')} }`;

function describeFigure({ value, unit, error }: Figure): string[] {
  const spread = error === undefined ? '' : error === null ? 'not determined' : `± ${Number(error.toPrecision(2))}`;
  return [unit === '' ? `${figure(100 * value)}%` : `${rounded(value)} ${unit}`, spread];
}

export function describeFit(fit: Fit): string {
  const { chassis, parts } = fit.fields;
  const fields = [
    ...(chassis ? [`  "chassis": ${inline(chassis)},`] : []),
    '  "parts": {',
    Object.entries(parts)
      .map(([id, part]) => `    "${id}": ${inline(part)}`)
      .join(',\n'),
    '  }',
  ];
  const figures = Object.entries(fit.figures).map(([name, value]) => [name, ...describeFigure(value)]);
  const errors = Object.entries(fit.errors).map(([name, { rms, unit, share }]) => [
    LABELS[name] ?? name,
    `${figure(rms)} ${unit}`,
    `${(100 * share).toFixed(2)}% of the peak`,
  ]);
  return [
    `The ${fit.subject}, fitted to ${FORMATS[fit.format]}. To paste into a design:\n${fields.join('\n')}`,
    `Figures:\n${tabulate(figures, '  ')}`,
    `RMS error${fit.subject === 'motor' ? '' : ' of speed, with the voltages replayed through the engine'}:\n${tabulate(errors, '  ')}`,
    `The data cannot determine:\n${fit.undetermined.map(({ parameter, assumed, needs }) => `  ${parameter}\n    assumed: ${assumed}\n    needs:   ${needs}`).join('\n')}`,
  ].join('\n\n');
}
