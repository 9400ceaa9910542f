import * as z from 'zod';
import { Groups } from '../../systems/plan/groups.ts';
import { parseJson } from '../scene/parse-json.ts';
import { InputError } from '../scene/problem.ts';
import { decodeText } from './text.ts';

/** The newest version of Wokwi's format that is understood. */
const VERSION = 1;

const Diagram = z.object({
  version: z.number().optional(),
  parts: z.array(z.object({ id: z.string(), type: z.string(), attrs: z.record(z.string(), z.unknown()).optional() })),
  /** Two ends, each `id:pin`, then a colour and a route. */
  connections: z.array(z.tuple([z.string(), z.string()], z.unknown())).default([]),
});
export type Diagram = z.infer<typeof Diagram>;
export type DiagramPart = Diagram['parts'][number];

export function refuseDiagram(file: string, message: string, place = {}): never {
  throw new InputError([{ severity: 'error', code: 'invalid-value', file, message, ...place }]);
}

export function readDiagram(content: string | Uint8Array, file: string): Diagram {
  const { data, positions, problems } = parseJson(decodeText(content), file);
  if (data === undefined) throw new InputError(problems);
  const { version = VERSION } = Diagram.pick({ version: true }).safeParse(data).data ?? {};
  if (version > VERSION) refuseDiagram(file, `version ${version} is newer than this Voltarena reads (${VERSION})`);
  const { data: diagram, error } = Diagram.safeParse(data);
  if (diagram) return diagram;
  const [{ path }] = error.issues;
  const [line, column] = positions[`.${path.slice(0, 2).join('.')}`] ?? [];
  const shape = 'a list of "parts", each with an "id" and a "type", and "connections" like ["uno:13", "led1:A"]';
  return refuseDiagram(file, `this is not a Wokwi diagram, which has ${shape}`, {
    line,
    column,
    key: path.join('.') || undefined,
  });
}

/** The one name of all the pins that are the same conductor. */
function conductorOf({ id, type }: DiagramPart, pin: string): string {
  if (/gnd$/i.test(type)) return 'GND';
  if (/vcc$/i.test(type)) return '5V';
  // A hole is `12t.c`, in the strip `12t`, or `bn.7`, on the rail `bn`. Elsewhere, `GND.2` and `1.l` have twins.
  const name = pin.replace(/\.\w+$/, '');
  return /arduino-/.test(type) && (name === 'GND' || name === '5V') ? name : `${id}:${name}`;
}

/** A pin of a part, without the suffix that tells twins apart. */
export interface Terminal {
  readonly part: DiagramPart;
  readonly pin: string;
}

export interface Net {
  readonly terminals: Terminal[];
  /** The supplies that it is joined to. */
  readonly rails: ('GND' | '5V')[];
}

/** Parts that only carry current from one wire to another. */
export const isConductor = ({ type }: DiagramPart) => /breadboard|junction|^wokwi-(gnd|vcc)$/i.test(type);

/** What is joined to what, through wires, breadboards and supply symbols. `strays` are ends at parts that do not exist. */
export function netsOf({ parts, connections }: Diagram): { nets: Net[]; strays: string[] } {
  const byId = new Map(parts.map((part) => [part.id, part]));
  const joined = new Groups();
  const terminals = new Map<string, Terminal>();
  const strays = new Set<string>();
  for (const [from, to] of connections) {
    const [a, b] = [from, to].map((end) => {
      const [, id = end, pin = ''] = /^(.*):(.*)$/.exec(end) ?? [];
      const part = byId.get(id);
      // Ends such as `$serialMonitor:RX` are Wokwi's own.
      if (!part) return void (id.startsWith('$') || strays.add(end));
      const conductor = conductorOf(part, pin);
      if (conductor.includes(':') && !isConductor(part))
        terminals.set(conductor, { part, pin: pin.replace(/\.\w+$/, '') });
      return conductor;
    });
    if (a !== undefined && b !== undefined) joined.join(a, b);
  }
  const nets = new Map<string, Net>();
  const netOf = (conductor: string) => {
    const net = nets.get(joined.find(conductor)) ?? { terminals: [], rails: [] };
    nets.set(joined.find(conductor), net);
    return net;
  };
  for (const rail of ['GND', '5V'] as const) netOf(rail).rails.push(rail);
  for (const [conductor, terminal] of terminals) netOf(conductor).terminals.push(terminal);
  return { nets: [...nets.values()], strays: [...strays] };
}
