<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { withMark, withoutMarks } from '../../../core/marks/editing';
  import { describeMarks, type MarkLine } from '../../../core/marks/wording';
  import { describeContrast } from '../../../core/picture/colour';
  import type { DraftItem } from '../../../core/schema/draft';
  import { marksOf, type Mark, type MarkOf, type TargetColours } from '../../../core/schema/mark';
  import type { Screen } from '../../../core/schema/screen';
  import { counted } from '../../../core/text';
  import { useApp } from '../../state/app';
  import IconButton from '../../ui/IconButton.svelte';
  import { sampleAt } from './tools/eyedropper';

  interface Props {
    screen: Screen;
    pin: DraftItem;
    shades: TargetColours;
  }

  const { screen, pin, shades }: Props = $props();
  const { colours, pins } = useApp();

  /** More further elements than this are folded into one line. */
  const LISTED = 4;
  const USES = [
    ['text-colour', 'Use as text colour'],
    ['background', 'Use as background'],
  ] as const;

  // Typing changes the pin, but none of these.
  const { marks, bounds, label, nodeUid, wholeScreen, tap } = $derived(pin);
  const lines = $derived(
    marks ? describeMarks(screen, { marks, bounds, label, nodeUid, wholeScreen, tap }, shades) : [],
  );
  const others = $derived(marksOf({ marks }, 'element').length);
  const folds = $derived(others > LISTED);
  const markOf = ({ index }: MarkLine): Mark | undefined => marks?.[index ?? -1];
  const isFolded = (line: MarkLine): boolean => folds && markOf(line)?.kind === 'element';

  function change(next: Mark[] | undefined): void {
    pins.change({ marks: next });
    pins.write(pin);
  }

  function contrastAt(mark: MarkOf<'colour'>): string {
    const sample = colours.pixels && sampleAt(colours.pixels, mark.at);
    if (!sample?.contrast || sample.colour !== mark.colour) return '';
    return `Contrast ${describeContrast(sample.contrast.ratio)} with ${sample.contrast.against}`;
  }
</script>

{#snippet row(line: MarkLine)}
  {const mark = $derived(markOf(line))}
  <div class="row line">
    <div class="grow">
      <p class={{ muted: !mark }}>
        {#if mark?.kind === 'colour'}<span class="swatch" style:background={mark.colour}
          ></span>{/if}
        {line.text}
      </p>
      {#if mark?.kind === 'colour'}
        <p class="muted">{contrastAt(mark)}</p>
        <div class="row uses">
          {#each wholeScreen ? [] : USES as [property, name] (property)}
            {const wanted = $derived({ property, colour: mark.colour })}
            <button class="chip" onclick={() => change(withMark(pin, { kind: 'wanted', wanted }))}>
              {name}
            </button>
          {/each}
        </div>
      {/if}
    </div>
    {#if mark}
      <IconButton
        icon={X}
        label="Remove {line.text}"
        title="Remove"
        onclick={() => change(withoutMarks(pin, (other) => other === mark))}
      />
    {/if}
  </div>
{/snippet}

{#if lines.length > 0}
  <div class="small marks" role="group" aria-label="Marks">
    {#if folds}
      <div class="row line">
        <details class="grow">
          <summary>{counted(others, 'more element')}</summary>
          {#each lines.filter(isFolded) as line, index (index)}{@render row(line)}{/each}
        </details>
        <IconButton
          icon={X}
          label="Remove {counted(others, 'element')}"
          onclick={() => change(withoutMarks(pin, ({ kind }) => kind === 'element'))}
        />
      </div>
    {/if}
    {#each lines.filter((line) => !isFolded(line)) as line, index (index)}{@render row(line)}{/each}
  </div>
{/if}

<style>
  .marks {
    padding-left: 9px;
    border-left: 2px solid var(--pin);
  }

  .line {
    align-items: start;
    gap: 4px;

    > :global(button) {
      width: 24px;
      min-height: 24px;
      border-radius: 6px;
    }
  }

  div.grow,
  summary {
    padding: 3px 0;
  }

  p::first-letter {
    text-transform: uppercase;
  }

  .swatch {
    display: inline-block;
    width: 11px;
    height: 11px;
    margin-right: 2px;
    border-radius: 3px;
    box-shadow: 0 0 0 1px var(--edge);
    vertical-align: -1px;
  }

  .uses {
    flex-wrap: wrap;
    gap: 4px;
    margin-top: 3px;
    font-size: 12px;
  }
</style>
