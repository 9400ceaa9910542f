import type { Command } from 'commander';
import { createEnvironment, type Environment } from '../learning/environment.ts';
import { answer, errorReply } from '../learning/protocol.ts';
import { LIMITS } from '../scene/limits.ts';
import { wholeNumber } from './flag-values.ts';
import { printDiagnostic, say } from './output.ts';
import { addSceneOptions, loadFromOptions, type SceneOptions } from './scene-options.ts';

type ServeOptions = SceneOptions & { worlds?: number; autoReset: boolean };

export function addServeCommand(program: Command): void {
  const command = program
    .command('serve')
    .description('offer reset and step to a learner, as JSON lines on standard input and output')
    .argument('<file>', 'a scene with "learning"')
    .option('--worlds <n>', 'how many worlds step together (default: 1)', wholeNumber(1, LIMITS.worlds))
    .option('--no-auto-reset', 'leave a world standing when its episode ends, until the next reset');
  addSceneOptions(command).action(serve);
}

/** Keeps standard output for replies: whatever else is written to it, as by a plugin, goes to standard error. */
function claimOutput(): (reply: object) => Promise<unknown> {
  const write = process.stdout.write.bind(process.stdout);
  process.stdout.write = process.stderr.write.bind(process.stderr);
  return (reply) => new Promise((resolve) => write(`${JSON.stringify(reply)}\n`, resolve));
}

async function open(file: string, options: ServeOptions): Promise<Environment> {
  const { worlds, autoReset, force } = options;
  // A fault that comes in every episode is said once.
  const said = new Set<string>();
  const environment = createEnvironment(await loadFromOptions(file, options), {
    worlds,
    autoReset,
    force,
    onLog: ({ robot, text }, world) => say(`[world ${world}, ${robot}] ${text}`),
    onDiagnostic(diagnostic) {
      const key = [diagnostic.code, diagnostic.robot, diagnostic.component].join();
      if (!said.has(key)) printDiagnostic(diagnostic);
      said.add(key);
    },
  });
  for (const diagnostic of environment.diagnostics) printDiagnostic(diagnostic);
  return environment;
}

/** A line is kept only until it is past the limit, at which it will be refused. */
async function* linesOf(input: AsyncIterable<string>): AsyncGenerator<string> {
  let line = '';
  for await (const chunk of input) {
    for (const [index, piece] of chunk.split(/[\r\n]/).entries()) {
      if (index > 0) yield line;
      if (index > 0) line = piece;
      else if (line.length <= LIMITS.fileBytes) line += piece;
    }
  }
  yield line;
}

async function serve(file: string, options: ServeOptions): Promise<void> {
  const send = claimOutput();
  const environment = await open(file, options).catch(async (error) => {
    await send(errorReply(error));
    throw error;
  });
  for await (const line of linesOf(process.stdin.setEncoding('utf8'))) {
    // This also takes off the byte-order mark with which PowerShell starts a pipe.
    const text = line.length > LIMITS.fileBytes ? line : line.trim();
    if (text === '') continue;
    const reply = answer(environment, text);
    const writeError = await send(reply);
    if (writeError || 'closed' in reply) break;
  }
  process.stdin.destroy();
}
