import { Command, CommanderError } from 'commander';
import type { Diagnostic } from '../../components/events.ts';
import { InputError } from '../scene/problem.ts';
import { VERSION } from '../version.ts';
import { addCheckCommand } from './check.ts';
import { ExitStatus, statusOf } from './exit.ts';
import { addFitCommand } from './fit.ts';
import { addImportCommand } from './import.ts';
import { addInitCommand } from './init.ts';
import { printDiagnostic, printJson } from './output.ts';
import { addPartsCommand } from './parts.ts';
import { addRunCommand } from './run.ts';
import { addServeCommand } from './serve.ts';
import { addSweepCommand } from './sweep.ts';
import { addViewCommand } from './view.ts';
import { addWorkerCommand } from './worker.ts';

const program = new Command('voltarena')
  .description('A robot simulator in which the wires matter.')
  .version(VERSION)
  .showHelpAfterError('(add --help for the flags)')
  .exitOverride();
addInitCommand(program);
addRunCommand(program);
addCheckCommand(program);
addViewCommand(program);
addSweepCommand(program);
addWorkerCommand(program);
addServeCommand(program);
addFitCommand(program);
addImportCommand(program);
addPartsCommand(program);

function diagnosticsOf(error: unknown): readonly Diagnostic[] {
  if (error instanceof InputError) return error.diagnostics;
  const message = error instanceof Error ? error.message.replace(/^error: /, '') : String(error);
  return [{ severity: 'error', code: error instanceof CommanderError ? 'usage' : 'engine-failed', message }];
}

function fail(error: unknown): void {
  if (error instanceof CommanderError && error.exitCode === 0) return;
  const diagnostics = diagnosticsOf(error);
  // Commander has printed its own message.
  if (!(error instanceof CommanderError)) for (const diagnostic of diagnostics) printDiagnostic(diagnostic);
  if (process.argv.includes('--json')) printJson({ engine: VERSION, ended: 'refused', diagnostics });
  process.exitCode = error instanceof CommanderError ? ExitStatus.refused : statusOf(error);
}

// A reader such as `head` may close the pipe early, which is no fault of ours.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});
program.parseAsync().catch(fail);
