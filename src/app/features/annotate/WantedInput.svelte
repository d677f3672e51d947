<script lang="ts">
  import { withMark, withoutMarks } from '../../../core/marks/editing';
  import { parseWanted, type WantedField } from '../../../core/marks/wanted-fields';
  import type { DraftItem } from '../../../core/schema/draft';
  import { isComposing } from '../../browser/keys';
  import { useApp } from '../../state/app';
  import { MEASURED_NAMES } from '../../../core/session/measured';

  const { pin, field }: { pin: DraftItem; field: WantedField } = $props();
  const { pins } = useApp();
  const id = $props.id();

  const property = $derived(field.property);
  const isColour = $derived(property === 'text-colour' || property === 'background');
  const value = $derived(field.wanted ?? field.now);

  /** Set from the first keystroke until the field is left. */
  let typed = $state<string>();
  const invalid = $derived(typed !== undefined && parseWanted(field, typed) === 'invalid');
  /** One visit to the field is one step to undo. */
  let visits = 0;

  function ask(text: string): void {
    const wanted = parseWanted(field, text);
    if (typeof wanted === 'string' && field.wanted === undefined) return;
    const marks =
      typeof wanted === 'string'
        ? withoutMarks(pin, (mark) => mark.kind === 'wanted' && mark.wanted.property === property)
        : withMark(pin, { kind: 'wanted', wanted });
    pins.change({ marks }, `${id} ${visits}`);
  }

  function onkeydown(event: KeyboardEvent): void {
    if (isComposing(event) || (event.key !== 'Enter' && event.key !== 'Escape')) return;
    event.preventDefault();
    if (event.ctrlKey || event.metaKey) pins.leave();
    else if (!invalid || event.key === 'Escape') pins.write(pin);
  }
</script>

<div class={[property, { isColour }]}>
  <label class="muted" for={id}>
    <span class="unseen">Wanted</span>
    {MEASURED_NAMES[property]}
  </label>
  <div class={['row box', { asked: field.wanted !== undefined, invalid }]}>
    {#if isColour}
      <input
        type="color"
        class={{ unknown: !value }}
        aria-label="Choose the {MEASURED_NAMES[property].toLowerCase()}"
        value={value.toLowerCase() || '#808080'}
        onfocus={() => visits++}
        oninput={(event) => ask(event.currentTarget.value)}
      />
    {/if}
    <input
      {id}
      class="grow clip"
      autocomplete="off"
      spellcheck={property === 'wording'}
      inputmode={field.unit && 'decimal'}
      placeholder={field.now || (isColour ? 'Unknown' : undefined)}
      aria-invalid={invalid}
      aria-describedby={invalid ? `${id}-problem` : undefined}
      value={typed ?? value}
      onfocus={(event) => {
        visits++;
        event.currentTarget.select();
      }}
      onblur={() => (typed = undefined)}
      oninput={(event) => ask((typed = event.currentTarget.value))}
      {onkeydown}
    />
    {#if field.unit}<span class="muted">{field.unit}</span>{/if}
  </div>
  {#if invalid}
    <p id="{id}-problem" class="warn">{isColour ? 'Such as #1A73E8' : 'Such as 16'}</p>
  {/if}
</div>

<style>
  div:has(> label) {
    position: relative;
    flex: 1 1 25%;
    min-width: 0;
    font-size: 12px;
  }

  div.wording {
    flex-basis: 100%;
  }

  /* Two of these fill a row, and none fits beside the lengths. */
  div.isColour {
    flex-basis: calc(50% - 4px);
  }

  .box {
    gap: 5px;
    padding: 0 7px;
    border: 1px solid transparent;
    border-radius: 6px;
    background: var(--sunken);
    font-size: 12.5px;

    &:hover {
      border-color: var(--edge);
    }

    &:has(.grow:focus-visible) {
      outline: 2px solid var(--focus);
      outline-offset: -1px;
    }
  }

  .box.asked {
    border-color: var(--pin);
    background: var(--pin-ground);
  }

  .box.invalid {
    border-color: var(--warn);
  }

  input {
    min-height: 26px;
    padding: 0;
    border: none;
    border-radius: 0;
    background: none;
    font-variant-numeric: tabular-nums;
  }

  .grow {
    width: 100%;
    outline: none;
  }

  [type='color'] {
    flex: none;
    width: 24px;
    height: 26px;
    margin: 0 -3px 0 -4px;
    cursor: pointer;

    &::-webkit-color-swatch-wrapper {
      padding: 5px 4px;
    }

    &::-webkit-color-swatch {
      border: 1px solid var(--edge);
      border-radius: 4px;
    }

    &.unknown::-webkit-color-swatch {
      background: none !important;
      border-style: dashed;
    }
  }
</style>
