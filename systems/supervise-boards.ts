import { Board, BoardPin } from '../components/board.ts';
import { NONE } from '../components/component.ts';
import type { World } from '../components/world.ts';
import { inBlocks } from './blocks.ts';
import { inputVoltage } from './circuit/evaluate.ts';
import { figure, raise } from './diagnostics.ts';
import { releaseSignal } from './signals.ts';
import { type Stores, storesOf } from './stores.ts';
import type { System } from './system.ts';

/** V. A board with less than this has been switched off, which is no brown-out. */
const OFF_VOLTAGE = 0.01;

/**
 * Stops a board whose supply is too low, and lets it start again. It judges at the step's starting speeds, as the dip
 * of a reversing motor is mostly over by the step's end. The pins let go from the next step.
 */
export const superviseBoards: System = {
  name: 'superviseBoards',
  phase: 'electrical',
  start: supervise,
  run: supervise,
};

function supervise(world: World): void {
  const stores = storesOf(world);
  inBlocks(0, world.table(Board).count, (from, to) => superviseRows(world, stores, from, to));
}

function superviseRows(world: World, stores: Stores, from: number, to: number): void {
  const { board } = stores;
  for (let row = from; row < to; row++) {
    if (board.rail[row] === NONE) continue;
    const volts = inputVoltage(stores, board.rail[row]);
    if (volts < board.lowestVoltage[row]) board.lowestVoltage[row] = volts;
    if (board.isDown[row]) {
      if (volts <= board.restartVoltage[row]) continue;
      board.isDown[row] = 0;
      if (board.readyStep[row] === Infinity) board.readyStep[row] = world.step + 1 + board.bootSteps[row];
    } else if (volts < board.brownoutVoltage[row]) {
      brownOut(world, row, volts);
    }
  }
}

/** Apart from the loop, since V8 would keep in memory every variable there that the message uses. */
function brownOut(world: World, row: number, volts: number): void {
  const { columns: board, entity } = world.table(Board);
  board.isDown[row] = 1;
  if (!board.keepsRunning[row] || volts < OFF_VOLTAGE) board.readyStep[row] = Infinity;
  releasePins(world, row);
  if (volts < OFF_VOLTAGE || ++board.brownouts[row] > 1) return;
  raise(world, board.assembly[row], entity[row], 'brownout', (id) => {
    const effect = board.keepsRunning[row] ? 'turned its outputs off' : 'reset';
    return `${id} got ${figure(volts)} V, under its ${figure(board.brownoutVoltage[row])} V, and ${effect}: use a battery that sags less, give the board a supply of its own, or limit the motors' current`;
  });
}

function releasePins(world: World, board: number): void {
  const { columns: pin } = world.table(BoardPin);
  const { firstPin, pinCount, keepsRunning } = world.table(Board).columns;
  const stores = storesOf(world);
  for (let row = firstPin[board]; row < firstPin[board] + pinCount[board]; row++) {
    const signal = pin.signal[row];
    if (!keepsRunning[board]) stores.signal.isPulledUp[signal] = 0;
    if (pin.isOutput[row] || !stores.signal.isDriven[signal]) releaseSignal(stores, signal);
    pin.isOutput[row] = 0;
  }
}
