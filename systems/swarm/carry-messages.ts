import { Module, Radio } from '../../components/module.ts';
import type { World } from '../../components/world.ts';
import { setLoad } from '../circuit/loads.ts';
import { nextUniform } from '../math/index.ts';
import type { PlannedPart } from '../plan/plan.ts';
import { type Member, PartRows, Roster } from '../plan/roster.ts';
import { CLOCK_SLACK } from '../sensors/sampling.ts';
import { storesOf } from '../stores.ts';
import type { System } from '../system.ts';
import { Airwaves, type Antenna, figuresOf, type Packet, radiosOf, type Station, stationOf } from './airwaves.ts';
import { hasPower, streamOf } from './modules.ts';
import { assembliesNear } from './vicinity.ts';

const isPresent = (world: World, member: Member) => world.get(Roster).byId.get(member.id) === member;

/** The radio as its robot is wired now, unless either has gone. */
function radioAt(world: World, { member, id }: Antenna): PlannedPart | undefined {
  return isPresent(world, member) ? radiosOf(member.plan).get(id) : undefined;
}

/**
 * Puts this step's messages on the air, and delivers those that the next step's controllers can read. It runs after all
 * controllers and before anything moves, and visits only the radios that hold messages.
 */
export const carryMessages: System = {
  name: 'carryMessages',
  phase: 'wiring',
  start: (world) => void world.get(Airwaves),
  run(world) {
    const { stations, flights } = world.get(Airwaves);
    for (const [member, own] of stations) {
      let isBusy = false;
      for (const station of own) if (operate(world, station)) isBusy = true;
      if (!isBusy) stations.delete(member);
    }
    const due = flights.get(world.step + 1);
    if (!due) return;
    flights.delete(world.step + 1);
    // By id, so that what an inbox holds does not depend on the order of the robots. The sort is stable.
    due.sort(({ packet: a }, { packet: b }) => (a.from < b.from ? -1 : Number(a.from > b.from)));
    for (const { packet, receivers } of due) for (const receiver of receivers) deliver(world, packet, receiver);
  },
};

/** Sends for as much of the step as there are messages. Returns whether the station needs another visit. */
function operate(world: World, station: Station): boolean {
  const { member, outbox, inbox } = station;
  const radio = radioAt(world, station);
  const rows = radio && new PartRows(member, radio);
  if (!rows || !hasPower(world, rows.of(Module))) {
    outbox.length = 0;
    inbox.length = 0;
    station.elapsed = 0;
  }
  if (!radio || !rows) return false;
  const { overhead, bitRate, current, sendCurrent } = figuresOf(radio);
  let onAir = 0;
  while (outbox.length > 0) {
    const left = Math.max(0, (8 * (outbox[0].data.length + overhead)) / bitRate - station.elapsed);
    if (onAir + left > world.dt * (1 + CLOCK_SLACK)) {
      station.elapsed += world.dt - onAir;
      onAir = world.dt;
      break;
    }
    onAir += left;
    station.elapsed = 0;
    launch(world, member, radio, outbox[0], onAir);
    outbox.shift();
  }
  const { load } = world.table(Radio).columns;
  setLoad(world, member.row, load[rows.of(Radio)], current + ((sendCurrent - current) * onAir) / world.dt);
  return onAir > 0 || inbox.length > 0;
}

/** Decides who will get a message whose last bit leaves `after` s into this step. */
function launch(world: World, sender: Member, radio: PlannedPart, packet: Packet, after: number): void {
  const { range, loss, delay, channel } = figuresOf(radio);
  const rows = new PartRows(sender, radio);
  const number = world.table(Radio).columns.sent[rows.of(Radio)]++;
  const seeds = world.table(Module).columns.randomLow;
  const receivers: Antenna[] = [];
  for (const member of audienceOf(world, sender, packet, range)) {
    for (const [id, other] of radiosOf(member.plan)) {
      const module = member.rowOf(other.drafts.get(Module));
      if (figuresOf(other).channel !== channel || !hasPower(world, module)) continue;
      if (nextUniform(streamOf(world, rows.of(Module), number, seeds[module]), 0) >= loss)
        receivers.push({ member, id });
    }
  }
  if (receivers.length === 0) return;
  const { flights } = world.get(Airwaves);
  const step = world.step + Math.max(1, Math.ceil((after + delay) * world.rate - CLOCK_SLACK));
  const due = flights.get(step) ?? [];
  due.push({ packet, receivers });
  flights.set(step, due);
}

function audienceOf(world: World, sender: Member, { to }: Packet, range: number): Member[] {
  const { members, byId } = world.get(Roster);
  if (to === undefined) return assembliesNear(world, sender.row, range).map((row) => members[row]);
  const named = byId.get(to);
  if (!named || named === sender) return [];
  const { assembly, body } = storesOf(world);
  const dx = body.x[assembly.body[named.row]] - body.x[assembly.body[sender.row]];
  const dy = body.y[assembly.body[named.row]] - body.y[assembly.body[sender.row]];
  return dx * dx + dy * dy <= range * range ? [named] : [];
}

function deliver(world: World, packet: Packet, receiver: Antenna): void {
  const radio = radioAt(world, receiver);
  const rows = radio && new PartRows(receiver.member, radio);
  if (!radio || !rows || !hasPower(world, rows.of(Module))) return;
  const { received, overflowed } = world.table(Radio).columns;
  const { inbox } = stationOf(world, receiver);
  if (inbox.length >= figuresOf(radio).buffer) {
    overflowed[rows.of(Radio)]++;
    return;
  }
  received[rows.of(Radio)]++;
  inbox.push(packet);
}
