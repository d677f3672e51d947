<script lang="ts">
  import { wantedFields } from '../../../core/marks/wanted-fields';
  import { contrastOf, describeContrast, rgbOf } from '../../../core/picture/colour';
  import type { DraftItem } from '../../../core/schema/draft';
  import type { TargetColours } from '../../../core/schema/mark';
  import type { Screen } from '../../../core/schema/screen';
  import { useApp } from '../../state/app';
  import WantedInput from './WantedInput.svelte';

  interface Props {
    screen: Screen;
    pin: DraftItem;
    shades: TargetColours;
  }

  const { screen, pin, shades }: Props = $props();
  const { pins } = useApp();

  // Typing changes the pin, but none of these.
  const { bounds, label, marks, nodeUid, source, tap } = $derived(pin);
  const fields = $derived.by(() => {
    const target = { bounds, label, marks, nodeUid, source, tap };
    return wantedFields(screen, target, pins.selectedElement?.node, shades);
  });

  function contrast(when: 'now' | 'wanted'): string | undefined {
    const [ink, ground] = ['text-colour', 'background'].map((property) => {
      const field = fields.find((each) => each.property === property);
      return field?.[when] ?? field?.now;
    });
    return ink && ground ? describeContrast(contrastOf(rgbOf(ink), rgbOf(ground))) : undefined;
  }
  const now = $derived(contrast('now'));
  const wanted = $derived(contrast('wanted'));
</script>

<div role="group" aria-label="Wanted values">
  <p class="small">Type over a value to ask for another.</p>
  {#each fields as field (field.property)}<WantedInput {pin} {field} />{/each}
  {#if wanted}
    <p class="muted small">
      Contrast {wanted}{#if now && now !== wanted}&nbsp;(now {now}){/if}
    </p>
  {/if}
</div>

<style>
  div {
    display: flex;
    flex-wrap: wrap;
    gap: 5px 6px;
    padding-top: 9px;
    border-top: 1px solid var(--line);
  }

  p {
    width: 100%;
  }
</style>
