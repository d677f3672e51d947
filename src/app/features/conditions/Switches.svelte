<script lang="ts">
  import Columns from '@lucide/svelte/icons/columns-3';
  import LoaderCircle from '@lucide/svelte/icons/loader-circle';
  import { untrack } from 'svelte';
  import { describeChange, LARGEST_TEXT, SMALL_DISPLAY_DP } from '../../../core/display/settings';
  import { distinct } from '../../../core/lists';
  import { DisplayChange, type DisplaySettings } from '../../../core/schema/display';
  import { forReviewer } from '../../../workflows/page/locked';
  import { useApp } from '../../state/app';

  const app = useApp();
  const { checking, device, phone, replaying, attempt } = app;
  const id = $props.id();

  const SCALES = [0.85, 1, 1.15, 1.3, 1.5, 1.8, LARGEST_TEXT];
  const WIDTHS = [SMALL_DISPLAY_DP, 360, 411, 600];
  const LANGUAGES = ['de-DE', 'fr-FR', 'es-ES', 'ja-JP', 'ar-EG', 'he-IL', 'en-XA', 'ar-XB'];

  let settings = $state.raw<DisplaySettings>();
  /** What the controls show while the phone is on its way there. */
  let pending = $state.raw<DisplayChange>();
  let notes = $state.raw<string[]>([]);
  const shown = $derived(settings && { ...settings, ...pending });
  const packageName = $derived(phone.link.frontPackage);
  const usable = $derived(phone.status.canCapture && replaying.progress === undefined);
  const width = $derived(phone.size?.width);
  const locked = $derived(phone.link.locked);
  const switched = $derived(describeChange(phone.changes.switched));

  async function read(): Promise<void> {
    if (!packageName) return;
    // The link reports a lost phone itself.
    settings = (await device.readDisplay(packageName).catch(() => undefined))?.settings;
  }

  $effect(() => {
    void [packageName, width, switched, locked];
    // A restored setting takes a moment to reach the app.
    const again = setTimeout(() => void read(), 1500);
    untrack(() => {
      if (!pending) notes = [];
      void read();
    });
    return () => clearTimeout(again);
  });

  async function set(change: DisplayChange): Promise<void> {
    if (!packageName) return;
    if (!DisplayChange.safeParse(change).success && change.language)
      return void (notes = ['Give the language as a tag, such as de-DE.']);
    const mine = (pending = { ...pending, ...change });
    notes = [];
    const { switchFromPreview } = await import('../../../workflows/page/display');
    const told = await switchFromPreview(app, change, packageName).catch((error: unknown) => [
      forReviewer(error),
    ]);
    await read();
    if (pending === mine) pending = undefined;
    notes = told;
  }
</script>

<section class="stack close" aria-labelledby={id} aria-busy={pending !== undefined}>
  <div class="row">
    <h2 {id} class="light muted small">Conditions</h2>
    {#if pending}<LoaderCircle class="spin muted" />{/if}
  </div>
  {#if shown}
    <fieldset disabled={!usable}>
      <label class="row">
        <span class="grow clip">Dark mode</span>
        <input
          type="checkbox"
          role="switch"
          bind:checked={() => shown.dark, (dark) => attempt(() => set({ dark }))}
        />
      </label>
      <label class="row">
        <span class="grow clip">Landscape</span>
        <input
          type="checkbox"
          role="switch"
          bind:checked={() => shown.landscape, (landscape) => attempt(() => set({ landscape }))}
        />
      </label>
      <div class="choices">
        <label>
          <span class="muted small clip block">Text size</span>
          <select
            bind:value={() => shown.fontScale, (fontScale) => attempt(() => set({ fontScale }))}
          >
            {#each distinct([...SCALES, shown.fontScale]).sort((a, b) => a - b) as scale (scale)}
              <option value={scale}>{Math.round(scale * 100)}%</option>
            {/each}
          </select>
        </label>
        <label>
          <span class="muted small clip block">Display size</span>
          <select bind:value={() => shown.widthDp, (widthDp) => attempt(() => set({ widthDp }))}>
            {#each distinct([0, ...WIDTHS, shown.widthDp]).sort((a, b) => a - b) as dp (dp)}
              <option value={dp}>{dp ? `${dp} dp` : 'Default'}</option>
            {/each}
          </select>
        </label>
        <label>
          <span class="muted small clip block">App language</span>
          <input
            list="{id}-languages"
            placeholder="Phone’s"
            spellcheck="false"
            value={shown.language}
            onchange={({ currentTarget: { value } }) =>
              attempt(() => set({ language: value.trim() }))}
          />
        </label>
      </div>
    </fieldset>
    <datalist id="{id}-languages">
      {#each LANGUAGES as tag (tag)}<option value={tag}></option>{/each}
    </datalist>
  {:else}
    <p class="muted small">Open the app to switch dark mode, text size and more.</p>
  {/if}
  <div class="stack close notes" aria-live="polite">
    {#each notes as note (note)}<p class="caution">{note}</p>{/each}
  </div>
  <button
    title="Captures it in dark mode, at 200% text, on a small display and in landscape"
    disabled={!usable || pending !== undefined}
    onclick={() => attempt(() => checking.start())}
  >
    <Columns />Check this screen
  </button>
</section>

<style>
  fieldset {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(130px, 1fr));
    gap: 8px 24px;
    min-width: 0;
    border: none;
  }

  .choices {
    display: grid;
    grid-column: 1 / -1;
    grid-template-columns: repeat(auto-fit, minmax(84px, 1fr));
    gap: 8px;
  }

  .choices :is(select, input) {
    width: 100%;
    margin-top: 2px;
    padding: 0 6px;
  }

  .notes:not(:has(*)) {
    position: absolute;
  }

  button {
    margin-top: 2px;
  }
</style>
