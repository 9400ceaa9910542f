import { Hand, ImagePlus, type LucideIcon, Pin, Scissors, X } from 'lucide-preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { ClothScenery } from '../../../cloth/index.ts';
import { STRAIN_COLOURS } from '../../../render/cloth/tones.ts';
import { isSheet } from '../../../render/cloth/weave.ts';
import type { FrameView } from '../../../render/frame-view.ts';
import type { ClothTool } from '../../../render/view.ts';
import type { Session } from '../../run/session.ts';
import { Button } from '../button.tsx';
import { releaseFocus } from '../shortcuts.ts';

/** m/s. The wind's slider reaches at least this far each way. */
const GALE = 6;

interface ChoiceProps<Value> {
  label: string;
  options: readonly (readonly [value: Value, text: string, icon?: LucideIcon])[];
  chosen: Value;
  choose(value: Value): void;
}

function Choice<Value extends string>({ label, options, chosen, choose }: ChoiceProps<Value>) {
  return (
    <fieldset class="cloth-choice" aria-label={label}>
      {options.map(([value, text, Icon]) => (
        <button
          key={value}
          type="button"
          aria-pressed={value === chosen}
          onClick={(event) => {
            releaseFocus(event);
            choose(value);
          }}
        >
          {Icon && <Icon size={15} aria-hidden="true" />}
          {text}
        </button>
      ))}
    </fieldset>
  );
}

const TOOLS = [
  ['drag', 'Drag', Hand],
  ['pin', 'Pin', Pin],
  ['cut', 'Cut', Scissors],
] as const;
const HINTS: Record<ClothTool, string> = {
  drag: 'Pull it about. Double-tap pins; Shift cuts.',
  pin: 'Tap to pin or unpin, or drag and leave it there.',
  cut: 'Draw a line through it. Reset mends it.',
};

export function Tools({ view }: { view: FrameView }) {
  const [tool, setTool] = useState<ClothTool>('drag');
  useLayoutEffect(() => {
    void view.setCloth({ tool });
    return () => void view.setCloth({ tool: undefined });
  }, [view, tool]);
  return (
    <>
      <Choice<ClothTool> label="Tool" options={TOOLS} chosen={tool} choose={setTool} />
      <p class="quiet cloth-hint">{HINTS[tool]}</p>
    </>
  );
}

const SHEET_LOOKS = [
  ['texture', 'Fabric'],
  ['strain', 'Strain'],
  ['springs', 'Springs'],
] as const;
const ROPE_LOOKS = [
  ['texture', 'Plain'],
  ['strain', 'Strain'],
] as const;

export function Looks({ view, cloths }: { view: FrameView; cloths: readonly ClothScenery[] }) {
  const picker = useRef<HTMLInputElement>(null);
  const [look, setLook] = useState(cloths[0].look);
  const [picture, setPicture] = useState<{ used: boolean; problem?: string }>({ used: false });
  useLayoutEffect(() => () => void view.setCloth({ look: undefined, image: undefined }), [view]);

  function choose(chosen: ClothScenery['look']) {
    setLook(chosen);
    void view.setCloth({ look: chosen });
  }

  async function show(image: File | undefined) {
    try {
      await view.setCloth({ image });
      setPicture({ used: image !== undefined });
      choose('texture');
    } catch (error) {
      setPicture(({ used }) => ({ used, problem: (error as Error).message }));
    }
  }

  const hasSheet = cloths.some(isSheet);
  const scales = [...new Set(cloths.map(({ fullStrain }) => Number((100 * fullStrain).toPrecision(3))))];
  return (
    <>
      <div class="cloth-row">
        <Choice label="Look" options={hasSheet ? SHEET_LOOKS : ROPE_LOOKS} chosen={look} choose={choose} />
        {picture.used && <Button icon={X} label="Remove the picture" onPress={() => show(undefined)} />}
        {hasSheet && <Button icon={ImagePlus} label="Print a picture on it" onPress={() => picker.current?.click()} />}
        {hasSheet && (
          <input
            ref={picker}
            type="file"
            accept="image/*"
            hidden
            onChange={({ currentTarget: input }) => {
              if (input.files?.length) void show(input.files[0]);
              input.value = '';
            }}
          />
        )}
      </div>
      {picture.problem && (
        <p class="cloth-problem" role="alert">
          {picture.problem}
        </p>
      )}
      {look === 'strain' && (
        <div class="cloth-row quiet">
          0<span class="cloth-scale" style={{ background: `linear-gradient(to right, ${STRAIN_COLOURS.join()})` }} />
          {scales.join(', ')}% or more
        </div>
      )}
    </>
  );
}

/** Sets the wind's x for every cloth, and leaves its y. */
export function Wind({ session, winds }: { session: Session; winds: readonly (readonly [number, number])[] }) {
  const [speed, setSpeed] = useState(winds[0][0]);
  const [limit] = useState(Math.max(GALE, Math.ceil(2 * Math.abs(speed))));
  function blow(x: number) {
    setSpeed(x);
    for (const [i, [, y]] of winds.entries()) session.handleCloth({ type: 'wind', cloth: i, wind: [x, y] });
  }
  const size = `${Math.abs(speed).toFixed(1)} m/s`;
  return (
    <div class="cloth-row cloth-wind">
      <label for="wind" class="quiet">
        Wind
      </label>
      <input
        id="wind"
        type="range"
        min={-limit}
        max={limit}
        step={0.1}
        value={speed}
        aria-valuetext={speed === 0 ? 'calm' : `${size} to the ${speed < 0 ? 'left' : 'right'}`}
        style={{ '--at': `${50 + (50 * speed) / limit}%` }}
        onInput={(event) => blow(event.currentTarget.valueAsNumber)}
      />
      <b>{speed === 0 ? 'calm' : `${speed < 0 ? '←' : '→'} ${size}`}</b>
    </div>
  );
}
