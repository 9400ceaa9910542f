// What a page passes in, for callers that have no type checker.

export function requireOneOf(option: string, value: unknown, choices: readonly unknown[]): void {
  if (!choices.includes(value)) throw new RangeError(`"${value}" is not ${option}: use ${choices.join(', ')}`);
}

export const requireTheme = (theme: unknown = 'auto') => requireOneOf('a theme', theme, ['light', 'dark', 'auto']);

export function requireMountable(caller: string, element: HTMLElement, sim: { scenery: unknown }): void {
  if (!element?.append) {
    throw new TypeError(`${caller}() needs an element to draw in, not ${element}: check the selector`);
  }
  if (typeof sim?.scenery !== 'function') {
    throw new TypeError(`${caller}() needs a simulation after the element: give it what createSimulation() returns`);
  }
}
