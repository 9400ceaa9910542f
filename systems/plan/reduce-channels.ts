import { Branch } from '../../components/circuit.ts';
import { LEAST_RESISTANCE } from '../circuit/line.ts';
import { solveInPlace } from '../linear-solve.ts';
import { Draft } from './draft.ts';
import type { ChannelElement, Drawing, Element } from './drawing.ts';
import { Groups, groupBy } from './groups.ts';

const GROUND = ' ground';

/**
 * Gives each channel the fewest branches that model its wiring exactly, and returns the elements that are left.
 * A channel with one motor is a single branch between its supply nets, so the usual robot has one unknown.
 */
export function reduceChannels(drawing: Drawing, passives: readonly Element[]): Element[] {
  const { netlist, channels } = drawing;
  const all = [...passives, ...drawing.motors, ...channels];
  const ends = all.flatMap((element) => pinsOf(element).map((pin) => ({ element, net: netlist.netOf(pin) })));
  const endsByNet = groupBy(ends, ({ net }) => net);
  const elementsOn = (net: string) => (endsByNet.get(net) ?? []).map(({ element }) => element);
  const kept = new Set<Element>(all);

  for (const channel of channels) {
    if (channel.output.every((pin) => !netlist.isWired(pin))) {
      kept.delete(channel);
      continue;
    }
    channel.row.values.branch = channel.draft;
    const merged = mergeMotor(drawing, channel, elementsOn);
    if (merged) for (const element of merged) kept.delete(element);
    else if (isIsolated(drawing, channel, all))
      channel.row.values.loadResistance = loadResistance(drawing, all, channel.output);
    else {
      kept.delete(channel);
      for (const leg of splitIntoLegs(drawing, channel, all)) kept.add(leg);
    }
  }
  const withoutOutput = (element: Element) =>
    element.role === 'bridge' && element.draft.values.shaft ? { ...element, output: undefined } : element;
  return [...kept].map(withoutOutput);
}

function pinsOf({ input, output }: Element): string[] {
  return [...(input ?? []), ...(output ?? [])];
}

/** If both outputs lead through nothing but wire to one motor, takes it into the channel's branch with that wire. */
function mergeMotor(drawing: Drawing, channel: ChannelElement, elementsOn: (net: string) => Element[]) {
  const { netlist } = drawing;
  const wires: Element[] = [];
  const follow = (net: string, from: Element): { net: string; end?: Element } => {
    const [next, ...more] = elementsOn(net).filter((element) => element !== from);
    const isRead = netlist.pinsOn(net).some(({ role }) => role !== 'drive' && role !== 'power');
    if (!next || more.length > 0 || isRead) return { net };
    if (next.role !== 'link' || next.part) return { net, end: next };
    wires.push(next);
    const far = pinsOf(next)
      .map((pin) => netlist.netOf(pin))
      .find((other) => other !== net);
    return far === undefined ? { net } : follow(far, next);
  };
  const [first, second] = channel.output.map((pin) => follow(netlist.netOf(pin), channel));
  const motor = drawing.motors.find((element) => element === first.end && element === second.end);
  if (!motor || first.net === second.net) return undefined;
  motor.channel = channel;
  motor.polarity = netlist.netOf(motor.input[0]) === first.net ? 1 : -1;
  channel.draft.values.shaft = motor.draft.values.shaft;
  channel.draft.values.coupling = motor.polarity * motor.draft.number('coupling');
  channel.row.values.windingResistance = motor.draft.number('resistance');
  channel.row.values.leadResistance = wires.reduce((sum, wire) => sum + wire.draft.number('resistance'), 0);
  return [motor, ...wires];
}

/** Whether the load hangs between the channel's two outputs alone, so that only their difference matters. */
function isIsolated({ netlist }: Drawing, channel: ChannelElement, all: readonly Element[]): boolean {
  const groups = new Groups();
  for (const { role, input, output } of all) {
    const isPassive = role !== 'bridge' && output === undefined && role !== 'rail';
    for (const pin of [...(input ?? []), ...(output ?? [])]) {
      const isOwn = channel.output.includes(pin);
      if (!isOwn) groups.join(netlist.netOf(pin), isPassive && input ? netlist.netOf(input[0]) : GROUND);
    }
  }
  return channel.output.every((pin) => !groups.areJoined(netlist.netOf(pin), GROUND));
}

/** Each output becomes a half bridge against the driver's ground, with half of the channel's drop and resistance. */
function splitIntoLegs(drawing: Drawing, channel: ChannelElement, all: readonly Element[]): Element[] {
  const { draft, row, input, output } = channel;
  draft.values.drop = draft.number('drop') / 2;
  row.values.switchResistance = row.number('switchResistance') / 2;
  // Channels in parallel each carry a share of the current, and so each sees that many times the load.
  const sharing = drawing.netlist.pinsWiredTo(output[0]).filter(({ role }) => role === 'drive').length;
  const across = loadResistance(drawing, all, output) / 2;
  const toGround = Math.max(...output.map((pin) => loadResistance(drawing, all, [pin, input[1]])));
  row.values.loadResistance = sharing * (across || toGround);
  const second = new Draft(Branch, draft.values);
  row.values.secondBranch = second;
  return [draft, second].map((leg, side) => ({ ...channel, draft: leg, output: [output[side], input[1]] }));
}

/** Ω between two pins through motors, wires and resistors, or 0 if there is no such path. */
function loadResistance({ netlist }: Drawing, all: readonly Element[], port: readonly string[]) {
  const edges = all
    .filter(({ role, draft }) => role === 'motor' || role === 'resistor' || (role === 'link' && !draft.number('isOff')))
    .map((element) => ({
      nets: pinsOf(element).map((pin) => netlist.netOf(pin)),
      ohms: element.draft.number('resistance'),
    }));
  const groups = new Groups();
  for (const { nets } of edges) groups.join(nets[0], nets[1]);
  const [from, to] = port.map((pin) => netlist.netOf(pin));
  if (from === to || !groups.areJoined(from, to)) return 0;
  // With `to` as the reference, 1 A into `from` raises it by the resistance.
  const nets = [...new Set([from, ...edges.flatMap((edge) => edge.nets)])].filter(
    (net) => net !== to && groups.areJoined(net, to),
  );
  const width = nets.length + 1;
  const matrix = new Float64Array(nets.length * width);
  matrix[nets.length] = 1;
  for (const edge of edges) {
    const [a, b] = edge.nets.map((net) => nets.indexOf(net));
    const conductance = 1 / Math.max(edge.ohms, LEAST_RESISTANCE);
    if (a >= 0) matrix[a * width + a] += conductance;
    if (b >= 0) matrix[b * width + b] += conductance;
    if (a < 0 || b < 0) continue;
    matrix[a * width + b] -= conductance;
    matrix[b * width + a] -= conductance;
  }
  solveInPlace(matrix, nets.length, width);
  return matrix[nets.length];
}
