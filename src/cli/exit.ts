import { ControllerError } from '../control/controller-error.ts';
import { InputError } from '../scene/problem.ts';
import type { Result } from '../simulation/result.ts';

export const ExitStatus = {
  ran: 0,
  refused: 1,
  controllerFailed: 2,
  goalFailed: 3,
  engineFailed: 4,
  interrupted: 130,
} as const;

/** A command that has started other processes must end them on any of these. */
export const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export const refusal = (code: string, message: string, file?: string) =>
  new InputError([{ severity: 'error', code, file, message }]);

export function statusOf(error: unknown): number {
  if (error instanceof ControllerError) return ExitStatus.controllerFailed;
  if (!(error instanceof InputError)) return ExitStatus.engineFailed;
  const errors = error.diagnostics.filter(({ severity }) => severity === 'error');
  return errors.every(({ code }) => code === 'controller-failed' || code === 'measure-failed')
    ? ExitStatus.controllerFailed
    : ExitStatus.refused;
}

/** Of a run that reached its end. */
export const statusOfGoals = ({ goals }: Result) =>
  Object.values(goals).every(({ passed }) => passed) ? ExitStatus.ran : ExitStatus.goalFailed;
