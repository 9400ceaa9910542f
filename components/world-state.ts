import * as bitecs from 'bitecs';
import { type Column, type Columns, NONE } from './component.ts';
import type { Table } from './table.ts';
import type { World } from './world.ts';

/** A copy of all that changes in a world, by the names of its components and resources. */
export interface WorldState {
  readonly step: number;
  readonly entityChanges: number;
  readonly tables: Map<string, { readonly entity: Int32Array; readonly columns: Columns }>;
  readonly resources: Map<string, unknown>;
}

/** Gives nothing if some resource holds state that it cannot save. */
export function saveWorld(world: World): WorldState | undefined {
  const resources = new Map<string, unknown>();
  for (const resource of world.resourcesInUse()) {
    if (!resource.save && !resource.hash) continue;
    const saved = resource.save?.(world.get(resource), world);
    if (saved === undefined) return undefined;
    resources.set(resource.name, saved);
  }
  const tables: WorldState['tables'] = new Map();
  for (const { component, entity, columns, count } of world.tablesInUse()) {
    const copies = Object.entries<Column>(columns).map(([name, column]) => [name, column.slice(0, count)]);
    if (count > 0) tables.set(component.name, { entity: entity.slice(0, count), columns: Object.fromEntries(copies) });
  }
  return { step: world.step, entityChanges: world.entityChanges, tables, resources };
}

/**
 * Puts a state into a world that has made and removed the same entities, and has taken no step.
 * Returns false, and leaves the world unfit for use, if the state does not fit it.
 */
export function restoreWorld(world: World, state: WorldState): boolean {
  const tables = new Map(world.tablesInUse().map((table) => [table.component.name, table]));
  const resources = new Map(world.resourcesInUse().map((resource) => [resource.name, resource]));
  const fits =
    state.entityChanges === world.entityChanges &&
    [...state.tables.keys()].every((name) => tables.has(name)) &&
    [...state.resources.keys()].every((name) => resources.get(name)?.restore);
  if (!fits) return false;
  world.step = state.step;
  for (const [name, table] of tables) {
    const { entity, columns } = state.tables.get(name) ?? { entity: new Int32Array(0), columns: {} };
    giveRowsTo(world, table, entity);
    for (const [column, values] of Object.entries<Column>(columns)) table.columns[column]?.set(values);
  }
  for (const [name, saved] of state.resources) {
    const resource = resources.get(name);
    resource?.restore?.(world.get(resource), saved, world);
  }
  world.layoutVersion++;
  return true;
}

function giveRowsTo(world: World, table: Table, entities: Int32Array): void {
  if (table.count === entities.length && entities.every((entity, row) => entity === table.entity[row])) return;
  for (const entity of table.entity.subarray(0, table.count))
    if (entity !== NONE) bitecs.removeComponent(world.ecs, entity, table.component);
  table.clear();
  table.append(entities.length);
  for (const [row, entity] of entities.entries()) if (entity !== NONE) world.claim(entity, table, row);
}
