import { useLayoutEffect } from 'preact/hooks';
import type { MechanismLook } from '../../../simulation/frame.ts';
import type { Session } from '../../run/session.ts';
import { useRefresh } from '../use-refresh.ts';
import { Arm } from './arm.tsx';
import { Elevator } from './elevator.tsx';
import { Shooter } from './shooter.tsx';

export interface SideViewProps {
  look: MechanismLook;
  /** What the part reports. */
  report: Record<string, number>;
  /** Simulated seconds. */
  time: number;
}

const VIEWS = { arm: Arm, elevator: Elevator, shooter: Shooter, flywheel: Shooter };

/** The selected robot's mechanisms from the side. These move, so they follow every frame and not only the readouts. */
export function SideViews({ session }: { session: Session }) {
  const refresh = useRefresh();
  useLayoutEffect(() => {
    const onFrames = () => refresh();
    session.events.on('frames', onFrames);
    return () => session.events.off('frames', onFrames);
  }, [session]);

  const { look, detail, frame, selected } = session.run;
  return (
    <section class="side-views" aria-label="Mechanisms">
      {look?.mechanisms.map((mechanism) => {
        const View = VIEWS[mechanism.type];
        const report = detail?.parts[mechanism.id];
        return (
          report && (
            <View key={`${selected} ${mechanism.id}`} look={mechanism} report={report} time={frame?.time ?? 0} />
          )
        );
      })}
    </section>
  );
}
