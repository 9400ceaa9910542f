import type { Part } from '../../../systems/design.ts';
import type { Netlist, Pin } from '../../../systems/plan/netlist.ts';

/** Such switches may be wired in series, so one's pin is no supply for another. */
export const isSensingSwitch = ({ kind }: Part) => kind.type === 'bumper' || kind.type === 'limit-switch';

/** How a bumper's switch meets the board. */
export interface BumperWiring {
  /** The board's pin that it switches. */
  readonly boardPin: Pin | undefined;
  /** Its own two pins: the one towards the board, and the one towards ground or a supply. */
  readonly near: string;
  readonly far: string;
  /** Whether it switches to ground, so that only a pull-up makes the pin high. */
  readonly needsPullUp: boolean;
  readonly isHighWhenPressed: boolean;
}

export function traceBumper(netlist: Netlist, id: string): BumperWiring {
  const isWired = (pin: string) => netlist.isWired(`${id}.${pin}`);
  const wiredTo = (pin: string) => netlist.pinsWiredTo(`${id}.${pin}`).filter(({ part }) => part.id !== id);
  const boardPinOn = (pin: string) => wiredTo(pin).find(({ role, part }) => role === 'gpio' && part === netlist.board);
  const isGrounded = (pin: string) => wiredTo(pin).some(({ role }) => role === 'ground');
  const isSupplied = (pin: string) =>
    !isGrounded(pin) && wiredTo(pin).some(({ role, part }) => role === 'power' && !isSensingSwitch(part));

  const contact = ['NO', 'NC'].find(boardPinOn) ?? ['NO', 'NC'].find(isWired) ?? 'NO';
  const isCommonNear = boardPinOn('COM') !== undefined || (!boardPinOn(contact) && !isWired('COM') && isWired(contact));
  const [near, far] = isCommonNear ? ['COM', contact] : [contact, 'COM'];
  const needsPullUp = !isSupplied(far);
  return { boardPin: boardPinOn(near), near, far, needsPullUp, isHighWhenPressed: needsPullUp === (contact === 'NC') };
}
