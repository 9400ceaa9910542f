import type { ClothHandle } from '../cloth/index.ts';
import { requireMountable } from './checks.ts';
import { EnergyPlot } from './energy-plot.ts';
import { PITCH } from './energy-trace.ts';
import type { Viewable } from './sampler.ts';
import type { View } from './view.ts';

type Plottable = Viewable & { readonly time: number; cloth(id: string): ClothHandle };

/** Plots the energy of a simulation's cloths in `element` as it steps. Returns at once; uPlot loads behind `ready`. */
export function mountEnergyPlot(element: HTMLElement, sim: Plottable): Pick<View, 'ready' | 'destroy'> {
  requireMountable('mountEnergyPlot', element, sim);
  const plot = new EnergyPlot(element);
  let due = 0;

  function sample() {
    due = sim.time + 0.99 * PITCH;
    plot.add({ time: sim.time, cloths: sim.scenery().cloths.map(({ id }) => ({ energy: sim.cloth(id).energy() })) });
  }
  sample();
  const unsubscribe = [
    sim.on('step', ({ time }) => time >= due && sample()),
    sim.on('reset', () => {
      plot.clear();
      sample();
    }),
  ];

  return {
    ready: plot.ready,
    destroy() {
      for (const stop of unsubscribe) stop();
      plot.destroy();
    },
  };
}
