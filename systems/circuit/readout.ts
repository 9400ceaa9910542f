import { Account } from '../../components/circuit.ts';
import { NONE } from '../../components/component.ts';
import type { Stores } from '../stores.ts';
import { Full, Kind, Plain, Rail } from './branch-record.ts';
import { evaluateCircuit, inputVoltage } from './evaluate.ts';
import { LEAST_RESISTANCE } from './line.ts';

/**
 * Finds a robot's voltages and currents at its shafts' present speeds, and books each branch's power by its own law.
 * Returns false if some branch may have left its mode.
 */
export function readCircuit(stores: Stores, robot: number): boolean {
  const { assembly, coefficient: record, power, voltage } = stores;
  evaluateCircuit(stores, robot);
  let battery = 0;
  let driver = 0;
  let supplied = 0;
  let mechanical = 0;
  let copper = 0;
  let wires = 0;
  let electronics = 0;
  let isSure = true;
  const { speed } = stores.shaft;
  const currents = stores.branch.current;
  const firstShaft = assembly.firstShaft[robot];
  const node = assembly.firstNode[robot];
  const first = assembly.firstBranch[robot];
  const end = first + assembly.branchCount[robot];
  for (let row = first, at = assembly.branchRecords[robot]; row < end; row++) {
    const current = currents[row];
    const kind = record[at] | 0;
    let lost = 0;
    if (kind < Kind.full) {
      lost = record[at + Plain.resistance] * current * current;
      supplied += record[at + Plain.emf] * current;
      at += Plain.size;
    } else if (kind < Kind.rail) {
      lost = (record[at + Full.drop] + record[at + Full.resistance] * current) * current;
      copper += record[at + Full.copperResistance] * current * current;
      wires += record[at + Full.wireResistance] * current * current;
      const shaft = record[at + Full.shaft] | 0;
      if (shaft !== NONE) mechanical += record[at + Full.coupling] * current * speed[firstShaft + shaft];
      if (current < record[at + Full.low] || current > record[at + Full.high]) isSure = false;
      at += Full.size;
    } else if (kind === Kind.rail) {
      const volts = voltage[node + (record[at + Rail.plus] | 0)] - voltage[node + (record[at + Rail.minus] | 0)];
      electronics += record[at + Rail.draw] * volts * current;
      if (volts < record[at + Rail.low]) isSure = false;
      at += Rail.size;
      continue;
    } else {
      electronics += regulatorHeat(stores, row);
      isSure = false;
      at += Full.size;
      continue;
    }
    const account = kind & (Kind.full - 1);
    if (account === Account.driver) driver += lost;
    else if (account === Account.battery) battery += lost;
    else if (account === Account.wires) wires += lost;
    else if (account === Account.copper) copper += lost;
    else electronics += lost;
  }
  power.supplied[robot] = supplied;
  power.mechanical[robot] = mechanical;
  power.battery[robot] = battery;
  power.driver[robot] = driver;
  power.wires[robot] = wires;
  power.electronics[robot] = electronics;
  power.copper[robot] = copper;
  return isSure;
}

/** W: what comes in, less what goes out at its setpoint. */
function regulatorHeat(stores: Stores, row: number): number {
  const { branch } = stores;
  const current = branch.current[row];
  const lost = (Math.max(branch.resistance[row], LEAST_RESISTANCE) * current - branch.setpoint[row]) * current;
  return lost + branch.actingRatio[row] * inputVoltage(stores, row) * current;
}
