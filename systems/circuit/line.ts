import { Mode } from '../../components/circuit.ts';
import type { Stores } from '../stores.ts';

/** S from every node to the reference. It gives a node behind an open switch a voltage, and wastes under a nanowatt. */
export const LEAK = 1e-13;
/** Ω. A branch below this has its current as an unknown, since dividing by its resistance would lose digits. */
export const STIFF_RESISTANCE = 5e-3;
/** Ω. Two ideal sources in parallel, or a short across one, still have an answer. */
export const LEAST_RESISTANCE = 1e-6;
/** V. Below this, electronics act as a resistor. */
export const FADE_VOLTAGE = 1;

/**
 * The straight line on which the branch last given to `findLine` stands. Unless it conducts, `resistance` and `gain`
 * are left over from another branch, perhaps of another world. Even 0 times those would show in a hash, as ±0.
 */
export const line = { conducts: false, resistance: 0.5, gain: 0.5, bias: 0.5 };

/** Sets `line` so that resistance · i = gain · V_input − V_output + bias − coupling · ω, or else i = bias. */
export function findLine({ branch }: Stores, row: number): void {
  const mode = branch.mode[row];
  line.conducts = mode !== Mode.open && mode !== Mode.held;
  if (!line.conducts) {
    line.bias = mode === Mode.held ? branch.heldCurrent[row] : 0;
    return;
  }
  const resistance = mode === Mode.fading ? FADE_VOLTAGE / branch.setpoint[row] : branch.resistance[row];
  line.resistance = Math.max(resistance, LEAST_RESISTANCE);
  if (mode === Mode.regulating) {
    line.gain = 0;
    line.bias = branch.setpoint[row];
  } else {
    line.gain = branch.actingRatio[row];
    line.bias = branch.emf[row] + (mode === Mode.backward ? branch.drop[row] : -branch.drop[row]);
  }
}
