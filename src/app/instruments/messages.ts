import type { RecordingFormat } from '../../recording/record.ts';

/** What the instruments ask of the worker. None of it changes the run. */
export type InstrumentRequest = { type: 'instruments' } & (
  | /** Lists the scene's signals: in a crowd, of the robots only this one's. */ { ask: 'signals'; robot?: string }
  /** From now on, traces just these. */
  | { ask: 'plot'; paths: readonly string[] }
  /** Records the run so far. Without a format, it gives up the recording that is under way. */
  | { ask: 'export'; format?: RecordingFormat }
);

export interface SignalName {
  path: string;
  /** SI. Empty for a count or a ratio, and absent where it is not known. */
  unit?: string;
}

export interface Series extends SignalName {
  /** One for each `Traces.pitch` from time 0, with NaN where there is none. Absent if the run has no such signal. */
  values?: Float64Array;
  /** s. For a signal that was picked late: where its values start, and whether the rest is being worked out. */
  late?: { from: number; isFilling: boolean };
}

export interface Traces {
  /** s from one value to the next. */
  pitch: number;
  series: Series[];
}

export type InstrumentReply =
  | { to: 'signals'; signals: SignalName[] }
  | { to: 'plot'; traces: Traces }
  | { to: 'export'; share: number; file?: Blob; failure?: string };
