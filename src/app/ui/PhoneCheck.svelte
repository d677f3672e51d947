<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import LoaderCircle from '@lucide/svelte/icons/loader-circle';
  import Minus from '@lucide/svelte/icons/minus';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import { onMount } from 'svelte';
  import { version } from '../../../package.json';
  import { phoneReport, type ShownProbe } from '../../core/connection/phone-report';
  import { messageOf } from '../../core/errors';
  import { download } from '../browser/download';
  import { useApp } from '../state/app';
  import Dialog from './Dialog.svelte';

  const { onclose }: { onclose(): void } = $props();
  const { device, phone } = useApp();

  const MARKS = {
    works: { icon: Check, word: 'Works' },
    fails: { icon: TriangleAlert, word: 'Fails' },
    skipped: { icon: Minus, word: 'Not checked' },
  };

  let results = $state.raw<ShownProbe[]>([]);
  let total = $state(0);
  let running = $state(phone.connected);
  let problem = $state(phone.connected ? undefined : `${phone.status.headline}.`);
  let showsReport = $state(false);

  const failed = $derived(results.filter(({ outcome }) => outcome === 'fails').length);
  const report = $derived(
    JSON.stringify(
      phoneReport({ version, browser: navigator.userAgent }, phone.link, results),
      null,
      2,
    ),
  );

  onMount(() => {
    let wanted = true;
    if (running) {
      device
        .checkPhone(phone.serial ?? '', (result, count) => {
          results = [...results, result];
          total = count;
          return wanted;
        })
        .catch((error: unknown) => (problem = messageOf(error)))
        .finally(() => (running = false));
    }
    return () => (wanted = false);
  });

  function save(): void {
    download('fixthis-phone-report.json', new Blob([report], { type: 'application/json' }));
  }
</script>

<Dialog title="Check this phone" hide="Close the check" width="600px" {onclose}>
  <p class={['row', problem && 'caution']} role="status">
    {#if running}<LoaderCircle class="spin" />Trying each command{total
        ? `: ${results.length} of ${total}`
        : ''}. Nothing on the phone is changed.
    {:else if problem}{problem} The commands can be tried only while the phone is connected.
    {:else if failed === 0}Everything that was checked works.
    {:else}{failed} of {results.length} checks failed. The rest works.{/if}
  </p>
  {#if phone.simulated}
    <p class="muted small">This is the demo phone, which has no video.</p>
  {/if}
  {#if showsReport}
    <p class="muted small">
      It has no pictures, screen text, serials, accounts or app names. Words such as q12 stand for
      what was taken out. It stays on this computer until you send it.
    </p>
    <textarea class="code" aria-label="Report" rows="14" readonly value={report}></textarea>
  {:else if results.length > 0}
    <ul class="small">
      {#each results as { name, outcome, ms, said, unavailable } (name)}
        {const { icon: Icon, word } = $derived(MARKS[outcome])}
        <li class={outcome}>
          <Icon role="img" aria-hidden="false" aria-label={word} />
          <b>{name}</b>
          <span class="said">
            <span class={{ muted: outcome !== 'fails' }}>{said}</span>
            {#if outcome === 'fails'}<span class="muted block">{unavailable}</span>{/if}
          </span>
          <span class="muted time">{(ms / 1000).toFixed(2)} s</span>
        </li>
      {/each}
    </ul>
  {/if}
  <div class="row end">
    {#if showsReport}
      <button onclick={() => (showsReport = false)}>Show the results</button>
    {/if}
    <button
      class="primary"
      disabled={running}
      onclick={showsReport ? save : () => (showsReport = true)}
    >
      {showsReport ? 'Save the report' : 'Make a report'}
    </button>
  </div>
</Dialog>

<style>
  li {
    display: grid;
    grid-template-columns: 16px minmax(0, 2fr) minmax(0, 4fr) auto;
    gap: 10px;
    padding: 4px 0;
    border-top: 1px solid var(--line);
  }

  .fails :global(svg) {
    color: var(--warn);
  }

  .said {
    overflow-wrap: anywhere;
  }

  .time {
    font-variant-numeric: tabular-nums;
  }
</style>
