const URL_START = /^[a-z][a-z\d+.-]+:\/\//i;
/** `/`, `C:/` or a network share's `//`. */
const ROOT = /^(?:[a-z]:\/|\/\/(?=[^/])|\/)/i;

/** With forward slashes and no `.` or inner `..`, so that one file has one name on every system. */
export function normalisePath(path: string): string {
  if (URL_START.test(path)) return path;
  const slashed = path.replaceAll('\\', '/');
  const root = ROOT.exec(slashed)?.[0] ?? '';
  const steps: string[] = [];
  for (const step of slashed.slice(root.length).split('/')) {
    if (step === '' || step === '.') continue;
    if (step !== '..') steps.push(step);
    else if (steps.length > 0 && steps.at(-1) !== '..') steps.pop();
    else if (root === '') steps.push(step);
  }
  return root + steps.join('/') || '.';
}

/** A path as the file `from` means it. Without `from`, it is relative to the working folder. */
export function resolvePath(path: string, from?: string): string {
  if (from === undefined || URL_START.test(path)) return normalisePath(path);
  const slashed = path.replaceAll('\\', '/');
  if (URL_START.test(from) && URL.canParse(slashed, from)) return new URL(slashed, from).href;
  return normalisePath(ROOT.test(slashed) ? slashed : from.slice(0, from.lastIndexOf('/') + 1) + slashed);
}

/** In lower case, with its dot. */
export const extensionOf = (path: string): string => /\.[^./]+$/.exec(path)?.[0].toLowerCase() ?? '';

export const isReplayName = (path: string): boolean => extensionOf(path) === '.replay';

/** The file's name, without folder or extension. */
export const stemOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1).replace(/(?<=.)\.[^.]+$/, '');
