import { Assembly } from '../components/assembly.ts';
import { Battery } from '../components/battery.ts';
import { Board, BoardPin } from '../components/board.ts';
import { Body, Geometry } from '../components/body.ts';
import { Branch, CircuitNode, Coefficient, Load } from '../components/circuit.ts';
import { Contact } from '../components/contact.ts';
import { Channel, Driver } from '../components/driver.ts';
import { Energy, Power } from '../components/ledger.ts';
import { Motor } from '../components/motor.ts';
import { Ray, Reading, Sensor } from '../components/sensor.ts';
import { Shaft } from '../components/shaft.ts';
import { Signal } from '../components/signal.ts';
import { AxleFigure, Wheel } from '../components/wheel.ts';
import { defineResource, type World } from '../components/world.ts';

function gatherColumns(world: World) {
  return {
    /** s. */
    dt: world.dt,
    /** 1/s. */
    rate: world.rate,
    assembly: world.table(Assembly).columns,
    body: world.table(Body).columns,
    shapes: world.get(Geometry).shapes,
    voltage: world.table(CircuitNode).columns.voltage,
    branch: world.table(Branch).columns,
    load: world.table(Load).columns,
    coefficient: world.table(Coefficient).columns.value,
    signal: world.table(Signal).columns,
    board: world.table(Board).columns,
    boardPin: world.table(BoardPin).columns,
    driver: world.table(Driver).columns,
    channel: world.table(Channel).columns,
    motor: world.table(Motor).columns,
    shaft: world.table(Shaft).columns,
    wheel: world.table(Wheel).columns,
    axleFigure: world.table(AxleFigure).columns.value,
    battery: world.table(Battery).columns,
    ray: world.table(Ray).columns,
    sensor: world.table(Sensor).columns,
    reading: world.table(Reading).columns.value,
    power: world.table(Power).columns,
    energy: world.table(Energy).columns,
    contact: world.table(Contact).columns,
  };
}

type SharedColumns = ReturnType<typeof gatherColumns>;

/** The columns that the core systems share, in one object that is cheap to hand to small functions. */
export type Stores = SharedColumns & { layoutVersion: number };

const StoresCache = defineResource('stores', (world): { stores: Stores; pinned?: SharedColumns } => ({
  stores: gather(world),
}));

/** Good until the next change of `world.layoutVersion`. */
export function storesOf(world: World): Stores {
  const cache = world.get(StoresCache);
  if (cache.stores.layoutVersion !== world.layoutVersion) cache.stores = gather(world, cache.pinned);
  return cache.stores;
}

function gather(world: World, pinned?: SharedColumns): Stores {
  const columns = gatherColumns(world);
  const { layoutVersion } = world;
  const moved = (Object.keys(columns) as (keyof SharedColumns)[]).filter((name) => pinned?.[name] !== columns[name]);
  if (!pinned || moved.some((name) => name !== 'contact')) return Object.assign(columns, { layoutVersion });
  // A jam outgrows the room that was made for contacts, and the other columns can stay pinned.
  return Object.assign(Object.create(pinned), { layoutVersion }, moved.length > 0 && { contact: columns.contact });
}

/** With fewer robots, a run is over before the gain would show. */
const PINNED_FROM = 500;
/** Room for contacts that a pinned world starts with. Cars that steer clear of each other need a tenth of it. */
const CONTACTS_PER_ROBOT = 0.5;
let hasPinned = false;

/**
 * Puts a large, fresh world's columns on the prototype of its stores. V8 takes what it finds on a prototype for a
 * constant, and then compiles each array's address and length into the hot loops, which makes a read three times as
 * cheap. Results are the same either way. Code can be made for one world only, and each further prototype would
 * slow every look-up, so only a thread's first large world is pinned.
 */
export function pinStores(world: World): void {
  if (hasPinned || world.table(Assembly).count < PINNED_FROM) return;
  hasPinned = true;
  const cache = world.get(StoresCache);
  world.table(Contact).reserve(Math.ceil(CONTACTS_PER_ROBOT * world.table(Assembly).count));
  cache.pinned = gatherColumns(world);
  cache.stores = gather(world, cache.pinned);
}
