<script lang="ts">
  import { faultLines, isFinding, PIN_ABSENCES } from '../../../core/display/fault-wording';
  import { describeChange } from '../../../core/display/settings';
  import type { Screen } from '../../../core/schema/screen';
  import { canvasSize } from '../../../core/screen/screen';
  import type { CheckedPin, Variant } from '../../../workflows/page/check-screen';
  import Outline from '../../ui/stage/Outline.svelte';
  import ScreenPicture from '../../ui/stage/ScreenPicture.svelte';

  interface Props {
    variant: Variant;
    pins: CheckedPin[];
    /** The screen as it is, which gives a picture that is still to come its shape. */
    first?: Screen;
    onannotate?: () => void;
  }

  const { variant, pins, first, onannotate }: Props = $props();

  const { change, capture, places, faults, notes, done } = $derived(variant);
  const words = $derived(describeChange(change));
  const title = $derived(words.replace(/^./, (letter) => letter.toUpperCase()) || 'As it is');
  const size = $derived.by(() => {
    if (capture) return canvasSize(capture.screen);
    const { width, height } = first ? canvasSize(first) : { width: 9, height: 20 };
    return change.landscape === undefined ? { width, height } : { width: height, height: width };
  });
  const marks = $derived(
    places.flatMap((place, at) =>
      place.is === 'found' ? { box: place.box, number: pins[at]?.number } : [],
    ),
  );
</script>

<li class={['stack close', { wide: size.width > size.height }]} aria-label={title}>
  <h3 class="clip">{title}</h3>
  {#if capture}
    <div class="picture">
      <ScreenPicture
        sessionId=""
        screen={capture.screen}
        picture={capture.picture}
        {marks}
        label={title}
      />
      {#each faults ?? [] as { box }, index (index)}
        {#if box}<Outline kind="hover" dashed {box} {size} />{/if}
      {/each}
    </div>
    <button aria-label="Annotate {title}" disabled={!onannotate} onclick={onannotate}>
      Annotate
    </button>
  {:else}
    <p class="empty muted small" style:aspect-ratio="{size.width} / {size.height}">
      {done ? 'No picture' : ''}
    </p>
  {/if}
  {#each notes as note (note)}<p class="small warn">{note}</p>{/each}
  {#each places as place, at (at)}
    {#if place.is !== 'found'}
      <p class={['row small', place.is === 'missing' ? 'warn' : 'muted']} title={pins[at]?.comment}>
        <span class="number">{pins[at]?.number}</span>{PIN_ABSENCES[place.is]}
      </p>
    {/if}
  {/each}
  {#if words && faults?.every(({ kind }) => kind === 'scrolled') && notes.length === 0}
    <p class="small muted">Nothing is missing or overlaps.</p>
  {/if}
  {#each faultLines(faults ?? []) as line (line.kind)}
    <p class={['small', isFinding(line) ? 'warn' : 'muted']}>
      <span class="kind">{line.heading}:</span>
      {line.text}
    </p>
  {/each}
</li>

<style>
  .wide {
    grid-column: span 2;
  }

  .picture {
    position: relative;
  }

  .empty {
    display: grid;
    place-items: center;
    border-radius: 6px;
    background: var(--sunken);
  }

  .kind {
    font-weight: 600;
  }

  button {
    flex: none;
  }
</style>
