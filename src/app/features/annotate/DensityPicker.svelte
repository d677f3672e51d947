<script lang="ts">
  import { distinct, present } from '../../../core/lists';
  import type { DraftWorkspace } from '../../../core/schema/draft';
  import { likelyDensity, USUAL_DENSITIES, widthInDp } from '../../../core/screen/density';
  import { setDensity } from '../../../workflows/page/density';
  import { focusSoon } from '../../browser/focus';
  import { useApp } from '../../state/app';

  /** A file does not state its density, so the reviewer can. */
  const { draft }: { draft: DraftWorkspace } = $props();
  const app = useApp();
  const id = $props.id();

  const screen = $derived(draft.screen);
  const likely = $derived(likelyDensity(screen));
  const others = $derived(
    distinct(present([...USUAL_DENSITIES, screen.densityDpi]))
      .filter((dpi) => dpi !== likely)
      .sort((a, b) => a - b),
  );
  /** The screen for which a number is being typed. */
  let typingFor = $state<string>();
  const typing = $derived(typingFor === screen.screenId);

  function set(text: string): void {
    app.attempt(() => setDensity(app, draft, text ? Number(text) : undefined));
  }

  function choose(value: string): void {
    typingFor = value === 'other' ? screen.screenId : undefined;
    if (typing) focusSoon(`#${id}-dpi`);
    else set(value);
  }
</script>

<div class="row small">
  <label class="muted" for={id}>Density</label>
  <select
    {id}
    class="grow"
    title="With a density, sizes are in dp. “adb shell wm density” prints it."
    value={typing ? 'other' : String(screen.densityDpi ?? '')}
    onchange={(event) => choose(event.currentTarget.value)}
  >
    <option value="">Unknown: sizes are in px</option>
    {#each [likely, ...others] as dpi (dpi)}
      <option value={String(dpi)}>
        {dpi} dpi, {widthInDp(screen, dpi)} dp across{dpi === likely ? ' (likely)' : ''}
      </option>
    {/each}
    <option value="other">Other</option>
  </select>
  {#if typing}
    <input
      id="{id}-dpi"
      type="number"
      aria-label="Dots per inch"
      placeholder="dpi"
      value={screen.densityDpi}
      onchange={(event) => set(event.currentTarget.value)}
    />
  {/if}
</div>

<style>
  select,
  input {
    min-height: 28px;
  }

  input {
    width: 76px;
  }
</style>
