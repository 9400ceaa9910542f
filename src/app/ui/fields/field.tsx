import { Undo2 } from 'lucide-preact';
import { useId } from 'preact/hooks';
import type { FieldDescription } from '../../../parts/describe-fields.ts';
import { formatUnit, wordsOf } from '../figures.ts';
import { useRefresh } from '../use-refresh.ts';
import { type Form, isNumeric, readText, reasonOf, refusalOf, toText } from './values.ts';

interface Props {
  /** Tells this field from every other on the page. */
  address: string;
  form: Form;
  field: FieldDescription;
  label?: string;
  choices?: readonly string[];
  /** What is wrong with the value that the file has. */
  fault?: string;
  onChange(value: unknown): unknown;
}

/** Text that is not in the files, by address. Refused text outlives its form, for a click elsewhere may close that. */
const drafts = new Map<string, { text: string; over: string; refusal?: string; isSent?: boolean }>();

/** One row of a form. It hands on only values that the engine takes. */
export function Field({ address, form, field, label, choices, fault, onChange }: Props) {
  const { name, takes, unit, description } = field;
  const id = useId();
  const refresh = useRefresh();
  const own = form.written[name];
  const layer = form.inherited?.find(({ values }) => values[name] !== undefined);
  const beneath = layer ? layer.values[name] : field.default;
  const value = own === undefined ? beneath : (own ?? field.default);
  const filed = toText(value);
  if (drafts.get(address)?.over !== filed) drafts.delete(address);
  const draft = drafts.get(address);
  const text = draft?.text ?? filed;
  const message = draft?.refusal ?? fault;

  async function settle(typed: string, { value, refusal }: ReturnType<typeof readText>) {
    const held = { text: typed, over: filed, refusal, isSent: refusal === undefined };
    drafts.set(address, held);
    refresh();
    if (refusal !== undefined) return;
    try {
      await onChange(value);
      if (drafts.get(address) === held) drafts.delete(address);
    } catch (error) {
      drafts.set(address, { text: typed, over: filed, refusal: reasonOf(error) });
    }
    refresh();
  }
  const choose = (value: unknown) => settle(toText(value), { value, refusal: refusalOf(form, name, value) });
  function abandon() {
    drafts.delete(address);
    refresh();
  }
  function commit() {
    const { text: typed, isSent } = drafts.get(address) ?? {};
    if (isSent) return;
    if (typed === undefined || typed.trim() === filed) abandon();
    else void settle(typed, readText(form, name, typed));
  }

  const shared = { id, 'aria-invalid': message !== undefined, 'aria-describedby': `${id}-note` };
  const isSwitch = takes === 'true | false' && typeof value !== 'string';
  const options = choices ?? (!isSwitch && /^[^ ]+( \| [^ ]+)+$/.test(takes) ? takes.split(' | ') : undefined);
  const origin = layer ? `from ${layer.from}` : 'the default';
  const back = beneath === undefined ? 'Clear' : `Go back to ${toText(beneath)}, ${origin}`;
  const words = label ?? wordsOf(name);
  return (
    <div class={`field ${own === undefined && !draft ? 'inherited' : ''}`}>
      <label for={id} title={description}>
        {words}
      </label>
      <span class="entry" title={own === undefined && beneath !== undefined ? `${filed}, ${origin}` : undefined}>
        {isSwitch ? (
          <input {...shared} type="checkbox" checked={value === true} onChange={() => choose(value !== true)} />
        ) : options ? (
          // Only `null` takes away what a kit has given.
          <select
            {...shared}
            value={text}
            onChange={({ currentTarget }) => choose(currentTarget.value || (layer ? null : undefined))}
          >
            {(text === '' || (!field.required && field.default === undefined)) && <option value="">none</option>}
            {[...new Set([...options, text])].filter(Boolean).map((option) => (
              <option key={option}>{option}</option>
            ))}
          </select>
        ) : (
          <input
            {...shared}
            value={text}
            placeholder={takes.replace(/^an? /, '')}
            spellcheck={false}
            autocomplete="off"
            autocapitalize="off"
            onInput={({ currentTarget }) => {
              drafts.set(address, { text: currentTarget.value, over: filed, refusal: draft?.refusal });
              refresh();
            }}
            onBlur={commit}
            onKeyDown={({ key }) => (key === 'Enter' ? commit() : key === 'Escape' && abandon())}
          />
        )}
        {unit && isNumeric(text.trim()) && <small aria-hidden="true">{formatUnit(unit)}</small>}
      </span>
      {own !== undefined && (beneath !== undefined || !field.required) && (
        <button type="button" title={back} aria-label={`${words}: ${back}`} onClick={() => choose(undefined)}>
          <Undo2 size={14} aria-hidden="true" />
        </button>
      )}
      <p id={`${id}-note`} role={message === undefined ? undefined : 'alert'} hidden={message === undefined}>
        {message ?? description}
      </p>
    </div>
  );
}
