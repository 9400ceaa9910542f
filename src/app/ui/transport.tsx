import { ChartLine, Download, Gamepad2, Pause, Play, RotateCcw, StepForward } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { picksOf } from '../instruments/plots/picks.ts';
import { Timeline } from '../instruments/timeline/timeline.tsx';
import type { Session } from '../run/session.ts';
import { Button } from './button.tsx';
import { onDemand } from './on-demand.tsx';
import { useShortcut } from './shortcuts.ts';
import type { Theme } from './use-theme.ts';
import { formatCount } from './wording.ts';

const Plots = onDemand(async () => (await import('../instruments/plots/drawer.tsx')).Drawer);
const Export = onDemand(async () => (await import('../instruments/export/menu.tsx')).ExportMenu);

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 5, 10];
/** Reaching less than this share of the speed asked for counts as falling behind. */
const KEEPING_UP = 0.85;

/** All that lies under the arena: the plots, the timeline with the instruments' buttons, and the playback. */
export function Transport({ session, theme }: { session: Session; theme: Theme }) {
  const { run, scene, driven } = session;
  const picks = picksOf(session);
  const [exporting, setExporting] = useState(false);
  // The selection outlasts a reload, so the button is never disabled under a click.
  const canDrive = (driven ?? run.selected) !== undefined;
  const toggleDriving = async () => canDrive && (await import('../instruments/drive/toggle.ts')).toggleDriving(session);
  useShortcut('drive', toggleDriving);
  useShortcut('plots', () => picks.show(!picks.isShown));
  return (
    <>
      {picks.isShown && <Plots session={session} theme={theme} />}
      <section class="instruments" aria-label="Instruments">
        <Timeline session={session} />
        <Button
          icon={Gamepad2}
          label="Drive"
          shortcut="drive"
          kind="labelled"
          pressed={driven !== undefined}
          disabled={!canDrive}
          onPress={toggleDriving}
        />
        <Button
          icon={ChartLine}
          label="Plots"
          shortcut="plots"
          kind="labelled"
          pressed={picks.isShown}
          disabled={!scene}
          onPress={() => picks.show(!picks.isShown)}
        />
        <Button
          icon={Download}
          label="Export"
          kind="labelled"
          pressed={exporting}
          disabled={!scene}
          onPress={() => setExporting(!exporting)}
        />
        {exporting && <Export session={session} onClose={() => setExporting(false)} />}
      </section>
      <Playback session={session} />
    </>
  );
}

/** Play, step and reset, the speed, and the clock. */
function Playback({ session }: { session: Session }) {
  const { playing, speed, scene, over, stalled } = session;
  const { time, steps, hash, reached } = session.run.status;
  const { seeking } = session.run;
  const notch = SPEEDS.indexOf(speed);
  useShortcut('play', () => session.togglePlaying());
  useShortcut('step', () => session.step());
  useShortcut('reset', () => session.reset());
  useShortcut('speed', (key) => session.setSpeed(SPEEDS[notch + (key === ']' ? 1 : -1)] ?? speed));

  return (
    <section class="transport" aria-label="Playback">
      <div class="buttons">
        <Button
          icon={playing ? Pause : Play}
          label={playing ? 'Pause' : 'Play'}
          shortcut="play"
          kind="primary"
          disabled={!scene}
          onPress={() => session.togglePlaying()}
        />
        <Button
          icon={StepForward}
          label="Step"
          shortcut="step"
          disabled={!scene || over}
          onPress={() => session.step()}
        />
        <Button icon={RotateCcw} label="Reset" shortcut="reset" disabled={!scene} onPress={() => session.reset()} />
      </div>
      <div class="speed">
        <label for="speed">Speed</label>
        <input
          id="speed"
          type="range"
          min={0}
          max={SPEEDS.length - 1}
          value={notch}
          aria-valuetext={`${speed} times real time`}
          style={{ '--share': notch / (SPEEDS.length - 1) }}
          onInput={(event) => session.setSpeed(SPEEDS[event.currentTarget.valueAsNumber])}
        />
        <b data-testid="speed">{speed}×</b>
        {seeking !== undefined && (
          <span class="quiet" data-testid="seeking">
            replaying {Math.floor(100 * seeking)}%
          </span>
        )}
        {playing && !stalled && reached !== undefined && (
          <span class={reached < KEEPING_UP * speed ? 'behind' : 'quiet'} data-testid="reached">
            {reached.toFixed(reached < 0.95 ? 2 : 1)}× reached
          </span>
        )}
      </div>
      <div class="clock">
        <span class="quiet details">
          <span>
            step <span data-testid="steps">{formatCount(steps)}</span>
          </span>
          {hash && (
            <span title="Runs that are the same, bit for bit, have the same hash.">
              hash <code data-testid="hash">{hash}</code>
            </span>
          )}
        </span>
        <span class="figure" title="Simulated time">
          <span data-testid="time">{time.toFixed(2)}</span> <small>s</small>
        </span>
      </div>
    </section>
  );
}
