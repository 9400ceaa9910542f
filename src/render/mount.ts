import type { ClothCommand } from '../cloth/index.ts';
import { requireMountable, requireOneOf, requireTheme } from './checks.ts';
import { FrameView } from './frame-view.ts';
import { Audience, type Playable, watchSight } from './off-screen.ts';
import { Sampler, type Viewable } from './sampler.ts';
import type { View, ViewOptions } from './view.ts';

export interface MountOptions extends ViewOptions {
  /** Whether a simulation that is playing waits while none of its views can be seen. Default true. */
  pauseOffScreen?: boolean;
}

type Mountable = Viewable & Playable & { command(command: ClothCommand): void };

/**
 * Draws a simulation in `element`, which it fills, and keeps up with it however it is stepped.
 * Returns at once; Pixi loads behind `view.ready`. Destroy the view before the simulation.
 */
export function mount(element: HTMLElement, sim: Mountable, options: MountOptions = {}): View {
  requireMountable('mount', element, sim);
  requireTheme(options.theme);
  requireOneOf('a value of interactive', options.interactive ?? true, [true, false, 'cloth']);
  const life = new AbortController();
  const sampler = new Sampler(sim);
  const view = new FrameView(element, {
    ...options,
    onCloth(command) {
      sim.command(command);
      sampler.touch();
    },
  });
  const stopListening = sim.on('reset', () => view.rewind());
  const audience = Audience.of(sim);
  let request = 0;

  function poll() {
    if (sampler.hasNews) view.show(sim.scenery(), sampler.take());
    request = requestAnimationFrame(poll);
  }

  function setSeen(seen: boolean) {
    cancelAnimationFrame(request);
    audience.set(view, seen || options.pauseOffScreen === false);
    if (seen) poll();
  }
  setSeen(true);
  watchSight(view.box, setSeen, life.signal);

  return {
    ready: view.ready,
    fit: () => view.fit(),
    zoom(factor) {
      if (!(factor > 0)) throw new RangeError(`zoom() needs a factor above 0, not ${factor}: 2 doubles the size`);
      view.zoom(factor);
    },
    follow: (id) => view.follow(id),
    setTheme(theme) {
      requireTheme(theme);
      view.setTheme(theme);
    },
    setCloth: (cloth) => view.setCloth(cloth),
    destroy() {
      life.abort();
      cancelAnimationFrame(request);
      sampler.stop();
      stopListening();
      view.destroy();
      audience.leave(view);
    },
  };
}
