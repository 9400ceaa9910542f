import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import type { RecordingFormat } from '../../../recording/record.ts';
import { download } from '../../files/download.ts';
import type { Session } from '../../run/session.ts';
import type { InstrumentReply } from '../messages.ts';
import { Popup } from '../popup.tsx';
import './export.css';

const FORMATS: Record<RecordingFormat, [name: string, opensIn: string]> = {
  csv: ['CSV', 'for a spreadsheet'],
  mcap: ['MCAP', 'for Foxglove'],
  wpilog: ['WPILOG', 'for AdvantageScope'],
  replay: ['Replay', 'to open here again'],
};

/** Records the run so far, in the worker, and saves it. Closing the menu gives up a recording that is under way. */
export function ExportMenu({ session, onClose }: { session: Session; onClose(): void }) {
  const [job, setJob] = useState<{ format: RecordingFormat }>();
  const [share, setShare] = useState(0);
  const [failure, setFailure] = useState<string>();
  const { run, scene } = session;
  // A rerun ends the worker that was recording. Run after the first drawing, this would undo a quick click.
  useLayoutEffect(() => setJob(undefined), [run]);
  useEffect(() => {
    if (!job) return;
    const stem = scene?.name.replace(/^.*[/\\]|\.[^./\\]*$/g, '') || 'run';
    function onReply(reply: InstrumentReply): void {
      if (reply.to !== 'export') return;
      setShare(reply.share);
      if (reply.failure !== undefined) setJob(undefined);
      setFailure(reply.failure);
      if (!reply.file) return;
      download(reply.file, `${stem}.${job?.format}`);
      onClose();
    }
    setShare(0);
    session.events.on('reply', onReply);
    session.ask({ type: 'instruments', ask: 'export', format: job.format });
    return () => {
      session.events.off('reply', onReply);
      session.ask({ type: 'instruments', ask: 'export' });
    };
  }, [job]);

  return (
    <Popup class="export" label={`Export ${run.history.end.toFixed(2)} s`} onClose={onClose}>
      {Object.entries(FORMATS).map(([format, [name, opensIn]]) => (
        <button
          type="button"
          key={format}
          aria-busy={format === job?.format}
          style={{ '--share': format === job?.format ? share : 0 }}
          onClick={() => setJob({ format: format as RecordingFormat })}
        >
          <b>{name}</b> <span class="quiet">{format === job?.format ? `${Math.floor(100 * share)}%` : opensIn}</span>
        </button>
      ))}
      {failure !== undefined && <p role="alert">The run could not be recorded: {failure}</p>}
    </Popup>
  );
}
