import { type RecordingFormat, record } from '../../../recording/record.ts';
import { messageOf } from '../../../scene/problems.ts';
import type { Past } from '../../worker/past.ts';
import { stepInSlices } from '../in-slices.ts';
import type { InstrumentReply } from '../messages.ts';

/** In the worker: makes the run so far again beside the one that is shown, and records it as the command would. */
export class Exporter {
  private readonly past: Past;
  private readonly send: (reply: InstrumentReply) => void;
  private job: object | undefined;

  constructor(past: Past, send: Exporter['send']) {
    this.past = past;
    this.send = send;
  }

  cancel(): void {
    this.job = undefined;
  }

  /** A run that `hasFailed` is recorded into the step that failed, which logs why. */
  async start(format: RecordingFormat, hasFailed: boolean): Promise<void> {
    const job = {};
    this.job = job;
    const lastStep = this.past.furthest + Number(hasFailed);
    // A blob's bytes lie outside the heap, and on disk if they are many.
    const parts: Blob[] = [];
    try {
      const twin = this.past.twin();
      const recording = await record(twin, { format, write: (bytes) => parts.push(new Blob([bytes.slice()])) });
      const goesOn = () => this.job === job && twin.steps < lastStep;
      await stepInSlices(twin, goesOn, () => this.send({ to: 'export', share: twin.steps / lastStep })).catch(
        (error) => {
          if (!hasFailed) throw error;
        },
      );
      recording.close();
      twin.destroy();
      if (this.job === job) this.send({ to: 'export', share: 1, file: new Blob(parts) });
    } catch (error) {
      if (this.job === job) this.send({ to: 'export', share: 1, failure: messageOf(error) });
    }
  }
}
