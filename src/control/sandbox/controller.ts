import { messageOf } from '../../scene/problems.ts';
import type { Controller, ControllerProgram } from '../program.ts';
import type { Robot } from '../robot.ts';
import type { Process, SandboxedProgram } from './program.ts';
import { type ControllerShape, Order, Returned } from './protocol.ts';

/** What is kept for each stand-in. */
interface Running {
  readonly process: Process;
  /** The copy of `robot.memory`, if the code has not run since it was made. */
  memory?: { readonly copy: Record<string, unknown> | undefined };
}

/** A controller that looks to the checks and to its pilot as the one inside does, and passes each call on to it. */
function standInFor(shape: ControllerShape, order: (order: Order, robot?: Robot) => unknown): Controller {
  const routine = {
    next() {
      const yielded = order(Order.resume);
      return { done: yielded === Returned.done, value: Array.isArray(yielded) ? yielded[0] : undefined };
    },
  };
  const memberFor = (name: 'setup' | 'loop') => {
    const call = (robot: Robot) => {
      const returned = order(Order[name], robot);
      return returned === Returned.routine ? routine : returned === Returned.promise ? Promise.resolve() : undefined;
    };
    return shape[name] && { function: call, async: async () => {}, other: null }[shape[name]];
  };
  const others = Object.fromEntries(shape.keys.map((key) => [String(key), undefined]));
  const members = (['setup', 'loop'] as const).filter((name) => shape[name]).map((name) => [name, memberFor(name)]);
  return { ...others, ...Object.fromEntries(members) };
}

/** A limit that is passed here ends the run at the next call. Anything else must not, or looking would change a run. */
function copyMemory(process: Process): Record<string, unknown> | undefined {
  try {
    const copy = process.order(Order.memory);
    return copy === undefined ? undefined : Object(copy);
  } catch (error) {
    return { unreadable: messageOf(error) };
  }
}

export function sandboxedController(program: SandboxedProgram, file: string): ControllerProgram {
  const all = new WeakMap<Controller, Running>();
  return {
    file,
    instantiate(log, random, world) {
      let subject: object = {};
      const running: Running = { process: program.start(log, random, () => subject, world) };
      const controller = standInFor(running.process.order(Order.startController) as ControllerShape, (order, robot) => {
        subject = robot ?? subject;
        running.memory = undefined;
        return running.process.order(order);
      });
      all.set(controller, running);
      return controller;
    },
    memoryOf(controller) {
      const running = all.get(controller);
      if (!running || running.process.isDead()) return undefined;
      running.memory ??= { copy: copyMemory(running.process) };
      return running.memory.copy;
    },
    release: (controller) => all.get(controller)?.process.close(),
    locate: (error) => program.locate(error),
  };
}
