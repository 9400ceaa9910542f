import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, readlinkSync } from 'node:fs';

interface Process {
  readonly pid: number;
  readonly parent: number;
  readonly group: number;
}

/** Any process may be gone by the time it is looked at or signalled. */
function attempt<Value>(action: () => Value): Value | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

function listProcesses(): Process[] {
  if (process.platform !== 'linux') {
    const table =
      spawnSync('ps', ['-A', '-o', 'pid=', '-o', 'ppid=', '-o', 'pgid='], { encoding: 'utf8' }).stdout ?? '';
    return [...table.matchAll(/(\d+) +(\d+) +(\d+)/g)].map((row) => ({
      pid: +row[1],
      parent: +row[2],
      group: +row[3],
    }));
  }
  return (attempt(() => readdirSync('/proc')) ?? []).flatMap((name) => {
    // A line is "pid (name) state parent group …", and the name may hold anything.
    const stat = /^\d+$/.test(name) && attempt(() => readFileSync(`/proc/${name}/stat`, 'latin1'));
    const fields = stat ? stat.slice(stat.lastIndexOf(')') + 2).split(' ') : undefined;
    return fields ? [{ pid: +name, parent: +fields[1], group: +fields[2] }] : [];
  });
}

/** The group, and those who left it: its members' descendants and, on Linux, any orphan that inherited a pipe. */
function familyOf(leader: number, pipeTag: string | undefined): Set<number> {
  const all = listProcesses().filter(({ pid }) => pid !== process.pid);
  const hasPipe = (pid: number) =>
    pipeTag && [0, 1, 2].some((stream) => attempt(() => readlinkSync(`/proc/${pid}/fd/${stream}`))?.includes(pipeTag));
  const family = new Set(all.filter(({ pid, group }) => group === leader || hasPipe(pid)).map(({ pid }) => pid));
  for (const member of family) for (const { pid, parent } of all) if (parent === member) family.add(pid);
  return family;
}

/**
 * Sees to it that a child, which leads its own process group, leaves nothing behind. Returns the function that ends
 * it and all that it started. If this process dies first, by any signal, a guard notices and ends the group.
 */
export function watchFamily(child: ChildProcess, pipeTag?: string): () => void {
  const { pid } = child;
  if (pid === undefined) return () => {};
  if (process.platform === 'win32') {
    // Once a process has ended, its number may be another's.
    return () => {
      if (child.exitCode !== null || child.signalCode !== null) return;
      spawnSync('taskkill', ['/pid', String(pid), '/t', '/f'], { windowsHide: true });
      child.kill();
    };
  }
  const guard = spawn('/bin/sh', ['-c', `read line; kill -s KILL -- -${pid}`], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  }).on('error', () => {});
  let isEnded = false;
  return () => {
    if (isEnded) return;
    isEnded = true;
    // Stopped first, so that none starts another or reports a death while the rest are found.
    attempt(() => process.kill(-pid, 'SIGSTOP'));
    for (const member of [...familyOf(pid, pipeTag), -pid]) attempt(() => process.kill(member, 'SIGKILL'));
    guard.kill('SIGKILL');
  };
}
