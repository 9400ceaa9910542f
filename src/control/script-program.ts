import { messageOf } from '../scene/problems.ts';
import { clipped, nearest } from '../scene/wording.ts';
import type { Linker, LinkFault } from './linker.ts';
import { isAsync, toController } from './linker-run.ts';
import type { Controller, ControllerProgram } from './program.ts';

/** A controller in the user's own file, which has passed the linker's check. */
export function scriptProgram(linker: Linker, file: string): ControllerProgram {
  return {
    file,
    isStateless: linker.isStateless(file),
    instantiate: (log, random) => toController(linker.run(file, log, random)),
    locate: (error) => ({ file, ...linker.locate(error) }),
  };
}

/** What follows an `await` would run between steps or never, and an error in an async function would go unheard. */
export function asyncFaults(linker: Linker, entry: string): LinkFault[] {
  const message = 'a controller cannot have an async function: make it a function*, and call it with yield*';
  return [...linker.reach(entry)].flatMap(([file, module]) =>
    module?.asyncLine === undefined ? [] : [{ file, line: module.asyncLine, message }],
  );
}

/** A controller that code passed in. It keeps the host's own `Math` and `console`, and its errors their own stack. */
export function codeProgram(value: unknown): ControllerProgram {
  return { instantiate: () => toController(value), locate: () => ({}) };
}

function lineMatching(source: unknown, pattern: RegExp): number {
  const lines = typeof source === 'string' ? source.split('\n') : [];
  return Math.max(1, lines.findIndex((line) => pattern.test(line)) + 1);
}

/** Runs a program's top level once, to see that it gives a controller. `source` is its text, for the line numbers. */
export function checkProgram(program: ControllerProgram, source?: unknown): LinkFault[] {
  const { file } = program;
  let controller: Controller;
  let draws = 0;
  try {
    // Multiples of the golden ratio spread evenly over 0…1, so a loop that waits for a suitable draw ends.
    controller = program.instantiate(
      () => {},
      () => (++draws * 0.6180339887498949) % 1,
    );
  } catch (error) {
    return [{ message: clipped(messageOf(error)), ...program.locate(error) }];
  }
  if (controller.loop === undefined) {
    const close = nearest('loop', Object.keys(controller));
    const cure = close ? `rename "${close}" to "loop"` : 'write export function loop(robot) { … }';
    const line = lineMatching(source, /(function\W+|(const|let|var)\s+)loop\b/i);
    return [{ file, line, message: `${file ? 'exports' : 'has'} no loop function: ${cure}` }];
  }
  return (['setup', 'loop'] as const).flatMap((name) => {
    const member: unknown = controller[name];
    if (member === undefined) return [];
    if (typeof member !== 'function') {
      const line = lineMatching(source, new RegExp(`\\b${name}\\s*[=:]`));
      return [{ file, line, message: `${name} is not a function: write export function ${name}(robot) { … }` }];
    }
    if (!isAsync(member)) return [];
    const line = lineMatching(
      source,
      new RegExp(`\\basync\\b.*\\b${name}\\b|\\b${name}\\b.*\\basync\\b|default async`),
    );
    const cure = 'remove "async"; to wait, write function* loop and yield robot.wait(seconds)';
    return [{ file, line, message: `${name} is async, which simulated time cannot wait for: ${cure}` }];
  });
}
